//! What the program says about itself.

use crate::support::{Run, nply};

#[test]
fn the_help_lists_what_each_game_adds() {
    for command in ["play", "match"] {
        let help = nply(&format!("{command} --help")).text();
        for part in
            ["  level:N ", "In othello also:\n  nboard:DEPTH:COMMAND ", "In gobblers also:\n  rules ", "Examples:"]
        {
            assert!(help.contains(part), "no `{part}` in\n{help}");
        }
    }
    assert!(nply("engine --help").text().contains("nboard    In othello"));
}

#[test]
fn a_game_is_named_in_any_case_and_a_slip_gets_a_suggestion() {
    assert_eq!(nply("tree TicTacToe --depth 1 --format json").json()["plies"][0]["nodes"], 9);
    assert!(nply("tree tic-tac-toe --depth 1").error().contains("a similar value exists: 'tictactoe'"));
}

#[test]
fn completions_know_the_commands_and_the_games() {
    let script = nply("completions bash").text();
    assert!(script.contains("--opening-plies") && script.contains("gobblers"));
}
