//! Quiescence against a plain recursion, and the cost of an outcome that needs the moves.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{CASES, Maze, Setup, assert_true_if_proven, setups};
use crate::rules::values::{final_value, seen_from};
use crate::{Engine, Evaluator, Game, Outcome, Query, Side, Value};

/// Negamax with quiescence, and with no window and no table.
fn plainly<G: Game>(position: &G, depth: u32, ply: u32) -> Value {
    let takes_all = depth > 0 || position.is_forced();
    let moves: Vec<_> = if takes_all { position.moves().collect() } else { position.noisy_moves().collect() };
    let stand_pat = (moves.len() < position.moves().count()).then(|| G::evaluator().evaluate(position));
    let worth = |child: G| seen_from(position, &child, plainly(&child, depth.saturating_sub(1), ply + 1));
    let best = moves.into_iter().map(|mv| worth(position.play(mv))).chain(stand_pat).max();
    best.or(final_value(position, ply)).unwrap()
}

fn agrees<const MARGIN: bool>(setup: Setup, depth: u32) {
    let (maze, mut engine) = (Maze::<MARGIN, false>::new(setup.seed, setup.hooks | 32), setup.engine());
    engine.search(&maze, &setup.query().depth(depth)).unwrap();
    let found = engine.search(&maze, &setup.query().depth(depth).quiescence(true)).unwrap();
    assert_eq!(found.score.value(), plainly(&maze, depth, 0));
    assert_true_if_proven(&maze, &found);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: CASES, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_window_and_the_table_change_no_value(setup in setups(), depth in 1..6u32) {
        agrees::<true>(setup, depth);
        agrees::<false>(setup, depth);
    }
}

static GENERATED: AtomicU64 = AtomicU64::new(0);

/// Nim, which counts how often its moves are generated.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Counted(u32, Side);

impl Game for Counted {
    type Move = u32;

    const OUTCOME_NEEDS_MOVES: bool = true;

    fn turn(&self) -> Side {
        self.1
    }

    fn moves(&self) -> impl Iterator<Item = u32> {
        GENERATED.fetch_add(1, Relaxed);
        1..=self.0.min(7)
    }

    fn play(&self, take: u32) -> Counted {
        Counted(self.0 - take, !self.1)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.moves().next().is_none().then_some(Outcome::win(!self.1))
    }
}

#[test]
fn an_outcome_that_needs_the_moves_has_them_generated_at_most_once_a_node() {
    let start = Counted(150, Side::First);
    let searched = Engine::new().search(&start, &Query::new().depth(12)).unwrap();
    assert!(GENERATED.swap(0, Relaxed) < searched.nodes);
    // A timed search generates none at its leaves.
    let evaluator = Evaluator::from_fn(|nim: &Counted| Value::hundredths((nim.0 * nim.0 % 97) as i32));
    let timed = Engine::new().evaluator(evaluator).search(&Counted(9000, Side::First), &Query::new().nodes(20_000));
    assert!(GENERATED.swap(0, Relaxed) < timed.unwrap().nodes / 2);
    let solved = Engine::new().solve(&start, &Query::new()).unwrap();
    let generated = GENERATED.swap(0, Relaxed);
    // Following the line to its end looks at each of its positions again.
    assert!(generated < solved.nodes + 4 * solved.line.len() as u64, "{generated} times for {} nodes", solved.nodes);
    assert_eq!(solved.score.to_string(), "win in 37");
}
