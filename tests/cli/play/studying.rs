//! The analysis board, practice and the rules in line mode; and random openings.

use std::fs;

use super::{assert_has, play, transcripts};
use crate::support::{Run, example, nply};

const LOST: &str = "tictactoe --second human --moves a1b1b2c3a3c1a2";

#[test]
fn a_study_is_made_and_printed_if_it_was_not_saved() {
    let output = play(LOST, "review\ngo 2\nbetter\nback\nc3\ncomment No {good}\nother\ngo 99\nclose\n");
    assert_has(
        &output,
        &[
            "Move 2, O b1??: b2 was better.",
            "Move 2, O b2, in a variation.",
            "Comment: No (good)",
            "Move 2, O b1??",
            "The last move of this line is number 7.",
            "Game over. X wins.\nThe marked squares make three in a row.",
            "The study was not saved.",
            "{No (good)})",
        ],
    );
    assert_eq!(transcripts(&output), ["a1b1b2c3a3c1a2"]);
}

#[test]
fn mistakes_are_tried_again() {
    let output = play(LOST, "try again x\ntry again O\nc3\nb2\nnext\n");
    assert_has(&output, &["no mistake by X", "Find a better move.", "c3 is no better", "Yes: b2", "for 1 of 1"]);
}

#[test]
fn a_position_is_typed_or_pasted_and_the_hint_stays_on() {
    let output =
        play("tictactoe", "position XX./OO./...\nhint on\nposition\nX . .\n. O .\n. . X\n\nposition XXX\nshow\n");
    assert_has(
        &output,
        &["The position is set up.", "Hint for X", "The position is set up.", "Hint for O", "Nothing is set up"],
    );
    assert!(output.ends_with("Position: X../.O./..X\nanalysis, O to move> \n"), "{output}");
}

#[test]
fn a_variation_goes_through_a_forced_pass() {
    let output = play("othello --analysis", "d3\nc3\nb3\nb2\nf5\na3\na1\nc1\ne3\npromote\n");
    assert_has(
        &output,
        &["Move 9, White e3, in a variation.", "This line is now the game.", "Transcript: d3c3b3b2f5a3a1c1e3"],
    );
}

#[test]
fn a_random_opening_is_given_to_both_and_counts_against_neither() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = nply("play othello --opening-plies 8 --seed 3 --save game.pgn");
    let output = command.current_dir(&folder).write_stdin("undo\nshow\nnew\n").text();
    let [first, second] = transcripts(&output)[..] else { panic!("{output}") };
    assert!(
        output.contains("no move to undo") && first != second && first.len() == 16 && second.len() == 16,
        "{output}"
    );
    assert!(fs::read_to_string(folder.path().join("game.pgn")).unwrap().contains("[OpeningPlies \"8\"]"));
    let review = nply("review othello game.pgn --depth 2 --format json").current_dir(&folder).json();
    assert_eq!(review["total_loss"], serde_json::json!([0, 0]));
    assert!(nply("play tictactoe --opening-plies 10").error().contains("too many"));
}

#[test]
fn every_game_has_its_rules() {
    for game in ["othello", "tictactoe", "gobblers", "connect_four", "checkers", "ur"] {
        assert_has(&nply(&format!("rules {game}")).text(), &["turn", "A move is written like this: "]);
    }
    assert!(example("mnk", "rules --variant 9x9x4").text().contains("4 or more"));
    assert_has(
        &play("connect_four --second human", "rules\n"),
        &["Red (X), Yellow (O)", "Red to move> ", "drop a disc"],
    );
}

#[test]
fn a_board_that_is_printed_with_colours_and_stars_reads_back() {
    let output = play("gobblers --second human --moves La1,Sb2,Mc1", "");
    let board: Vec<&str> = output.lines().skip(2).take_while(|line| !line.starts_with("Transcript")).collect();
    assert_has(&board.join("\n"), &["*O:S", "Blue to move>"]);
    let read = nply("review gobblers - --depth 0 --format json").write_stdin(board.join("\n")).json();
    assert_eq!(read["position"], "L,.,M/.,s,./.,.,. second");
}
