//! The pattern network, and the search that a weights file names.

use serde_json::{Value as Json, json};

use crate::support::{Run, example, nply};

fn hex(folder: &tempfile::TempDir, arguments: &str) -> Json {
    example("hex", &format!("{arguments} --variant 6 --seed 1 --format json")).current_dir(folder).json()
}

#[test]
fn patterns_are_learned_alike_on_any_threads_and_play_in_every_search() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| nply(&format!("{arguments} --seed 1 --format json")).current_dir(&folder).json();
    for (file, threads) in [("one", 1), ("two", 2)] {
        run(&format!("train connect_four --model pattern-network --games 200 --threads {threads} --output {file}"));
    }
    assert!(std::fs::read(folder.path().join("one")).unwrap() == std::fs::read(folder.path().join("two")).unwrap());
    let summary = run("train connect_four --games 3000 --output one");
    assert_eq!([&summary["model"], &summary["games"]], [&json!("pattern-network"), &json!(3200)]);
    for player in ["best:nodes=100", "puct:playouts=100", "search:nodes=300"] {
        let played = run(&format!("match connect_four {player},weights=one uct:playouts=100 --games 40"));
        assert!(played["wins"].as_u64() >= Some(28), "{player}: {played}");
    }
}

#[test]
fn a_game_of_many_moves_gets_patterns_unasked() {
    assert_eq!(hex(&tempfile::tempdir().unwrap(), "train --games 1 --output file")["model"], "pattern-network");
}

#[test]
fn weights_that_lose_to_playouts_are_used_only_where_they_are_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    for model in ["pattern-network", "board-network"] {
        assert_eq!(hex(&folder, &format!("train --games 20 --model {model} --output {model}"))["search"], "playouts");
        let game = |weights: &str| {
            let arguments = format!("play --variant 6 --first level:4{weights} --second level:2{weights} --seed 1");
            let text = example("hex", &arguments).current_dir(&folder).text();
            text.lines().find(|line| line.starts_with("Transcript")).unwrap().to_owned()
        };
        assert_eq!(game(&format!(",weights={model}")), game(""));
        assert_eq!(hex(&folder, &format!("analyze --nodes 6400 --weights {model}"))["playouts"], 100);
    }
    assert_ne!(hex(&folder, "analyze --moves a1 --depth 0 --weights pattern-network")["score"], 0.0);
}

#[test]
fn a_long_run_tries_both_models_and_keeps_one() {
    let folder = tempfile::tempdir().unwrap();
    let summary =
        nply("train tictactoe --games 20000 --seed 1 --output file --format json").current_dir(&folder).json();
    assert_eq!(summary["games"], 20_000);
    assert!(summary["model"].as_str().unwrap().ends_with("-network") && summary["search"] != "playouts", "{summary}");
}

#[test]
fn a_stored_pattern_network_gives_its_values_and_a_damaged_one_is_refused() {
    let stored = include_bytes!("fixtures/hex-v4.weights");
    let analyze = |arguments: &str, bytes: &[u8]| {
        let mut command = example("hex", &format!("analyze --variant 4 {arguments} --weights - --format json"));
        command.write_stdin(bytes);
        command
    };
    assert_eq!(analyze("--moves b3 --depth 0", stored).json()["score"], -1.33);
    // Its policy likes these two alike, so the seed decides.
    let best = analyze("--moves a1 --nodes 1 --algorithm puct --seed 1 --threads 1", stored).json()["best"].clone();
    assert!(best == "b3" || best == "c2", "{best}");
    // It names PUCT, for which a playout is one node.
    assert_eq!(analyze("--nodes 160 --seed 1 --threads 1", stored).json()["playouts"], 150);
    for length in [30, 100, 2000, stored.len() - 1] {
        assert!(analyze("", &stored[..length]).error().contains("truncated"));
    }
    let mut damaged = stored.to_vec();
    damaged[stored.len() / 2] ^= 1;
    assert!(analyze("", &damaged).error().contains("damaged"));
}
