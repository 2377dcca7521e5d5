//! `train` and `--weights`.

use crate::support::{Run, example, nply};

#[test]
fn training_is_repeatable_resumes_and_beats_the_hand_written_evaluation() {
    let folder = tempfile::tempdir().unwrap();
    let run =
        |arguments: &str| example("connect_four", &format!("{arguments} --format json")).current_dir(&folder).json();
    for (file, threads) in [("one", 1), ("two", 2)] {
        assert_eq!(run(&format!("train --games 300 --seed 1 --threads {threads} --output {file}"))["games"], 300);
    }
    assert_eq!(std::fs::read(folder.path().join("one")).unwrap(), std::fs::read(folder.path().join("two")).unwrap());
    assert_eq!(run("train --games 2700 --seed 1 --output one")["games"], 3000);
    let before = std::fs::read(folder.path().join("one")).unwrap();
    run("train --games 0 --output one");
    assert_eq!(std::fs::read(folder.path().join("one")).unwrap(), before);
    let played = run("match search:depth=2,weights=one search:depth=2 --games 200 --seed 1 --threads 1");
    assert!(played["wins"].as_u64() > played["losses"].as_u64(), "{played}");
}

#[test]
fn weights_of_the_first_release_open_and_bad_ones_are_refused_with_the_cause() {
    let released = include_bytes!("fixtures/connect_four-v1.weights");
    let analyze = |bytes: &[u8]| {
        let mut command = example("connect_four", "analyze --moves 445 --depth 0 --weights - --format json");
        command.write_stdin(bytes);
        command
    };
    assert_eq!(analyze(released).json()["score"], 2.66);
    assert!(analyze(&released[..released.len() - 9]).error().contains("truncated"));
    assert!(analyze(b"hello").error().contains("not an nply weights file"));
    let mut damaged = released.to_vec();
    damaged[500] ^= 1;
    assert!(analyze(&damaged).error().contains("damaged"));
    let other_game = nply("analyze othello --weights -").write_stdin(released.as_slice()).error();
    assert!(other_game.contains("for the game `connect_four`"), "{other_game}");
}

#[test]
fn training_leaves_another_file_alone() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "my notes").unwrap();
    assert!(nply("train othello --games 1 --output").arg(file.path()).error().contains("left it as it is"));
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "my notes");
    assert!(nply("train tictactoe --games 1 --output unused").error().contains("lists no features"));
}

#[test]
#[cfg(target_os = "linux")]
fn training_stays_within_its_memory_on_many_threads_or_is_refused() {
    use std::io::Read;
    use std::process::{Command, Stdio};

    const PROGRAM_MB: usize = 4;
    let mut training = Command::new(&*crate::support::NPLY);
    training.args("train othello --memory 36M --threads 64 --games 200 --output /dev/stdout".split(' '));
    let mut training = training.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    // The weights fill the pipe, so the program waits there with its work done.
    training.stdout.as_mut().unwrap().read_exact(&mut [0; 4096]).unwrap();
    let status = std::fs::read_to_string(format!("/proc/{}/status", training.id())).unwrap();
    assert!(training.wait_with_output().unwrap().status.success());
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    assert!(peak.trim_end_matches("kB").trim().parse::<usize>().unwrap() <= (36 + PROGRAM_MB) << 10, "{peak}");

    let error = nply("train othello --memory 8M --games 1 --output /dev/stdout").error();
    assert!(error.contains("training othello needs at least"), "{error}");
}
