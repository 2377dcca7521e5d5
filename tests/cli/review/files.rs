//! Finding, picking and checking the games of a file.

use std::fs;

use serde_json::json;

use super::{column, review};
use crate::support::{Run, WIPEOUT, example, nply};

const GGF_START: &str = "BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]";

/// The files in `release-0.1` were saved by that release. Never regenerate them: every later one must open them.
#[test]
fn games_saved_by_the_first_release_still_open() {
    let open = |game: &str, file: &[u8]| review(game, file, "--depth 0 --format json").json_lines();
    let othello = open("othello", include_bytes!("release-0.1/othello.pgn"));
    assert_eq!((&othello[0]["first"], &othello[0]["second"]), (&json!("human"), &json!("human")));
    assert_eq!(column(&othello[0], "move"), json!(["d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1", "pass", "e3"]));
    let tictactoe = open("tictactoe", include_bytes!("release-0.1/tictactoe.pgn"));
    assert_eq!((&tictactoe[0]["start"], &tictactoe[0]["position"]), (&json!("XO./.X./..."), &json!("XOO/.X./..X")));
    let gobblers = open("gobblers", include_bytes!("release-0.1/gobblers.pgn"));
    assert_eq!((&gobblers[0]["result"], &column(&gobblers[0], "move")[9]), (&json!("draw"), &json!("c2-c3")));
}

#[test]
fn depth_zero_only_replays() {
    let game = review("othello", WIPEOUT, "--depth 0 --format json").json();
    assert_eq!((&game["final_margin"], &game["transcript"]), (&json!(64), &json!(WIPEOUT)));
    assert_eq!(column(&game, "loss"), json!(vec![(); 9]));
    assert_eq!(column(&game, "best"), json!(vec![(); 9]));
    assert_eq!(
        review("othello", "d3c3b3b2f5a3a1c1 pass e3", "--depth 0").text(),
        "Black against White: 9 moves, unfinished, Black to move\nTranscript: d3c3b3b2f5a3a1c1e3\n\
         Position: X-O------O------OOOOO------XX------XXX-------------------------- X\n"
    );
}

#[test]
fn what_is_printed_for_pasting_reads_back() {
    let printed = nply("review tictactoe --position XO./.X./... --moves c1c3 --depth 0").text();
    let pasted: String = printed.lines().take(3).map(|line| format!("{line}\n")).collect();
    let game = review("tictactoe", pasted, "--depth 0 --format json").json();
    assert_eq!((&game["start"], &game["transcript"]), (&json!("XO./.X./..."), &json!("c1c3")));
}

#[test]
fn an_unsupported_game_is_named_and_keeps_its_number() {
    let file = format!("(;GM[Othello]{GGF_START}B[f5];)\n(;GM[Othello]TY[8a];)\n(;GM[Othello]{GGF_START}B[d3];)\n");
    let (output, errors) = review("othello", file.as_str(), "--depth 0").exits(2);
    assert!(output.contains("Game 1.") && output.contains("Game 3.") && output.ends_with("2 of 3 games replayed\n"));
    assert!(errors.starts_with("error: standard input, game 2: anti-Othello"), "{errors}");

    let pick = |number: u32| review("othello", file.as_str(), &format!("--game {number} --depth 0 --format json"));
    assert_eq!(pick(3).json()["transcript"], "d3");
    assert!(pick(2).error().contains("game 2: anti-Othello"));
    assert!(pick(4).error().contains("has no game 4: it holds 3 games"));
    assert!(pick(0).error().contains("counts from 1"));
}

#[test]
fn an_error_names_the_file_the_game_the_move_and_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("club.txt"), format!("{WIPEOUT}\nf5d6a1d3\n")).unwrap();
    assert_eq!(
        nply("review othello club.txt --depth 0").current_dir(&folder).error(),
        "error: club.txt, game 2: move 3 (`a1`): a1 is not legal for Black: it flips no disc\n"
    );
}

