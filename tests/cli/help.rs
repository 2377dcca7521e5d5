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
    assert!(nply("tree tictactow --depth 1").error().contains("a similar value exists: 'tictactoe'"));
    for (alias, moves) in [("reversi", 4), ("Connect4", 7), ("draughts", 7), ("tic-tac-toe", 9)] {
        assert_eq!(nply(&format!("tree {alias} --depth 1 --format json")).json()["plies"][0]["nodes"], moves);
    }
}

#[test]
fn completions_know_the_commands_and_the_games() {
    let script = nply("completions bash").text();
    assert!(script.contains("--opening-plies") && script.contains("gobblers"));
}

#[test]
#[cfg(target_os = "linux")]
fn help_that_cannot_be_written_is_an_error() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let output = std::process::Command::new(&*crate::support::NPLY).arg("--help").stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(2), "{output:?}");
}
