//! MCTS and PUCT on several threads.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;

use nply::players::Mcts;
use nply::{Analysis, Evaluator, History, Query, Stop, Value};

use crate::games::{Map, Maze};
use crate::mcts::assert_all_sound;
use crate::puct::misleading;

/// The threads keep step under a limit on playouts, and run freely under none.
fn queries() -> [Query; 2] {
    [Query::new().nodes(1_000_000), Query::new().stop(Stop::new())]
}

fn proves_the_truth<const MARGIN: bool>() {
    for (id, query) in (0..24).zip(queries().iter().cycle()) {
        let (game, query) = (History::new(Maze::<MARGIN>::wide(id)), query.clone().all_moves(id % 4 < 2));
        let check = |found: &Analysis<_>| assert_all_sound(game.position(), found);
        let [mcts, uct] = [Mcts::new(), Mcts::uct()].map(|it| it.seed(id).threads(3));
        let puct = mcts.clone().evaluator(misleading());
        for found in [mcts, uct].map(|it| it.search_game(&game, &query, check)) {
            assert!(found.unwrap().score.is_proven(), "maze {id}");
        }
        assert!(puct.search_game(&game, &query, check).unwrap().score.is_proven(), "maze {id}");
    }
}

#[test]
fn their_proofs_are_right_and_in_the_end_complete() {
    proves_the_truth::<true>();
    proves_the_truth::<false>();
}

#[test]
fn a_limit_on_playouts_is_kept_exactly_and_repeats() {
    let query = Query::new().nodes(30_001).depth(2).all_moves(true);
    let (maze, mcts) = (Maze::<true>::wide(1), Mcts::new().threads(3));
    let puct = mcts.clone().evaluator(misleading());
    let searches = || {
        [mcts.search(&maze, &query), puct.search(&maze, &query)].map(|found| {
            let Analysis { playouts, moves, .. } = found.unwrap();
            assert_eq!(playouts, 30_001);
            format!("{moves:?}")
        })
    };
    assert_eq!(searches(), searches());
}

#[test]
fn no_score_shows_a_virtual_loss() {
    // Every position is judged even, and the depth allows no proof.
    let game = Map::after(&["aBC", "Bd", "Cd", "d1"], "");
    let mut reports = 0;
    let check = |found: &Analysis<Map>| {
        assert_eq!(found.score.value(), Value::ZERO);
        reports += 1;
    };
    let puct = Mcts::new().threads(2).evaluator(Evaluator::from_fn(|_| Value::ZERO));
    puct.search_game(&game, &Query::new().nodes(20_000).depth(1), check).unwrap();
    assert!(reports > 3);
}

#[test]
fn a_panic_on_a_helper_ends_the_search_and_reaches_the_caller() {
    let caller = thread::current().id();
    let evaluator = Evaluator::from_fn(move |_: &Maze<true>| {
        assert_eq!(thread::current().id(), caller, "on a helper");
        Value::ZERO
    });
    let puct = Mcts::new().threads(2).evaluator(evaluator);
    let query = Query::new().nodes(u64::MAX).depth(1);
    let panic = catch_unwind(AssertUnwindSafe(|| puct.search(&Maze::wide(1), &query))).unwrap_err();
    assert!(panic.downcast_ref::<String>().unwrap().contains("on a helper"));
}