#[test]
fn wthor_is_recognised_by_content_and_finds_its_names() {
    let folder = tempfile::tempdir().unwrap();
    let header = [20, 24, 1, 1, 1, 0, 0, 0, 0, 0, 0xe8, 7, 8, 0, 22, 0];
    let game = [0, 0, 0, 0, 1, 0, 64, 64, 65, 46, 35, 66, 57, 64, 75, 56, 53];
    fs::write(folder.path().join("games.txt"), [&header[..], &game, &[0; 51]].concat()).unwrap();
    fs::write(folder.path().join("WTHOR.JOU"), [&header[..], b"Ann", &[0; 17], b"Bob", &[0; 17]].concat()).unwrap();
    let text = nply("review othello games.txt --depth 0").current_dir(&folder).text();
    assert!(text.starts_with("Ann (Black) against Bob (White): 9 moves, Black wins by 64\n"), "{text}");
}

#[test]
fn control_characters_in_a_name_never_reach_the_terminal() {
    for format in ["table", "json"] {
        let file = "[Black \"\u{1b}]0;x\u{7}\u{9b}\u{202e}\"]\nf5";
        let text = review("othello", file, &format!("--depth 1 --format {format}")).text();
        assert!(text.contains("]0;x") && text.chars().all(|c| c == '\n' || c == ' ' || c.is_ascii_graphic()), "{text}");
    }
}

#[test]
fn a_file_without_games_says_why() {
    assert!(review("othello", "", "").error().contains("holds no game of othello"));
    assert!(review("othello", (0..=255).cycle().take(4000).collect::<Vec<u8>>(), "").error().contains("is not text"));
    assert!(review("tictactoe", include_str!("release-0.1/othello.pgn"), "").error().contains("a game of othello"));
    assert!(nply("review othello no-such-file").error().contains("cannot read no-such-file"));
    assert!(nply("review othello").error().contains("name a FILE"));
}

#[test]
fn games_whose_moves_are_digits_are_saved_and_read() {
    let folder = tempfile::tempdir().unwrap();
    for game in ["kalah", "nim"] {
        let run = |arguments: String| example(game, &arguments).current_dir(&folder).json_lines();
        run(format!("match random random --games 10 --seed 1 --save {game}.pgn --format json"));
        let saved = run(format!("review {game}.pgn --depth 0 --format json"));
        assert!(saved.len() == 10 && saved.iter().all(|game| game["result"].is_string()));

        let lines = saved.iter().map(|game| format!("Transcript: {}\n", game["transcript"].as_str().unwrap()));
        fs::write(folder.path().join("list"), format!("Second round\n{}", lines.collect::<String>())).unwrap();
        let listed = run("review list --depth 0 --format json".to_owned());
        assert!(listed.iter().map(|game| &game["moves"]).eq(saved.iter().map(|game| &game["moves"])));
    }
}

#[test]
fn no_game_of_a_file_is_dropped_in_silence() {
    let transcripts = |file: &str| -> Vec<_> {
        review("othello", file, "--depth 0 --format json")
            .json_lines()
            .iter()
            .map(|game| game["transcript"].clone())
            .collect()
    };
    assert_eq!(transcripts(include_str!("../cases/pgn-then-ggf.txt")), ["f5d6c3d3", "f5f6e6"]);
    assert_eq!(transcripts(include_str!("../cases/named-lines.txt")), ["f5d6", "f5f6", "f5f4", "f5d6c3d3c4"]);
    assert_eq!(transcripts(include_str!("../cases/board-semicolon-moves.txt")), ["d3f2g6c3b3b2"]);
}

#[test]
fn our_own_printed_boards_are_read_back() {
    for (game, moves) in [("othello", "f5d6c3"), ("tictactoe", "b2a1c3"), ("gobblers", "Sa1,Mc1,Lb2")] {
        let output = nply(&format!("play {game} --second human --moves {moves}")).write_stdin("").text();
        let board = output.split("\n\n").nth(1).unwrap();
        let read = review(game, board, "--depth 0 --format json").json();
        assert!(output.ends_with(&format!("Position: {}\n", read["position"].as_str().unwrap())), "{read}");
    }
}
