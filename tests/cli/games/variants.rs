//! `--variant`, and a game that has no evaluation.

use serde_json::json;

use crate::support::{Run, example, nply};

#[test]
fn a_variant_is_listed_chosen_or_taken_from_the_position() {
    assert_eq!(
        example("hex", "games --format json").json()["variants"],
        json!(["7", "5", "9", "11", "11-swap", "13-swap"])
    );
    let first_ply =
        |start: &str| example("mnk", &format!("tree --depth 1 --distinct --symmetry --format json {start}")).json();
    assert_eq!(first_ply("--variant 3X3X3")["plies"][0]["distinct"], 3);
    assert_eq!(first_ply("--position '..../..../.... 3'")["plies"][0]["distinct"], 4);
}

#[test]
fn a_bad_or_mismatched_variant_is_refused_with_the_cause() {
    assert!(nply("solve tictactoe --variant 4").error().contains("tictactoe has no variants"));
    assert!(example("mnk", "solve --variant 27x3x3").error().contains("1 to 26 columns"));
    let error = example("hex", "solve --variant 4 --position ../..").error();
    assert!(error.contains("of the variant 2, not of 4"), "{error}");
}

#[test]
fn files_keep_their_variant() {
    let folder = tempfile::tempdir().unwrap();
    let hex = |arguments: &str| {
        let mut command = example("hex", arguments);
        command.current_dir(&folder).write_stdin("");
        command
    };
    hex("play --variant 3 --moves 'b2 a1' --second human --save game.pgn").write_stdin("b1\n").text();
    assert!(hex("play --load game.pgn").text().contains("Position: OX./.X./..."));
    assert_eq!(hex("review game.pgn --depth 2 --format json").json()["position"], "OX./.X./...");
    assert!(hex("play --load game.pgn --variant 4").error().contains("of the variant 3, not of 4"));
    assert!(hex("review game.pgn --variant 4").error().contains("of the variant 3, not of 4"));

    std::fs::write(folder.path().join("stored.book"), include_str!("../players/hex-v2.book")).unwrap();
    assert!(hex("play --variant 3 --book stored.book --first random").text().contains("Red plays b2"));
    assert!(hex("play --book stored.book").error().contains("for the variant 3, not for 7"));
}

#[test]
fn with_no_evaluation_a_score_is_from_playouts_and_says_so() {
    let text = example("hex", "analyze --nodes 20000 --seed 1").text();
    assert!(text.contains("the mean result, from -1 to +1,"), "{text}");
    let found = example("hex", "analyze --variant 5 --nodes 100000 --seed 1 --format json").json();
    assert!(found["playouts"].as_u64() > Some(0) && found["score"].as_f64() > Some(0.0), "{found}");
    let textbook = example("hex", "analyze --depth 2 --format json").json();
    assert_eq!((&textbook["score"], &textbook["playouts"]), (&json!(0), &json!(0)));
    let hint = example("hex", "play --variant 5").write_stdin("hint\n").text();
    assert!(hint.contains(" playouts; a score is the mean result"), "{hint}");
    assert_eq!(example("hex", "review --moves 'a1 d4' --time 5ms --format json").json()["by_playouts"], true);
}

#[test]
fn with_no_evaluation_a_book_still_picks_its_moves() {
    let book =
        example("mnk", "book --variant 7x7x5 --moves 'c4 a1 d4 a7 e4' --depth 1 --nodes 200000 --output /dev/stdout")
            .text();
    let moves = book.lines().find_map(|line| line.split('\t').nth(2)).unwrap();
    assert!(moves.split(' ').all(|mv| ["b4", "f4"].contains(&mv)), "{book}");
}

#[test]
fn learning_from_playouts_beats_plain_uct() {
    let played = example("hex", "match mcts:playouts=200 uct:playouts=200 --games 20 --seed 1 --format json").json();
    assert!(played["wins"].as_u64() >= Some(16), "{played}");
}

#[test]
fn boards_show_hexagons_names_kings_and_the_deciding_cells() {
    let board = |command: &mut assert_cmd::Command| command.write_stdin("").text();
    let hex = board(&mut example("hex", "play --variant 3 --moves 'c1 a1 b2 b1 a3' --second human"));
    let checkers = board(&mut nply("play checkers --position W:W21,K22:B1,K10 --second human"));
    insta::assert_snapshot!(hex + &checkers);
}
