//! The speed hooks against plain search.

use nply::{Game, Value, alphabeta};
use nply_gobblers::Gobblers;

use crate::random_positions;

/// A plain search of this many plies sees everything that the hooks claim.
const DEPTH: u32 = 3;

fn assert_hooks_hold(position: &Gobblers) {
    let query = nply::Query::new().depth(DEPTH).all_moves(true);
    let plain = nply::Textbook::alphabeta().evaluator(nply::Evaluator::none()).search(position, &query).unwrap();
    let value = plain.score.value();
    let bounds = position.bounds(Value::ZERO);
    assert!(bounds.lower <= value && value <= bounds.upper, "{value} is not within {bounds:?} in {position:?}");
    for left_out in plain.moves.iter().filter(|scored| !position.candidate_moves().any(|mv| mv == scored.mv)) {
        let worth = left_out.score.value();
        assert!(worth < value && worth.plies().or(value.plies()).is_some(), "{left_out:?} in {position:?}");
    }
    assert_eq!(alphabeta(position, 1).unwrap().score.value() == Value::win_in(1), bounds.lower == Value::win_in(1));
}

#[test]
fn the_hooks_hold_in_random_positions() {
    random_positions(30).filter(|position| position.outcome().is_none()).for_each(|p| assert_hooks_hold(&p));
}

#[test]
fn it_passes_the_check() {
    nply::check::Check::new(Gobblers::new()).notation().drawing().games(10).run().unwrap();
}
