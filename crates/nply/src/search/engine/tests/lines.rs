//! The best few moves against all of them, and a search for the move only against the truth.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{CASES, Maze, Setup, assert_true_if_proven, replay, setups};
use crate::players::Mcts;
use crate::rules::values::seen_from;
use crate::{Analysis, Engine, Game, Query, Textbook, Value};

fn values<G: Game>(analysis: &Analysis<G>) -> Vec<Value> {
    analysis.moves.iter().map(|scored| scored.score.value()).collect()
}

fn assert_top_of<G: Game>(few: &Analysis<G>, all: &Analysis<G>, lines: usize) {
    assert_eq!(values(few), values(all)[..lines.min(all.moves.len())], "{few:?} of {all:?}");
    assert_eq!(few.score.value(), all.score.value());
    for scored in &few.moves {
        assert!(all.moves.iter().any(|it| it.mv == scored.mv && it.score.value() == scored.score.value()));
    }
}

fn lines_are_the_top_of_all<const MARGIN: bool, const CYCLES: bool>(setup: Setup, depth: u32, lines: usize) {
    let (maze, query) = (Maze::<MARGIN, CYCLES>::new(setup.seed, setup.hooks), Query::new().depth(depth));
    let all = setup.engine().search(&maze, &query.clone().all_moves(true)).unwrap();
    let few = setup.engine().search(&maze, &query.clone().lines(lines)).unwrap();
    assert_top_of(&few, &all, lines);
    assert_top_of(&Textbook::alphabeta().search(&maze, &query.lines(lines)).unwrap(), &all, lines);
    assert_true_if_proven(&maze, &few);
    few.moves.iter().for_each(|scored| assert_eq!(replay(&maze, &scored.line), scored.score.value()));
}

fn proven_lines_are_true<const MARGIN: bool>(setup: Setup, lines: usize) {
    let (maze, query) = (Maze::<MARGIN, false>::new(setup.seed, setup.hooks), Query::new().lines(lines));
    let all = setup.engine().solve(&maze, &Query::new().all_moves(true)).unwrap();
    for few in [setup.engine().solve(&maze, &query), setup.engine().search(&maze, &query)].map(Result::unwrap) {
        assert_top_of(&few, &all, lines);
        assert!(few.score.is_proven() && few.moves.iter().all(|scored| scored.score.is_proven()), "{few:?}");
    }
    assert_true_if_proven(&maze, &setup.engine().search(&maze, &query.nodes(setup.seed % 300)).unwrap());
}

/// Ending early may cost the shortest win, but never the result or a point of margin.
fn the_move_only_keeps_the_result<const MARGIN: bool>(setup: Setup) {
    let maze = Maze::<MARGIN, false>::new(setup.seed, setup.hooks);
    let query = Query::new().move_only(true).time(Duration::from_secs(3600));
    let result = |value: Value| if MARGIN { value.0 } else { value.0.signum() };
    let (mut searcher, mut solver) = (setup.engine(), setup.engine());
    for found in [searcher.search(&maze, &query), solver.solve(&maze, &query), Mcts::new().search(&maze, &query)] {
        let after = found.unwrap().best().map_or(maze.clone(), |mv| maze.play(mv));
        assert_eq!(result(seen_from(&maze, &after, after.truth().unwrap())), result(maze.truth().unwrap()));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: CASES, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_best_lines_at_a_depth_are_the_top_of_all_moves(setup in setups(), depth in 1..8u32, lines in 1..4usize) {
        lines_are_the_top_of_all::<true, false>(setup, depth, lines);
        lines_are_the_top_of_all::<false, false>(setup, depth, lines);
        lines_are_the_top_of_all::<false, true>(setup, depth, lines);
    }

    #[test]
    fn the_best_lines_are_proven_as_all_moves_are(setup in setups(), lines in 1..4usize) {
        proven_lines_are_true::<true>(setup, lines);
        proven_lines_are_true::<false>(setup, lines);
    }

    #[test]
    fn a_move_that_is_played_early_is_as_good(setup in setups()) {
        the_move_only_keeps_the_result::<true>(setup);
        the_move_only_keeps_the_result::<false>(setup);
    }
}

#[test]
fn one_line_costs_less_than_all_moves() {
    let nodes = |query: Query| -> u64 {
        let search = |seed| Engine::new().search(&Maze::<true, false>::sized(seed, 0, 50..80), &query).unwrap().nodes;
        (0..40).map(search).sum()
    };
    let (one, all) = (nodes(Query::new().depth(7).lines(1)), nodes(Query::new().depth(7).all_moves(true)));
    assert!(one < all * 9 / 10, "{one} against {all}");
}
