//! Searching a game in which a position has occurred twice.

use nply::{Analysis, Engine, Notation, Query, Verdict};
use nply_gobblers::Gobblers;

use crate::after;

const SHUFFLING: &str = "La1 Lc3 a1-b1 c3-b3 b1-a1 b3-c3 a1-b1 c3-b3 b1-a1";

#[test]
fn a_move_that_draws_at_once_is_a_proven_draw_in_every_report() {
    let game = after(SHUFFLING);
    let draw = game.position().parse_move("b3-c3").unwrap();
    let verdict = |found: &Analysis<Gobblers>| found.moves.iter().find(|one| one.mv == draw).unwrap().score.verdict();
    let assert_draws = |found: &Analysis<Gobblers>| assert_eq!(verdict(found), Some(Verdict::Draw));
    let (mut engine, query) = (Engine::new(), Query::new().all_moves(true).nodes(300_000));
    assert_eq!(verdict(&engine.solve(game.position(), &query).unwrap()), Some(Verdict::Loss));
    assert_draws(&engine.search_game(&game, &query, assert_draws).unwrap());
    assert_draws(&engine.solve_game(&game, &query, assert_draws).unwrap());
}

#[test]
fn a_side_that_can_draw_has_not_lost() {
    let assert_safe = |found: &Analysis<Gobblers>| {
        assert!(found.score.verdict() != Some(Verdict::Loss) && found.moves.is_empty(), "{found:?}");
    };
    assert_safe(&Engine::new().solve_game(&after(SHUFFLING), &Query::new().nodes(300_000), assert_safe).unwrap());
}

#[test]
fn a_game_drawn_by_repetition_is_over() {
    let found = Engine::new().search_game(&after(&format!("{SHUFFLING} b3-c3")), &Query::new(), |_| {}).unwrap();
    assert_eq!((found.best(), found.score.verdict(), found.score.is_proven()), (None, Some(Verdict::Draw), true));
}
