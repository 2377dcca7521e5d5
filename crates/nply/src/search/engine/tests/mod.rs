//! The engine against the textbook searches, and those against each other, on random games.

mod guesses;
mod limits;
mod lines;
mod maze;
mod no_progress;
mod quiescence;
mod repetition;
mod tablebase;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::node_result::Trust;
use super::table::entry::Entry;
pub(super) use super::tests::maze::Maze;
use crate::platform::hash::{hash_of, mix};
use crate::players::Mcts;
use crate::rules::values::{final_value, seen_from};
use crate::search::error_table::ErrorTable;
use crate::{Analysis, Engine, Evaluator, Game, Query, Textbook, Tuning, Value, alphabeta, minimax, negamax};

/// An unoptimised build tries fewer games. CI runs both.
const CASES: u32 = if cfg!(debug_assertions) { 300 } else { 1200 };

/// A schedule under which even a tiny game pauses its proofs, shares its passes among threads, and has every kind of node.
const fn restless(mut tuning: Tuning) -> Tuning {
    let schedule = &mut tuning.schedule;
    (schedule.first_estimate, schedule.small_estimate) = (schedule.first_estimate / 500, 0);
    (schedule.later_estimate, schedule.proof_share, schedule.solo_nodes) = (10, 1, 20);
    (schedule.symmetry_nodes, schedule.forcing_nodes) = (1, 1);
    tuning.near_plies(5).etc_plies(9)
}

/// What `line` is worth to the side to move in `start`: by the outcome, or the evaluation where it stops.
fn replay<G: Game>(start: &G, line: &[G::Move]) -> Value {
    let end = line.iter().fold(start.clone(), |position, &mv| {
        assert!(position.moves().any(|legal| legal == mv));
        position.play(mv)
    });
    seen_from(start, &end, final_value(&end, line.len() as u32).unwrap_or_else(|| G::evaluator().evaluate(&end)))
}

/// A proven score must be the true value, and its move must keep that value.
fn assert_true_if_proven<const MARGIN: bool, const CYCLES: bool, const LEARNS: bool>(
    maze: &Maze<MARGIN, CYCLES, 0, LEARNS>,
    found: &Analysis<Maze<MARGIN, CYCLES, 0, LEARNS>>,
) {
    let truth = |maze: &Maze<MARGIN, CYCLES, 0, LEARNS>| maze.truth().unwrap_or(Value::ZERO);
    if found.score.is_proven() {
        let kept = found.best().map(|mv| maze.play(mv)).map(|after| seen_from(maze, &after, truth(&after)).delayed(1));
        assert_eq!([found.score.value(), kept.unwrap_or(truth(maze))], [truth(maze); 2], "{found:?}");
    }
}

#[derive(Clone, Copy, Debug)]
struct Setup {
    seed: u64,
    hooks: u8,
    threads: usize,
    memory: usize,
    all_moves: bool,
    /// The error that the evaluation claims. The evaluation is noise, so many guesses are wrong.
    deviation: Option<f32>,
    has_evaluation: bool,
}

fn setups() -> impl Strategy<Value = Setup> {
    let threads = prop::sample::select(&[1, 1, 1, 2, 8][..]);
    let memory = prop::sample::select(&[0, 512, 1 << 20][..]);
    let deviation = prop::sample::select(&[None, None, Some(10.0), Some(300.0)][..]);
    (any::<u64>(), 0..64u8, threads, memory, any::<bool>(), deviation).prop_map(
        |(seed, hooks, threads, memory, all_moves, deviation)| Setup {
            seed,
            hooks,
            threads,
            memory,
            all_moves,
            deviation,
            has_evaluation: true,
        },
    )
}

impl Setup {
    fn engine<G: Game>(self) -> Engine<G> {
        let evaluator = G::evaluator()
            .with_errors(self.deviation.map(|deviation| ErrorTable::new(|_| 0, vec![deviation], &|_, _| 1.0)));
        let prior = |position: &G, mv| (mix(hash_of(&(position, mv))) % 100).pow(3) as f32;
        let evaluator = if self.seed % 5 == 1 { evaluator.priors(prior) } else { evaluator };
        let evaluator = if self.has_evaluation { evaluator } else { Evaluator::none() };
        let engine = Engine::new().evaluator(evaluator).threads(self.threads).memory(self.memory);
        if self.seed.is_multiple_of(2) { engine.seed(self.seed) } else { engine }
    }

    /// With no evaluation two times in three.
    fn bare(self) -> Setup {
        Setup { has_evaluation: self.seed.is_multiple_of(3), ..self }
    }

    fn query(self) -> Query {
        Query::new().all_moves(self.all_moves)
    }
}

fn searches_agree<const MARGIN: bool, const CYCLES: bool>(setup: Setup, depths: [u32; 2]) {
    let maze = Maze::<MARGIN, CYCLES>::new(setup.seed, setup.hooks);
    let mut engine = setup.engine();
    // A table warmed by searches that see further must not change a textbook value.
    engine.search(&maze, &Query::new().nodes(200)).unwrap();
    for depth in depths {
        let query = setup.query().depth(depth);
        let expected = Textbook::minimax().search(&maze, &query).unwrap();
        let found = engine.search(&maze, &query).unwrap();
        for analysis in [&found, &negamax(&maze, depth).unwrap(), &alphabeta(&maze, depth).unwrap(), &expected] {
            assert_eq!(analysis.score.value(), expected.score.value());
            assert_true_if_proven(&maze, analysis);
            assert_eq!(replay(&maze, &analysis.line), expected.score.value());
        }
        let by_move = |analysis: &Analysis<_>| {
            let mut values: Vec<(usize, Value)> =
                analysis.moves.iter().map(|one| (one.mv, one.score.value())).collect();
            values.sort();
            values
        };
        assert_eq!(by_move(&found), by_move(&expected));
    }
}

