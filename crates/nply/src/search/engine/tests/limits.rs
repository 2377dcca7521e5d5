//! Limits, seeds, depth and panics, on a pile of stones.

use std::panic::catch_unwind;
use std::time::Duration;

use crate::{Engine, Error, Game, Outcome, Query, Side, Stop, Textbook, Tuning};

/// Take one to three stones; who takes the last wins. Taking from the `trap` pile panics.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Pile {
    stones: u32,
    turn: Side,
    trap: u32,
}

fn pile(stones: u32) -> Pile {
    Pile { stones, turn: Side::First, trap: 0 }
}

impl Game for Pile {
    type Move = u32;

    const TUNING: Tuning = super::restless(Tuning::SUDDEN_DEATH);

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self) -> impl Iterator<Item = u32> {
        1..=self.stones.min(3)
    }

    fn play(&self, take: u32) -> Pile {
        assert!(self.stones != self.trap, "the trap");
        Pile { stones: self.stones - take, turn: !self.turn, ..*self }
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.stones == 0).then_some(Outcome::win(!self.turn))
    }

    fn key(&self) -> u64 {
        self.stones.into()
    }
}

#[test]
fn an_empty_budget_still_gives_a_legal_move_and_proves_nothing() {
    let stopped = Stop::new();
    stopped.stop();
    let queries = [Query::new().time(Duration::ZERO), Query::new().nodes(0), Query::new().stop(stopped)];
    for query in queries.iter().flat_map(|query| [query.clone(), query.clone().all_moves(true)]) {
        let mut engine = Engine::new().threads(2);
        let textbook = Textbook::alphabeta().search(&pile(50), &query);
        for analysis in
            [engine.search(&pile(50), &query), engine.solve(&pile(50), &query), textbook].map(Result::unwrap)
        {
            assert!(matches!(analysis.best(), Some(1..=3)) && analysis.score.verdict().is_none(), "{analysis:?}");
        }
    }
    assert_eq!(Engine::new().search(&pile(50), &Query::new().depth(0)).unwrap().best(), Some(1));
    assert_eq!(Engine::new().search(&pile(0), &Query::new()).unwrap().best(), None);
}

#[test]
fn a_handle_stops_the_search_and_each_depth_is_reported() {
    let (stop, mut depths) = (Stop::new(), Vec::new());
    let on_depth = |analysis: &crate::Analysis<Pile>| {
        depths.push(analysis.depth);
        if analysis.depth == 5 {
            stop.stop();
        }
    };
    let analysis = Engine::new().search_with(&pile(900), &Query::new().stop(stop.clone()), on_depth).unwrap();
    assert_eq!((depths, analysis.depth), (vec![1, 2, 3, 4, 5], 5));
}

#[test]
fn a_search_that_needs_a_large_stack_starts_no_thread_for_it() {
    let (caller, mut threads) = (std::thread::current().id(), Vec::new());
    let query = Query::new().time(Duration::from_secs(3600));
    Engine::new().search_with(&pile(9), &query, |_| threads.push(std::thread::current().id())).unwrap();
    assert_eq!(threads, [caller; 5]);
}

#[test]
fn a_node_limit_is_met_exactly_on_one_thread() {
    assert_eq!(Engine::new().search(&pile(900), &Query::new().nodes(5000)).unwrap().nodes, 5000);
}

#[test]
fn a_solve_looks_no_further_than_its_depth() {
    // From 30 stones the win takes 15 plies.
    for query in [Query::new(), Query::new().all_moves(true), Query::new().outcome_only(true)] {
        let solve = |depth| Engine::new().solve(&pile(30), &query.clone().depth(depth)).unwrap();
        for depth in [0, 1, 4, 7] {
            let found = solve(depth);
            assert_eq!((found.score.verdict(), found.depth), (None, depth));
            assert!(found.best().is_some());
        }
        assert_eq!((solve(16).score.verdict(), solve(16).best()), (Some(crate::Verdict::Win), Some(2)));
    }
}

#[test]
fn a_win_301_plies_away_keeps_its_distance() {
    for threads in [1, 2] {
        let analysis = Engine::new().threads(threads).solve(&pile(602), &Query::new()).unwrap();
        assert_eq!((analysis.score.to_string().as_str(), analysis.line.len()), ("win in 301", 301));
    }
    assert_eq!(Engine::new().search(&pile(602), &Query::new().nodes(1 << 30)).unwrap().score.plies(), Some(301));
}

#[test]
fn a_game_too_deep_is_an_error() {
    assert!(matches!(Engine::new().threads(2).solve(&pile(1_000_000), &Query::new()), Err(Error::TooDeep)));
    assert!(matches!(crate::alphabeta(&pile(1_000_000), u32::MAX), Err(Error::TooDeep)));
}

#[test]
fn a_panic_in_the_game_reaches_the_caller() {
    for threads in [1, 8] {
        let solve = || Engine::new().threads(threads).solve(&Pile { trap: 4, ..pile(400) }, &Query::new()).is_ok();
        assert_eq!(catch_unwind(solve).unwrap_err().downcast_ref(), Some(&"the trap"));
    }
}

#[test]
fn a_seed_picks_evenly_among_equal_moves() {
    // From 8 stones every move loses in 4 plies.
    let (lost, depth) = (pile(8), Query::new().depth(6));
    let searches: [&dyn Fn(u64) -> Result<crate::Analysis<Pile>, Error>; 3] = [
        &|seed| Textbook::alphabeta().seed(seed).search(&lost, &depth),
        &|seed| Engine::new().seed(seed).search(&lost, &depth),
        &|seed| Engine::new().seed(seed).solve(&lost, &Query::new()),
    ];
    for search in searches {
        let picks: Vec<_> = (0..600).map(|seed| search(seed).unwrap().best()).collect();
        for take in 1..=3 {
            assert!((160..240).contains(&picks.iter().filter(|&&pick| pick == Some(take)).count()));
        }
    }
}
