//! Searching a game with its history, against value iteration and against the rule itself.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::seq::IteratorRandom;

use super::{Maze, Setup, setups};
use crate::platform::random;
use crate::rules::history::is_threefold;
use crate::rules::repetition::Repetitions;
use crate::rules::values::seen_from;
use crate::tablebase::Builder;
use crate::{Analysis, Game, History, Selectivity, Value};

type Past<const MARGIN: bool, const LEARNS: bool> = History<Maze<MARGIN, true, 0, LEARNS>>;

/// A random walk that stays clear of the game's ends, and so comes back to where it has been.
fn wander<const MARGIN: bool, const LEARNS: bool>(setup: Setup) -> Past<MARGIN, LEARNS> {
    let (mut history, mut random) =
        (History::new(Maze::sized(setup.seed, setup.hooks, 4..14)), random::seeded(setup.seed));
    while history.moves().len() < (setup.seed % 16) as usize && !history.is_threefold() {
        let position = history.position();
        let Some(mv) = position.moves().filter(|&mv| position.play(mv).outcome().is_none()).choose(&mut random) else {
            break;
        };
        history.play(mv).unwrap();
    }
    history
}

fn truth<const MARGIN: bool, const LEARNS: bool>(history: &Past<MARGIN, LEARNS>) -> Value {
    if let Some(outcome) = history.outcome() {
        return outcome.value(history.position().turn(), 0);
    }
    let past = history.positions();
    history.position().truth_with_draws_at(&Vec::from_iter(past.iter().filter(|&seen| is_threefold(past, seen))))
}

fn truth_of_move<const MARGIN: bool, const LEARNS: bool>(history: &Past<MARGIN, LEARNS>, mv: usize) -> Value {
    let mut after = history.clone();
    after.play(mv).unwrap();
    seen_from(history.position(), after.position(), truth(&after)).delayed(1)
}

fn proofs_mind_the_past<const MARGIN: bool, const LEARNS: bool>(setup: Setup) {
    let history = wander::<MARGIN, LEARNS>(setup);
    let truth = truth(&history);
    let assert_true = |found: &Analysis<_>| {
        assert_eq!(found.best().is_none(), history.outcome().is_some());
        assert!(setup.all_moves || found.moves.is_empty());
        if found.score.is_proven() {
            let kept = found.best().map_or(truth, |mv| truth_of_move(&history, mv));
            assert_eq!([found.score.value(), kept], [truth; 2], "{found:?}");
        }
        for scored in found.moves.iter().filter(|scored| scored.score.is_proven()) {
            assert_eq!(scored.score.value(), truth_of_move(&history, scored.mv), "{found:?}");
        }
    };
    let (mut engine, query) =
        (Setup { memory: 1 << 20, ..setup }.engine(), setup.query().depth(if MARGIN { 8 } else { 30 }));
    // What is proven without the past must not leak through the table, nor the other way.
    let plain = engine.solve(history.position(), &query).unwrap().score;
    for selectivity in [Selectivity::Textbook, Selectivity::FullWidth, Selectivity::Selective] {
        let query = setup.query().depth(6).selectivity(selectivity);
        assert_true(&engine.search_game(&history, &query, assert_true).unwrap());
    }
    let solved = engine.solve_game(&history, &query, assert_true).unwrap();
    assert_true(&solved);
    assert!(MARGIN || solved.score.is_proven() || truth == Value::ZERO, "{solved:?} is not {truth}");
    let again = engine.solve(history.position(), &query).unwrap().score;
    assert!(!(plain.is_proven() && again.is_proven()) || plain == again);

    let table = Builder::new().build(history.start()).unwrap();
    for mut engine in [engine, Setup { memory: 1 << 20, ..setup }.engine().tablebase(table)] {
        assert_true(&engine.search_game(&history, &setup.query().nodes(100), assert_true).unwrap());
        let solved = engine.solve_game(&history, &setup.query().nodes(20_000), assert_true).unwrap();
        assert_true(&solved);
        assert!(solved.score.is_proven() || truth != Value::ZERO, "{solved:?} is not a draw");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: super::CASES, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn what_is_proven_is_true_after_any_past(setup in setups()) {
        proofs_mind_the_past::<false, false>(setup);
        proofs_mind_the_past::<true, false>(setup);
        proofs_mind_the_past::<false, true>(setup.bare());
    }

    #[test]
    fn the_set_of_repetitions_follows_the_rule(setup in setups()) {
        let history = wander::<false, false>(setup);
        let repetitions = Repetitions::after(&history);
        for room in history.position().everywhere() {
            let draws = repetitions.as_ref().is_some_and(|repetitions| repetitions.draws(&room));
            prop_assert_eq!(draws, is_threefold(history.positions(), &room));
        }
    }
}
