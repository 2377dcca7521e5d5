//! The trainer's ceiling on memory. Linux keeps the peak of a whole process, so this test has one to itself.
#![cfg(target_os = "linux")]

use nply_learn::Trainer;
use nply_othello::Othello;

#[test]
fn a_run_stays_within_its_memory_on_many_threads_or_is_refused() {
    let peak_kb = || {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        line.trim_end_matches("kB").trim().parse::<usize>().unwrap()
    };
    let before = peak_kb();
    let mut trainer = Trainer::new(Othello::new()).memory(36 << 20).threads(16).games(200);
    while trainer.round().unwrap().is_some() {}
    trainer.weights().unwrap();
    assert!(peak_kb() - before <= 36 << 10, "{} KB", peak_kb() - before);

    let error = Trainer::new(Othello::new()).memory(8 << 20).round().unwrap_err();
    assert!(error.to_string().contains("training othello needs at least"), "{error}");
}
