//! The `check` command.

use serde_json::json;

use crate::support::{Run, example, nply};

#[test]
fn every_game_passes() {
    let games = ["tictactoe", "othello", "gobblers", "connect_four", "checkers", "ur"]
        .map(|game| nply(&format!("check {game}")));
    for mut check in games.into_iter().chain(["nim", "pig", "kalah"].map(|name| example(name, "check"))) {
        let report = check.args(["--games", "3", "--seed", "5", "--format", "json"]).json();
        assert_eq!((&report["passed"], &report["games"], &report["rule"]), (&json!(true), &json!(3), &json!(null)));
    }
}

#[test]
fn a_finished_game_has_one_position_to_check() {
    let text = nply("check tictactoe --moves a1b1a2b2a3").text();
    assert!(text.starts_with("tictactoe passes the check\n") && text.contains("positions: 1\n"), "{text}");
}

#[test]
fn a_broken_rule_is_named_with_its_moves_and_exits_with_1() {
    let too_long = "check --position '20000 first' --moves '3 2'";
    let (text, _) = example("nim", too_long).exits(1);
    assert!(text.contains("broken rule: ending") && text.contains("moves:    3 2 "), "{text}");
    let (text, _) = example("nim", &format!("{too_long} --format csv")).exits(1);
    assert!(text.starts_with("game,passed,") && text.contains("\nnim,false,,,,,ending,"), "{text}");
}

#[test]
fn a_bad_start_is_bad_input() {
    assert!(nply("check gobblers --moves 'Lb2 Mb2'").error().contains("move 2 (`Mb2`): a Medium cannot cover"));
}
