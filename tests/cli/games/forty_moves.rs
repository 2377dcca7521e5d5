//! Checkers' 40-move rule, in every command that proves or plays.

use std::fs;

use serde_json::{Value as Json, json};
use tempfile::tempdir;

use crate::support::{Run, nply};

/// White, to move, wins only by making progress at once.
const WIN: &str = include_str!("../cases/forty-moves-win.txt");
/// Two kings against one, with 20 plies left and no capture to be forced in them.
const DRAW: &str = include_str!("../cases/forty-moves-draw.txt");

/// The arguments for a position and the moves that follow it.
fn start(case: &str, more: &str) -> String {
    let (position, moves) = case.trim().split_once(char::is_whitespace).unwrap();
    format!("--position {position} --moves '{} {more}'", moves.trim())
}

#[test]
fn perfect_makes_progress_in_time_with_and_without_a_table() {
    let folder = tempdir().unwrap();
    let table = folder.path().join("table").display().to_string();
    nply(&format!("tablebase checkers --position W:WK2,18:BK24 --output '{table}'")).text();
    for with in [String::new(), format!("--tablebase '{table}'")] {
        let solved = nply(&format!("solve checkers {} {with} --all --format json", start(WIN, ""))).json();
        let wins = solved["moves"].as_array().unwrap().iter().filter(|it| it["result"] == "win");
        let mut wins: Vec<&str> = wins.map(|it| it["move"].as_str().unwrap()).collect();
        wins.sort_unstable();
        assert_eq!(wins, ["18-14", "18-15", "2-6"]);
        let game = nply(&format!("play checkers {} {with} --first perfect --second perfect", start(WIN, ""))).text();
        assert!(game.contains("White wins"), "{game}");
    }
}

#[test]
fn the_review_finds_the_move_that_lets_the_rule_draw() {
    let review = nply(&format!("review checkers {} --depth 2", start(WIN, "2-7"))).text();
    let last = review.lines().rfind(|line| line.contains(" White  2-7??")).unwrap();
    assert!(last.contains("win to draw"), "{review}");
}

#[test]
fn a_win_that_comes_too_late_is_a_draw() {
    let solve = |start: &str| nply(&format!("solve checkers {start} --format json")).json();
    assert_eq!(solve(&start(DRAW, ""))["result"], "draw");
    let results = [0, 47, 48].map(|count| solve(&format!("--position B:WK19:BK30,K32:H{count}:F31"))["plies"].clone());
    assert_eq!(results, [json!(33), json!(33), Json::Null]);
}

#[test]
fn no_search_proves_a_win_in_a_game_that_is_over() {
    let over = "checkers --position B:WK10:BK6:H80 --format json";
    for command in ["solve", "analyze --nodes 100", "analyze --algorithm mcts --nodes 100"] {
        let found = nply(&format!("{command} {over}")).json();
        assert_eq!((&found["result"], &found["best"]), (&json!("draw"), &Json::Null), "{command}");
    }
    // These keep to the bare tree.
    for algorithm in ["pvs", "minimax", "alphabeta"] {
        let found = nply(&format!("analyze {over} --depth 3 --algorithm {algorithm}")).json();
        assert_eq!((&found["score"], &found["proven"]), (&json!(9999), &json!(false)), "{algorithm}");
    }
    let tree = |count: u32| {
        let tree = nply(&format!("tree checkers --position B:WK10:BK6:H{count} --depth 2 --export json")).json();
        tree["nodes"][0]["proven"].clone()
    };
    assert_eq!([tree(79), tree(80)], [true, false]);
}

#[test]
fn a_saved_game_keeps_the_count_that_it_started_with() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("game").display().to_string();
    let play = |arguments: &str, input: &str| {
        nply(&format!("play checkers --first human --second human {arguments}")).write_stdin(input).text()
    };
    play(&format!("--position B:WK1:BK32:H78 --save '{file}'"), "32-27\nquit\n");
    assert!(fs::read_to_string(&file).unwrap().contains("B:WK1:BK32:H78"));
    let game = play(&format!("--load '{file}'"), "1-5\nquit\n");
    assert!(game.contains("Game over") && game.contains("draw"), "{game}");
}
