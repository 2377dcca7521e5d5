//! `train` and `--weights`.

use crate::support::{Run, example, nply};

#[test]
fn training_is_repeatable_resumes_and_gains() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| nply(&format!("{arguments} connect_four --format json")).current_dir(&folder).json();
    for (file, threads) in [("one", 1), ("two", 2)] {
        assert_eq!(run(&format!("train --games 300 --seed 1 --threads {threads} --output {file}"))["games"], 300);
    }
    assert_eq!(std::fs::read(folder.path().join("one")).unwrap(), std::fs::read(folder.path().join("two")).unwrap());
    assert_eq!(run("train --games 2700 --seed 1 --output one")["games"], 3000);
    let before = std::fs::read(folder.path().join("one")).unwrap();
    run("train --games 0 --output one");
    assert_eq!(std::fs::read(folder.path().join("one")).unwrap(), before);
    let played = "match connect_four search:depth=2,weights=one search:depth=2,weights=two --games 200 --seed 1";
    let played = nply(&format!("{played} --threads 1 --format json")).current_dir(&folder).json();
    assert!(played["wins"].as_u64() > played["losses"].as_u64(), "{played}");
}

#[test]
fn weights_of_the_first_release_open_and_bad_ones_are_refused_with_the_cause() {
    let released = include_bytes!("fixtures/connect_four-v1.weights");
    let analyze = |bytes: &[u8]| {
        let mut command = nply("analyze connect_four --moves 445 --depth 0 --weights - --format json");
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
    assert!(
        example("nim", "train --games 1 --output unused").error().contains("has no drawing, and lists no features")
    );
    assert!(nply("train tictactoe --model linear --games 1 --output unused").error().contains("lists no features"));
}

#[test]
fn a_drawing_is_enough_to_learn_from_and_any_threads_learn_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| nply(&format!("{arguments} --seed 1 --format json")).current_dir(&folder).json();
    for (file, threads) in [("one", 1), ("two", 2)] {
        run(&format!("train tictactoe --games 3000 --threads {threads} --output {file}"));
    }
    assert_eq!(std::fs::read(folder.path().join("one")).unwrap(), std::fs::read(folder.path().join("two")).unwrap());
    assert_eq!(run("train tictactoe --games 7000 --output one")["games"], 10_000);
    let played = run("match tictactoe search:depth=1,weights=one search:depth=1 --games 100 --threads 1");
    assert!(played["wins"].as_u64() > Some(65), "{played}");
}

#[test]
fn a_run_keeps_the_model_of_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let train = |model: &str| {
        let mut command = nply(&format!("train connect_four --games 50 --output file --format json {model}"));
        command.current_dir(&folder);
        command
    };
    train("--model feature-network").json();
    assert_eq!(train("").json()["games"], 100);
    assert!(train("--model linear").error().contains("for the model `feature-network`, not `linear`"));
    assert_eq!(train("--model board-network --overwrite").json()["games"], 50);
}

#[test]
fn stored_networks_give_their_values_and_bad_ones_are_refused_with_the_cause() {
    let analyze = |game: &str, arguments: &str, bytes: &[u8]| {
        let mut command = example(game, &format!("analyze {arguments} --depth 0 --weights - --format json"));
        command.write_stdin(bytes);
        command
    };
    let hex = include_bytes!("fixtures/hex-v3.weights");
    assert_eq!(analyze("hex", "--variant 3 --moves b2", hex).json()["score"], -1.07);
    assert_eq!(analyze("kalah", "--moves '3 6'", include_bytes!("fixtures/kalah-v3.weights")).json()["score"], -2.2);
    let features = include_bytes!("fixtures/connect_four-v3.weights");
    let mut connect_four = nply("analyze connect_four --moves 445 --depth 0 --weights - --format json");
    assert_eq!(connect_four.write_stdin(features).json()["score"], -0.13);

    assert!(analyze("hex", "--variant 4", hex).error().contains("for the variant 3, not for 4"));
    assert!(analyze("kalah", "", hex).error().contains("for the game `hex`"));
    assert!(analyze("hex", "", features).error().contains("for the game `connect_four`"));
    for length in [30, 100, 2000, hex.len() - 1] {
        assert!(analyze("hex", "--variant 3", &hex[..length]).error().contains("truncated"));
    }
    let mut damaged = hex.to_vec();
    damaged[hex.len() / 2] ^= 1;
    assert!(analyze("hex", "--variant 3", &damaged).error().contains("damaged"));
}

#[test]
#[cfg(target_os = "linux")]
fn training_stays_within_its_memory_on_many_threads_or_is_refused() {
    assert_training_stays_within(36, "linear");
    assert_training_stays_within(72, "feature-network");
    let error = nply("train othello --memory 8M --games 1 --output /dev/stdout").error();
    assert!(error.contains("training othello needs at least"), "{error}");
}

#[cfg(target_os = "linux")]
fn assert_training_stays_within(megabytes: usize, model: &str) {
    use std::io::Read;
    use std::process::{Command, Stdio};

    // Room for a release build's code. That of this build is far larger, so it is left out.
    const CODE_MB: usize = 8;
    let mut training = Command::new(&*crate::support::NPLY);
    training.args("train othello --threads 64 --games 200 --output /dev/stdout".split(' '));
    training.args(["--model", model, "--memory", &format!("{megabytes}M")]);
    let mut training = training.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    // The weights fill the pipe, so the program waits there with its work done.
    training.stdout.as_mut().unwrap().read_exact(&mut [0; 4096]).unwrap();
    let status = std::fs::read_to_string(format!("/proc/{}/status", training.id())).unwrap();
    assert!(training.wait_with_output().unwrap().status.success());
    let [peak, code] = ["VmHWM:", "RssFile:"].map(|name| {
        let size = status.lines().find_map(|line| line.strip_prefix(name)).unwrap();
        size.trim_end_matches("kB").trim().parse::<usize>().unwrap()
    });
    assert!(peak - code <= (megabytes - CODE_MB) << 10, "{status}");
}

#[test]
fn the_file_keeps_the_strongest_weights_and_the_run_goes_on_from_the_latest() {
    let folder = tempfile::tempdir().unwrap();
    let (path, later) = (folder.path().join("file"), folder.path().join("file.resume"));
    let train = |games: u32| {
        let arguments = format!("train connect_four --games {games} --seed 1 --output file --format json");
        nply(&arguments).current_dir(&folder).json()
    };
    let strong = include_bytes!("../../crates/connect-four/connect-four.weights");
    std::fs::write(&path, strong).unwrap();
    for (games, total) in [(3000, 1_503_000), (1000, 1_504_000), (0, 1_504_000)] {
        let summary = train(games);
        assert_eq!([&summary["games"], &summary["strongest_games"]], [total, 1_500_000]);
        assert!(summary["against_strongest"]["score"].as_f64().unwrap() < 0.5, "{summary}");
        assert!(std::fs::read(&path).unwrap() == strong);
    }

    // Against weak weights the same later ones win, and then need no file of their own.
    let latest = std::fs::read(&later).unwrap();
    nply("train connect_four --model board-network --games 1 --output weak").current_dir(&folder).text();
    std::fs::rename(folder.path().join("weak"), &path).unwrap();
    assert_eq!(train(0)["strongest_games"], 1_504_000);
    assert!(std::fs::read(&path).unwrap() == latest && !later.exists());

    // A new run neither goes on from what an old one has left, nor destroys it.
    std::fs::rename(&path, &later).unwrap();
    assert_eq!([&train(1)["games"], &train(0)["games"]], [1, 1]);
    assert!(std::fs::read(folder.path().join("file-2.resume")).unwrap() == latest);
}