fn proofs_are_true<const MARGIN: bool, const CYCLES: bool, const LEARNS: bool>(setup: Setup) {
    // With no table to speak of, a search round cycles is exponential in its depth.
    let setup = Setup { memory: if CYCLES { 1 << 20 } else { setup.memory }, ..setup };
    let mut engine = setup.engine();
    let query = if CYCLES { setup.query().depth(40) } else { setup.query() };
    let mut maze = Maze::<MARGIN, CYCLES, 0, LEARNS>::new(setup.seed, setup.hooks);
    for _ in 0..3 {
        let timed = engine.search(&maze, &setup.query().nodes(setup.seed % 300)).unwrap();
        let outcome = engine.solve(&maze, &query.clone().outcome_only(true)).unwrap();
        let exact = engine.solve(&maze, &query).unwrap();
        let truth = maze.truth().unwrap_or(Value::ZERO);
        assert_true_if_proven(&maze, &timed);
        assert_true_if_proven(&maze, &engine.solve(&maze, &setup.query().depth(setup.seed as u32 % 7)).unwrap());
        assert_true_if_proven(&maze, &exact);
        assert!(exact.score.is_proven() || maze.truth().is_none(), "{exact:?} is not {truth}");
        if exact.score.is_proven() {
            assert!(maze.truth().is_none() || replay(&maze, &exact.line) == truth, "{exact:?}");
        }
        if maze.truth().is_some() {
            assert_eq!((outcome.score.verdict(), outcome.score.margin()), (exact.score.verdict(), None));
            assert!(CYCLES || replay(&maze, &outcome.line).cmp(&Value::ZERO) == truth.cmp(&Value::ZERO));
        }
        for scored in &exact.moves {
            let after = maze.play(scored.mv);
            let truth = after.truth().map(|truth| seen_from(&maze, &after, truth).delayed(1));
            assert_eq!(
                scored.score.is_proven().then_some(scored.score.value()).filter(|&v| !CYCLES || v != Value::ZERO),
                truth
            );
        }
        let Some(mv) = timed.best() else { break };
        maze = maze.play(mv);
    }
}

/// Searches deep enough for every kind of guess, and checks every proof that is left in the table.
fn guesses_spoil_no_proof<const MARGIN: bool>(setup: Setup) {
    let maze = Maze::<MARGIN, false>::sized(setup.seed, setup.hooks, 50..80);
    let mut engine = Setup { memory: 1 << 20, threads: 1, ..setup }.engine();
    assert_true_if_proven(&maze, &engine.search(&maze, &setup.query().nodes(3000)).unwrap());
    for room in maze.everywhere() {
        let entry = engine.table.as_ref().unwrap().probe(mix(room.key()));
        if let Some(Entry { bounds, trust: Trust::PROVEN, .. }) = entry {
            assert!((bounds.lower..=bounds.upper).contains(&room.truth().unwrap()));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: CASES, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn every_search_gives_the_minimax_value(setup in setups(), depths in [1..7u32, 1..7u32]) {
        searches_agree::<true, false>(setup, depths);
        searches_agree::<false, false>(setup, depths);
        searches_agree::<false, true>(setup, depths);
    }

    #[test]
    fn what_is_proven_is_true_with_any_hooks_table_and_threads(setup in setups()) {
        proofs_are_true::<true, false, false>(setup);
        proofs_are_true::<false, false, false>(setup);
        proofs_are_true::<false, true, false>(setup);
        proofs_are_true::<false, false, true>(setup.bare());
        proofs_are_true::<false, true, true>(setup.bare());
    }

    #[test]
    fn a_guess_never_passes_for_a_proof(setup in setups(), deviation in 10.0..1000.0f32) {
        guesses_spoil_no_proof::<true>(Setup { deviation: Some(deviation), ..setup });
        guesses_spoil_no_proof::<false>(Setup { deviation: Some(deviation), ..setup });
    }

    #[test]
    fn no_score_lies_beyond_the_widest_margin(setup in setups()) {
        let maze = Maze::<true, false>::sized(setup.seed, setup.hooks, 20..60);
        let assert_within = |found: &Analysis<_>| {
            let mut scores = found.moves.iter().map(|one| one.score).chain([found.score]);
            assert!(scores.all(|score| score.value().to_f64().abs() <= 6.0), "{found:?}");
        };
        let (query, shallow) = (setup.query().nodes(setup.seed % 500), setup.query().depth(setup.seed as u32 % 4));
        assert_within(&setup.engine().search_with(&maze, &query, assert_within).unwrap());
        assert_within(&setup.engine().solve_with(&maze, &query, assert_within).unwrap());
        assert_within(&setup.engine().search_with(&maze, &shallow, assert_within).unwrap());
        assert_within(&Textbook::alphabeta().search(&maze, &shallow).unwrap());
        assert_within(&Mcts::new().search(&maze, &query).unwrap());
    }

    #[test]
    fn minimax_and_negamax_visit_every_node_and_alphabeta_no_more(seed: u64) {
        let maze = Maze::<true, false>::new(seed, 0);
        let nodes = [minimax, negamax, alphabeta].map(|search| search(&maze, 5).unwrap().nodes);
        prop_assert!(nodes[0] == nodes[1] && nodes[2] <= nodes[1]);
    }
}
