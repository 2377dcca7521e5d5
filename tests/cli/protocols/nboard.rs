//! `engine othello --protocol nboard`.

use super::{BEFORE_PASS, WIPEOUT};
use crate::support::{Run, nply};

const BOARD: &str = "BO[8 ---------------------------O*------*O--------------------------- *]";

/// `set game` for these alternate moves, with a clock.
fn set_game(moves: &str, clock: &str) -> String {
    let moves = moves.split_whitespace().zip(["B", "W"].iter().cycle()).map(|(mv, side)| format!("{side}[{mv}]"));
    format!("set game (;GM[Othello]PC[NBoard]RE[?]TI[{clock}]TY[8]{BOARD}{};)", moves.collect::<String>())
}

fn output(moves: &str, commands: &str) -> Vec<String> {
    let input = format!("nboard 2\nset depth 2\n{}\n{commands}", set_game(moves, "15:00"));
    nply("engine othello --protocol nboard --threads 1").write_stdin(input).text().lines().map(str::to_owned).collect()
}

/// The moves of the `===` lines.
fn answers(lines: &[String]) -> Vec<&str> {
    lines.iter().filter_map(|line| line.strip_prefix("=== ")?.split('/').next()).collect()
}

fn fields<'a>(lines: &'a [String], word: &str) -> Vec<Vec<&'a str>> {
    lines.iter().map(|line| line.split(' ').collect::<Vec<_>>()).filter(|fields| fields[0] == word).collect()
}

#[test]
fn go_does_not_play_its_move() {
    let lines = output("", "go\ngo\nmove F5/0.50/1.2\ngo\nD6\ngo\n");
    let legal = ["D3 C4 F5 E6", "D3 C4 F5 E6", "D6 F4 F6", "C3 C4 C5 C6 C7"];
    assert_eq!(answers(&lines).len(), 4);
    assert!(answers(&lines).iter().zip(legal).all(|(answer, legal)| legal.contains(answer)), "{lines:?}");
    assert_eq!(fields(&lines, "nodestats").len(), 4);
}

#[test]
fn a_pass_is_answered_played_and_read_at_the_end_of_a_record() {
    assert_eq!(answers(&output(BEFORE_PASS, "go\n")), ["PA"]);
    for lines in [output(BEFORE_PASS, "move PA\ngo\n"), output(&format!("{BEFORE_PASS} PA"), "go\n")] {
        assert!(matches!(answers(&lines)[..], ["E3" | "F6"]), "{lines:?}");
    }
    assert_eq!(output(BEFORE_PASS, "move E3\n"), ["set myname nply2"]);
}

#[test]
fn ping_stops_a_search_and_nothing_of_it_follows_the_pong() {
    for command in ["go", "hint 4", "analyze"] {
        let lines = output("F5 D6", &format!("set depth 60\n{command}\nping 7\n"));
        assert_eq!(lines.last().unwrap(), "pong 7");
    }
}

#[test]
fn a_ping_does_not_stop_a_later_search() {
    assert_eq!(fields(&output("F5", "ping 1\nhint 1\n"), "search").last().unwrap()[4], "2");
}

#[test]
fn hint_scores_the_best_moves_and_marks_a_proof() {
    let lines = output("F5 D6", "hint 3\n");
    let deepest: Vec<_> = fields(&lines, "search").into_iter().filter(|fields| fields[4] == "2").collect();
    let scores: Vec<f64> = deepest[deepest.len() - 3..].iter().map(|fields| fields[2].parse().unwrap()).collect();
    assert!(scores.is_sorted_by(|a, b| a >= b), "{lines:?}");

    let ending = format!("set game (;GM[Othello]TY[8]BO[8 {}O- *];)\nhint 1\n", "*".repeat(62));
    assert_eq!(fields(&output("", &ending), "search").last().unwrap(), &["search", "H8", "64.00", "0", "100%"]);
}

#[test]
fn analyze_scores_every_position_and_counts_passes() {
    let lines = output(&format!("{BEFORE_PASS} PA E3"), "analyze\n");
    let plies: Vec<u32> = fields(&lines, "analysis").iter().rev().map(|fields| fields[1].parse().unwrap()).collect();
    assert_eq!(plies, (0..=10).collect::<Vec<u32>>());
}

#[test]
fn a_finished_game_and_an_empty_clock_get_an_answer() {
    assert_eq!(answers(&output(WIPEOUT, "hint 2\ngo\n")), ["PA"]);
    let lines = output("", &format!("set depth 60\n{}\ngo\n", set_game("F5//130 D6", "0:05")));
    assert!(fields(&lines, "search").iter().all(|fields| fields[4].len() == 1), "{lines:?}");
    assert_eq!(answers(&lines).len(), 1);
}

#[test]
fn unknown_commands_are_ignored_and_bad_ones_change_nothing() {
    assert_eq!(output("", "dance\n\nset contempt 3\nlearn\nquit\nlearn\n"), ["set myname nply2", "learned"]);
    let lines = output(BEFORE_PASS, "move H8\nset game (;GM[Chess];)\nset depth deep\ngo\n");
    assert_eq!(lines.iter().filter(|line| line.starts_with("status error: ")).count(), 3, "{lines:?}");
    assert_eq!(answers(&lines), ["PA"]);
}

fn answers_to(commands: &str) -> Vec<String> {
    nply("engine othello --protocol nboard").write_stdin(commands).text().lines().map(str::to_owned).collect()
}

#[test]
fn analysis_is_from_blacks_side() {
    let lines = answers_to(include_str!("../cases/nboard-analyze-sign.txt"));
    let scores: Vec<&str> = fields(&lines, "analysis").iter().map(|fields| fields[2]).collect();
    assert_eq!(scores[..2], ["64.00", "64.00"]);
}

#[test]
fn overtime_is_time_to_search() {
    let lines = answers_to(include_str!("../cases/nboard-overtime.txt"));
    assert_ne!(fields(&lines, "search").last().unwrap()[4], "0", "{lines:?}");
}
