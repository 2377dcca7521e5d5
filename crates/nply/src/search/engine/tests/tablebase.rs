//! Tablebases, and the solver with and without them, against value iteration on graphs with cycles.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Maze, Setup, assert_true_if_proven, replay, setups};
use crate::rules::values::seen_from;
use crate::tablebase::{Builder, Tablebase};
use crate::{Analysis, Game, Outcome, Query, Side, Tuning, Value};

/// The hooks that make a maze number its rooms: densely, and with most numbers unused.
const INDEXES: [u8; 3] = [0, 64, 128];

fn truth<const MARGIN: bool, const CYCLES: bool, const LEARNS: bool>(maze: &Maze<MARGIN, CYCLES, 0, LEARNS>) -> Value {
    maze.truth().unwrap_or(Value::ZERO)
}

pub(super) fn reachable<G: Game>(start: &G) -> HashSet<G> {
    let (mut found, mut waiting) = (HashSet::from([start.clone()]), vec![start.clone()]);
    while let Some(position) = waiting.pop() {
        waiting.extend(position.moves().map(|mv| position.play(mv)).filter(|child| found.insert(child.clone())));
    }
    found
}

fn table<G: Game>(start: &G, setup: Setup) -> Tablebase<G> {
    Builder::new().threads(setup.threads).build(start).unwrap()
}

/// A game and its mirror image, which some moves cross over to.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Mirrored<G>(G, bool);

impl<G: Game<Move = usize>> Game for Mirrored<G> {
    type Move = usize;

    const HAS_MARGIN: bool = G::HAS_MARGIN;
    const SYMMETRIES: usize = 2;
    const TUNING: Tuning = G::TUNING;

    fn turn(&self) -> Side {
        self.0.turn()
    }

    fn moves(&self) -> impl Iterator<Item = usize> {
        self.0.moves()
    }

