//! `explore` and `convert`.

use std::fs;

use assert_cmd::Command;
use serde_json::{Value as Json, json};

use crate::support::{Run, WIPEOUT, example, nply};

/// The Tiger in three orientations, one of them by a transposition; a Cow; and a game that stops in the Tiger.
const GAMES: &str = r#"
[Event "Paris Open"] [Date "2001"] [Black "Lee Ann"] [White "Bob"]
f5 d6 c3 d3 c4 f4 1-0

[Event "Paris Open"] [Date "2003"] [Black "Bob"] [White "Anna"]
c4 e3 f6 e6 f5 c5 0-1

[Event "Club night"] [Date "2002"] [Black "Ann Lee"] [White "Cy"]
f5 d6 c4 d3 c3 b3 1/2-1/2

[Black "Cy"]
f5 f6 e6 d6 c5 *

[Black "Di"]
f5 d6 c3 d3 c4 *
"#;

fn reading(file: &str, arguments: &str) -> Command {
    let mut command = nply(arguments);
    command.write_stdin(file.to_owned());
    command
}

fn explore(options: &str) -> Json {
    reading(GAMES, &format!("explore othello - --format json {options}")).json()
}

fn played(mv: &str, [games, first_wins, draws, second_wins]: [u32; 4]) -> Json {
    json!({"move": mv, "games": games, "first_wins": first_wins, "draws": draws, "second_wins": second_wins})
}

#[test]
fn transpositions_and_symmetries_are_merged() {
    assert_eq!(explore(""), json!({"games": 5, "opening": null, "moves": [played("f5", [5, 1, 1, 1])], "list": null}));
    for (moves, [usual, rare]) in [("f5d6c3d3c4", ["f4", "b3"]), ("d3c5f6f5e6", ["e3", "f7"])] {
        let found = explore(&format!("--moves {moves}"));
        assert_eq!((&found["games"], &found["opening"]), (&json!(4), &json!("Tiger")));
        assert_eq!(found["moves"], json!([played(usual, [2, 1, 0, 1]), played(rare, [1, 0, 1, 0])]));
    }
    let unplayed = explore("--moves e6f6f5f4e3c5");
    assert_eq!((&unplayed["games"], &unplayed["opening"], &unplayed["moves"]), (&json!(0), &json!("Cow"), &json!([])));
}

#[test]
fn games_are_filtered_and_listed() {
    let games = |options: &str| {
        let list = explore(&format!("--list {options}"))["list"].as_array().unwrap().clone();
        list.iter().map(|game| game["game"].as_u64().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(games("--limit 3"), [2, 3, 1]);
    assert_eq!(games("--player 'ann lee'"), [3, 1]);
    assert_eq!(games("--player ANN"), [3, 1]);
    assert_eq!(games("--player nna"), [2]);
    assert_eq!(games("--event 'paris 2001' --player bob"), [1]);
    assert!(games("--event Rome").is_empty());
    let table = reading(GAMES, "explore othello - --list --moves f5d6").text();
    assert!(
        table.contains("Opening: Perpendicular") && table.contains("Bob      Anna   0-1     2003  Paris Open"),
        "{table}"
    );
}

#[test]
fn a_bad_game_or_file_is_reported_and_the_others_count() {
    let (out, errors) = reading("f5d6\n\n1. f5a1\n", "explore othello - missing.pgn --format json").exits(2);
    assert!(
        out.contains("\"games\":1") && errors.contains("game 2: move 2") && errors.contains("missing.pgn"),
        "{errors}"
    );
}

#[test]
fn a_repeated_position_counts_once_and_a_file_gives_the_variant() {
    let shuffle = "La1 Lc3 a1-a2 c3-c2 a2-a1 c2-c3 Sb2";
    let found = reading(shuffle, "explore gobblers - --moves 'La1 Lc3' --format json").json();
    assert_eq!((&found["games"], found["moves"].as_array().unwrap().len()), (&json!(1), 1));
    let hex = example("hex", "explore - --moves b2 --format json").write_stdin("[Variant \"3\"]\nb2 a1 *").json();
    assert_eq!(hex["moves"][0]["move"], "a1");
}

#[test]
fn wthor_has_its_events_and_years() {
    let folder = tempfile::tempdir().unwrap();
    let header = [20, 25, 1, 1, 1, 0, 0, 0, 0, 0, 0xc1, 7, 8, 0, 0, 0];
    let mut game = vec![1, 0, 0, 0, 0, 0, 64, 64, 65, 46, 35, 66, 57, 64, 75, 56, 53];
    game.resize(68, 0);
    let mut events = [&header[..], &[0; 26], b"Coupe d'\xe9t\xe9"].concat();
    events.resize(16 + 2 * 26, 0);
    fs::write(folder.path().join("games.wtb"), [&header[..], &game].concat()).unwrap();
    fs::write(folder.path().join("WTHOR.TRN"), events).unwrap();
    let found = nply("explore othello games.wtb --list --event 'été 1985' --format json").current_dir(&folder).json();
    assert_eq!((&found["list"][0]["event"], &found["list"][0]["final_margin"]), (&json!("Coupe d'été"), &json!(64)));
}

#[test]
fn every_target_reads_back_and_says_what_it_leaves_out() {
    let games = format!(
        "[Black \"A [b]\"] [Event \"Cup\"] [Referee \"R\"]\nf5 d6? {{odd}} (f6) c3 0-1\n\n1. d3\n\n{WIPEOUT}\n"
    );
    let replayed = |text: &str, key: &str| {
        let found = reading(text, "review othello - --depth 0 --format json").json_lines();
        found.iter().map(|game| game[key].clone()).collect::<Vec<_>>()
    };
    for (target, lost) in [
        ("pgn", ""),
        ("sgf", ""),
        ("ggf", "players' names,tags,marks,variations"),
        ("transcript", "players' names,result,tags,comments,marks,variations"),
        ("obf", "moves,players' names,result,tags,comments,marks,variations"),
    ] {
        let (text, notes) = reading(&games, &format!("convert othello - --to {target}")).exits(0);
        let key = if target == "obf" { "position" } else { "transcript" };
        assert_eq!(replayed(&text, key), replayed(&games, key), "{text}");
        let parts = notes.lines().filter_map(|line| Some(line.strip_prefix("  the ")?.split_once(" of ")?.0));
        assert_eq!(parts.collect::<Vec<_>>().join(","), lost, "{target}");
    }
    assert!(reading(&games, "convert othello - --to pgn").text().contains("[Black \"A [b]\"]"));
    assert!(reading(&games, "convert othello - --to pdn").error().contains("it has pgn, transcript, ggf, obf, sgf"));
    let pdn = reading("11-15 23-19 8-11", "convert checkers - --to pdn").text();
    assert!(pdn.contains("[GameType \"21\"]") && pdn.contains("1. 11-15 23-19 2. 8-11"), "{pdn}");
    assert_eq!(reading("1. 445\n1. 33", "convert connect_four - --to transcript").text(), "445\n1. 33\n");
}

#[test]
fn convert_replaces_no_file_unasked_nor_one_that_it_could_not_read() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("games"), "f5d6\n\n1. f5a1\n");
    fs::write(&path, text).unwrap();
    for (options, cause) in [("", "add --overwrite"), ("--overwrite", "not all could be read")] {
        let mut convert = nply(&format!("convert othello games --to pgn --output games {options}"));
        assert!(convert.current_dir(&folder).error().contains(cause));
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}
