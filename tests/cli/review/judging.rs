//! Losses, better moves and the turning point.

use nply::{Game, History, Notation, Query, Textbook};
use nply_othello::Othello;
use serde_json::{Value as Json, json};

use super::{column, review};
use crate::support::{Run, WIPEOUT, example, nply};

/// The game in which each side plays the first legal move after `f5d6`, up to `empties`.
fn dull_game(empties: u32) -> History<Othello> {
    let mut history = History::new(Othello::new());
    history.play_list("f5d6").unwrap();
    while history.position().empties() > empties {
        let Some(mv) = history.position().moves().next() else { break };
        history.play(mv).unwrap();
    }
    history
}

/// The review of `history` from move `from` on.
fn reviewed(history: &History<Othello>, from: usize, options: &str) -> Json {
    let moves: Vec<String> = history.moves()[from..].iter().map(|mv| mv.to_string()).collect();
    let file = format!("{}\n{}", history.positions()[from].position_text(), moves.concat());
    review("othello", file, &format!("--threads 1 --format json {options}")).json()
}

/// Checks each move's loss and better move against the textbook search.
fn assert_as_textbook(game: &Json, history: &History<Othello>, from: usize, depth: u32) {
    assert_eq!(game["moves"].as_array().unwrap().len(), history.moves().len() - from);
    for (judged, position) in game["moves"].as_array().unwrap().iter().zip(&history.positions()[from..]) {
        let all = Textbook::alphabeta().search(position, &Query::new().depth(depth).all_moves(true)).unwrap().moves;
        let value = |key: &str| all.iter().find(|it| judged[key] == it.mv.to_string()).unwrap().score.value().to_f64();
        assert_eq!(value("best"), all[0].score.value().to_f64(), "{judged}");
        assert!((judged["loss"].as_f64().unwrap() - (value("best") - value("move"))).abs() < 1e-6, "{judged}");
        assert_eq!(judged["loss"] == 0, judged["best"] == judged["move"], "{judged}");
    }
}

#[test]
fn a_loss_compares_moves_at_one_depth() {
    let history = dull_game(44);
    for depth in [1, 4] {
        let game = reviewed(&history, 0, &format!("--depth {depth}"));
        assert_as_textbook(&game, &history, 0, depth);
        assert_eq!(column(&game, "proven"), json!(vec![false; history.moves().len()]));
        assert!(game["final_margin"].is_null() && game["next"].is_string());
    }
}

#[test]
fn the_endgame_is_exact_at_any_effort() {
    let history = dull_game(0);
    let from = history.positions().iter().position(|position| position.empties() == 9).unwrap();
    for effort in ["--depth 1", "--time 0"] {
        let game = reviewed(&history, from, effort);
        assert_as_textbook(&game, &history, from, 30);
        assert_eq!(column(&game, "proven"), json!(vec![true; history.moves().len() - from]));
    }
}

#[test]
fn exact_losses_from_twenty_empties_add_up_to_the_final_margin() {
    let history = dull_game(0);
    let from = history.positions().iter().position(|position| position.empties() == 20).unwrap();
    let game = reviewed(&history, from, "--depth 1");
    assert_eq!(column(&game, "proven"), json!(vec![true; history.moves().len() - from]));
    let number = |value: &Json| value.as_i64().unwrap();
    let first = &game["moves"][0];
    let with_best_play =
        (number(&first["score"]) + number(&first["loss"])) * if first["turn"] == "first" { 1 } else { -1 };
    let given_away = number(&game["total_loss"][0]) - number(&game["total_loss"][1]);
    assert_eq!(with_best_play - given_away, number(&game["final_margin"]));
}

#[test]
fn a_timed_review_favours_none_of_the_four_equal_first_moves() {
    let games = review("othello", "1. f5d6\n1. d3c5\n1. c4e3\n1. e6f4", "--time 10ms --format json").json_lines();
    assert_eq!(Vec::from_iter(games.iter().map(|game| game["moves"][0]["loss"].as_f64())), [Some(0.0); 4]);
}

#[test]
fn no_time_at_all_still_judges_every_move() {
    let game = review("othello", WIPEOUT, "--time 0 --format json").json();
    assert!(column(&game, "loss").as_array().unwrap().iter().all(|loss| loss.as_f64().unwrap() >= 0.0));
}

#[test]
fn a_game_without_a_margin_counts_results() {
    let text = nply("review tictactoe --moves 'b2 b1 a1 c3 a3 c1 a2' --threads 1").text();
    insta::assert_snapshot!(text);
    let game = nply("review tictactoe --moves 'b2 b1 a1 c3 a3 c1 a2' --depth 1 --format json").json();
    assert_eq!((&game["turning_point"], &game["result"]), (&json!(2), &json!("win")));
    assert!(game["final_margin"].is_null());
    assert_eq!(column(&game, "loss"), json!([0, 9994, 0, 0, 0, 0, 0]));
}

#[test]
fn an_extra_turn_is_judged_for_the_side_that_has_it() {
    // Pit 6 ends in the store, and so does pit 5 after it. Pit 5 first would send a stone across.
    let position = "0,0,0,0,2,1,20/1,0,0,0,0,0,24 south";
    let start =
        |moves: &str| example("kalah", &format!("review --position '{position}' --moves {moves} --format json")).json();
    let best = start("656");
    assert_eq!((column(&best, "turn"), column(&best, "loss")), (json!(vec!["first"; 3]), json!([0, 0, 0])));
    assert_eq!(best["final_margin"], -2);
    let hasty = start("5");
    assert_eq!((column(&hasty, "best"), column(&hasty, "proven")), (json!(["6"]), json!([true])));
}

#[test]
fn a_third_repetition_is_worth_a_draw() {
    let game = review("gobblers", include_str!("release-0.1/gobblers.pgn"), "--depth 2 --format json").json();
    assert_eq!((&game["result"], &game["moves"][9]["score"]), (&json!("draw"), &json!(0)));
    assert!(game["next"].is_null());
}

#[test]
fn csv_has_a_row_for_each_move_of_each_game() {
    assert_eq!(
        review("tictactoe", "b2 a1\nb2", "--format csv").text(),
        "game,ply,turn,move,best,loss,score,proven,final_margin\n1,1,first,b2,b2,0,0,true,\n\
         1,2,second,a1,a1,0,0,true,\n2,1,first,b2,b2,0,0,true,\n"
    );
}

#[test]
fn a_position_has_one_score_and_a_proof_settles_the_move_before_it() {
    let game = include_str!("../cases/review-20-empties.txt");
    let text = review("othello", game, "--depth 2").text();
    let row = text.lines().find(|line| line.starts_with("1 ")).unwrap();
    assert!(row.contains("+38  exact") && text.contains("Now, for Black: +38 (exact)"), "{text}");

    let text = review("othello", "f5d6c3", "--depth 3").text();
    let last = text.lines().find(|line| line.starts_with("3 ")).unwrap().split_whitespace();
    let score = last.clone().find(|word| word.starts_with(['+', '-'])).unwrap();
    assert!(text.contains(&format!("Now, for Black: {score} (estimated)")), "{text}");
}