    fn play(&self, mv: usize) -> Self {
        Mirrored(self.0.play(mv), self.1 != (mv == 1))
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    fn symmetric(&self, index: usize) -> Self {
        Mirrored(self.0.clone(), self.1 != (index == 1))
    }
}

fn the_table_is_true<const MARGIN: bool, const CYCLES: bool>(setup: Setup, index: u8) {
    let maze = Maze::<MARGIN, CYCLES>::sized(setup.seed, index, 2..60);
    let (plain, mirrored, inside) =
        (table(&maze, setup), table(&Mirrored(maze.clone(), false), setup), reachable(&maze));
    for room in maze.everywhere() {
        let expected = inside.contains(&room).then(|| truth(&room));
        assert_eq!(plain.probe(&room).unwrap().map(|score| score.value()), expected);
        assert_eq!(mirrored.probe(&Mirrored(room, true)).unwrap().map(|score| score.value()), expected);
    }
    let count = |sign| inside.iter().filter(|room| truth(room).0.signum() == sign).count() as u64;
    let summary = plain.summary();
    assert_eq!([summary.wins, summary.draws, summary.losses], [1, 0, -1].map(count));
    assert_eq!((summary.positions, summary), (inside.len() as u64, mirrored.summary()));
    assert!(MARGIN || summary.longest == inside.iter().filter_map(|room| truth(room).plies()).max().unwrap_or(0));
}

/// Every move keeps the value, and the line ends with the game or at its first repetition.
fn assert_best_play<const MARGIN: bool, const LEARNS: bool>(start: &Maze<MARGIN, true, 0, LEARNS>, line: &[usize]) {
    let mut positions = vec![start.clone()];
    for (ply, &mv) in line.iter().enumerate() {
        let (before, after) = (&positions[ply], positions[ply].play(mv));
        assert_eq!(seen_from(before, &after, truth(&after)).delayed(1), truth(before), "{line:?}");
        assert!(truth(start) != Value::ZERO || !positions[..ply].contains(before), "{line:?}");
        positions.push(after);
    }
    let (end, earlier) = positions.split_last().unwrap();
    match end.outcome() {
        Some(_) => assert_eq!(replay(start, line), truth(start)),
        None => assert!(truth(start) == Value::ZERO && earlier.contains(end), "{line:?}"),
    }
}

fn assert_solved<const MARGIN: bool, const LEARNS: bool>(
    maze: &Maze<MARGIN, true, 0, LEARNS>,
    found: &Analysis<Maze<MARGIN, true, 0, LEARNS>>,
) {
    assert!(found.score.is_proven(), "{found:?} is not {}", truth(maze));
    assert_true_if_proven(maze, found);
    assert_best_play(maze, &found.line);
    for scored in &found.moves {
        let after = maze.play(scored.mv);
        assert!(scored.score.is_proven());
        assert_eq!(scored.score.value(), seen_from(maze, &after, truth(&after)).delayed(1));
    }
}

fn the_solver_proves_everything<const MARGIN: bool, const LEARNS: bool>(setup: Setup, index: u8) {
    let setup = Setup { memory: 1 << 20, ..setup };
    let maze = Maze::<MARGIN, true, 0, LEARNS>::new(setup.seed, setup.hooks | index);
    let rooms: Vec<_> = maze.everywhere().collect();
    let partial = table(&rooms[rooms.len() * 2 / 3], setup);
    let engines = [setup.engine(), setup.engine().tablebase(table(&maze, setup)), setup.engine().tablebase(partial)];
    for mut engine in engines {
        for room in [&rooms[1], &maze] {
            assert_true_if_proven(room, &engine.search(room, &setup.query().nodes(setup.seed % 300)).unwrap());
            assert_true_if_proven(room, &engine.search(room, &setup.query().depth(3)).unwrap());
            assert_solved(room, &engine.solve(room, &setup.query()).unwrap());
            let verdict = engine.solve(room, &setup.query().outcome_only(true)).unwrap().score;
            assert!(verdict.verdict().is_some() && verdict.value().0.signum() == truth(room).0.signum());
        }
    }
}

/// In a maze that retrograde analysis refuses, draws are left to the safety games.
fn the_safety_games_prove_every_verdict<const MARGIN: bool, const LEARNS: bool>(setup: Setup) {
    let maze = Maze::<MARGIN, true, 0, LEARNS>::new(setup.seed, setup.hooks).with_a_poor_hash();
    let mut engine = Setup { memory: 1 << 20, ..setup }.engine();
    let found = engine.solve(&maze, &setup.query().outcome_only(true)).unwrap();
    assert!(found.score.verdict().is_some() && found.score.value().0.signum() == truth(&maze).0.signum(), "{found:?}");
    let after = found.best().map(|mv| maze.play(mv));
    assert!(after.is_none_or(|it| seen_from(&maze, &it, truth(&it)).0.signum() == truth(&maze).0.signum()));
    if truth(&maze) == Value::ZERO {
        assert_best_play(&maze, &engine.solve(&maze, &Query::new()).unwrap().line);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: super::CASES / 2, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_table_holds_what_value_iteration_finds(setup in setups(), index in prop::sample::select(&INDEXES[..])) {
        the_table_is_true::<false, false>(setup, index);
        the_table_is_true::<false, true>(setup, index);
        the_table_is_true::<true, false>(setup, index);
        the_table_is_true::<true, true>(setup, index);
    }

    #[test]
    fn cycles_are_solved_with_and_without_a_table(setup in setups(), index in prop::sample::select(&INDEXES[..])) {
        the_solver_proves_everything::<false, false>(setup, index);
        the_solver_proves_everything::<true, false>(setup, index);
        the_solver_proves_everything::<false, true>(setup.bare(), index);
    }

    #[test]
    fn the_learning_solver_agrees_with_the_table_of_a_symmetric_game(setup in setups()) {
        let start = Mirrored(Maze::<false, false, 0, true>::sized(setup.seed, 0, 40..80), false);
        let (expected, mut engine) = (table(&start, setup), setup.bare().engine());
        for position in [start.clone()].into_iter().chain(start.moves().map(|mv| start.play(mv))) {
            let found = engine.solve(&position, &setup.query()).unwrap();
            prop_assert_eq!(Some(found.score), expected.probe(&position).unwrap());
            prop_assert_eq!(replay(&position, &found.line), found.score.value());
        }
    }

    #[test]
    fn draws_are_proven_without_listing_every_position(setup in setups()) {
        the_safety_games_prove_every_verdict::<false, false>(setup);
        the_safety_games_prove_every_verdict::<true, false>(setup);
        the_safety_games_prove_every_verdict::<false, true>(setup.bare());
    }

    #[test]
    fn a_solve_that_runs_short_claims_nothing_false(setup in setups(), memory in 0..20_000usize) {
        let (maze, scored) = (Maze::<false, true>::new(setup.seed, setup.hooks), Maze::<true, true>::new(setup.seed, 0));
        let (setup, query) = (Setup { memory, ..setup }, setup.query().nodes(setup.seed % 3000));
        assert_true_if_proven(&maze, &setup.engine().solve(&maze, &query).unwrap());
        assert_true_if_proven(&scored, &setup.engine().solve(&scored, &query).unwrap());
    }

    #[test]
    fn a_table_ends_the_search_of_a_game_that_must_end(setup in setups()) {
        let maze = Maze::<true, false>::sized(setup.seed, setup.hooks, 20..60);
        let partial = table(&maze.everywhere().nth(8).unwrap(), setup);
        let found = setup.engine().tablebase(partial).solve(&maze, &setup.query()).unwrap();
        assert_true_if_proven(&maze, &found);
        assert!(found.score.is_proven() && replay(&maze, &found.line) == truth(&maze));
    }
}
