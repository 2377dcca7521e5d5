//! Every proof under a no-progress rule, against a plain search that counts the plies.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::seq::IteratorRandom;

use super::{Maze, Setup, setups};
use crate::platform::random;
use crate::players::{Hybrid, Mcts, Perfect};
use crate::rules::history::is_threefold;
use crate::rules::values::seen_from;
use crate::tablebase::{Builder, Tablebase};
use crate::tree;
use crate::{Analysis, Engine, Game, History, Player, Score, Selectivity, Textbook, Thinking, Value};

/// The true value at the end of `history`.
fn truth<G: Game>(history: &History<G>) -> Value {
    fn value<G: Game>(past: &[G], position: &G, counter: u32, known: &mut HashMap<(G, u32), Value>) -> Value {
        if let Some(&value) = known.get(&(position.clone(), counter)) {
            return value;
        }
        let through = |mv| {
            let (child, counter) = (position.play(mv), if position.is_progress(mv) { 0 } else { counter + 1 });
            let value = match child.outcome() {
                Some(outcome) => outcome.value(child.turn(), 0),
                None if Some(counter) == G::NO_PROGRESS_PLIES || is_threefold(past, &child) => Value::ZERO,
                None => value(past, &child, counter, known),
            };
            seen_from(position, &child, value).delayed(1)
        };
        let best = position.moves().map(through).max().unwrap();
        known.insert((position.clone(), counter), best);
        best
    }
    let (position, counter) = (history.position(), history.counter_at(history.moves().len()));
    match history.outcome() {
        Some(outcome) => outcome.value(position.turn(), 0),
        None => value(history.positions(), position, counter, &mut HashMap::new()),
    }
}

fn truth_of_move<G: Game>(history: &History<G>, mv: G::Move) -> Value {
    let mut after = history.clone();
    after.play(mv).unwrap();
    seen_from(history.position(), after.position(), truth(&after)).delayed(1)
}

/// A game that starts partway through the count, and has a few random moves.
fn game<const MARGIN: bool, const CYCLES: bool, const LIMIT: u32, const LEARNS: bool>(
    setup: Setup,
) -> History<Maze<MARGIN, CYCLES, LIMIT, LEARNS>> {
    let start = Maze::sized(setup.seed, setup.hooks, 8..36);
    let (mut history, mut random) =
        (History::with_counter(start, (setup.seed >> 8) as u32 % 3), random::seeded(setup.seed));
    while history.moves().len() < (setup.seed % 5) as usize && history.outcome().is_none() {
        let position = history.position();
        let Some(mv) = position.moves().filter(|&mv| position.play(mv).outcome().is_none()).choose(&mut random) else {
            break;
        };
        history.play(mv).unwrap();
    }
    history
}

fn agrees(score: Score, truth: Value) -> bool {
    if score.is_proven() { score.value() == truth } else { score.value().0.signum() == truth.0.signum() }
}

fn assert_true<G: Game>(history: &History<G>, found: &Analysis<G>) {
    let truth = truth(history);
    assert!(found.score.verdict().is_none() || agrees(found.score, truth), "{found:?} is not {truth}");
    for scored in found.moves.iter().filter(|scored| scored.score.verdict().is_some()) {
        assert!(agrees(scored.score, truth_of_move(history, scored.mv)), "{found:?}");
    }
}

/// Its best move keeps what it proves, too.
fn assert_sound<G: Game>(history: &History<G>, found: &Analysis<G>) {
    assert_true(history, found);
    assert_eq!(found.best().is_none(), history.outcome().is_some());
    if let (Some(_), Some(mv)) = (found.score.verdict(), found.best()) {
        assert!(agrees(found.score, truth_of_move(history, mv)), "the move of {found:?} gives it away");
    }
}

fn assert_solved<G: Game>(history: &History<G>, found: &Analysis<G>) {
    assert_sound(history, found);
    assert!(found.moves.iter().map(|it| it.score).chain([found.score]).all(Score::is_proven), "{found:?}");
    if found.score.value().plies().is_some() {
        let mut end = history.clone();
        for &mv in &found.line {
            assert!(!end.lacks_progress(), "{found:?} goes on past the rule");
            end.play(mv).unwrap();
        }
        assert_eq!(Some(found.line.len() as u32), found.score.plies());
        assert!(end.position().outcome().is_some(), "{found:?}");
    }
}

/// With no table, with a whole one, and with one that knows only the bare game, as a file of version 1 does.
fn engines<G: Game>(setup: Setup, start: &G) -> [Engine<G>; 3] {
    let (engine, table) = (|| Setup { memory: 1 << 20, ..setup }.engine(), || Builder::new().build(start).unwrap());
    [engine(), engine().tablebase(table()), engine().tablebase(Tablebase::without_steps(table()))]
}

fn the_engine_counts<G: Game>(setup: Setup, history: &History<G>) {
    let sound = |found: &Analysis<G>| assert_sound(history, found);
    let fresh = History::new(history.position().clone());
    for mut engine in engines(setup, history.start()) {
        // What is proven with one count must not leak through the table to another.
        assert_solved(&fresh, &engine.solve(fresh.start(), &setup.query()).unwrap());
        for selectivity in [Selectivity::Textbook, Selectivity::FullWidth, Selectivity::Selective] {
            sound(&engine.search_game(history, &setup.query().depth(7).selectivity(selectivity), sound).unwrap());
        }
        sound(&engine.solve_game(history, &setup.query().nodes(setup.seed % 200), sound).unwrap());
        let verdict = engine.solve_game(history, &setup.query().outcome_only(true), sound).unwrap();
        assert!(verdict.score.verdict().is_some(), "{verdict:?}");
        sound(&verdict);
        assert_solved(history, &engine.solve_game(history, &setup.query(), sound).unwrap());
        assert_solved(&fresh, &engine.solve(fresh.start(), &setup.query()).unwrap());
        sound(&Hybrid::new(engine).search_game(history, &setup.query().nodes(300), sound).unwrap());
    }
}

fn the_table_counts<G: Game>(setup: Setup, history: &History<G>) {
    let table = Builder::new().threads(setup.threads).build(history.start()).unwrap();
    let mut engine = setup.engine().tablebase(table.clone());
    for position in super::tablebase::reachable(history.start()) {
        let score = table.probe(&position).unwrap().unwrap();
        assert!(score.verdict().is_some() && agrees(score, truth(&History::new(position.clone()))), "{score}");
        let game = History::with_counter(position, setup.seed as u32 % G::NO_PROGRESS_PLIES.unwrap());
        let found = engine.search_game(&game, &setup.query().nodes(0), |_| {}).unwrap();
        assert!(found.score.verdict().is_some(), "{found:?}");
        assert_sound(&game, &found);
    }
}

/// They search the bare tree, and so prove less.
fn the_other_searches_prove_nothing_false<G: Game>(setup: Setup, history: &History<G>) {
    let (position, query) = (history.position(), setup.query().depth(5));
    let bare = Textbook::minimax().search(position, &query).unwrap();
    let searched = setup.engine().evaluator(G::evaluator()).search(position, &query).unwrap();
    assert_eq!(searched.score.value(), bare.score.value());
    for found in [bare, searched] {
        assert_true(&History::new(position.clone()), &found);
        assert_true(history, &found.after(history));
    }
    assert_sound(history, &Mcts::new().search_game(history, &setup.query().nodes(200), |_| {}).unwrap());

    let mut tree = tree::build(position, 4).unwrap();
    tree.back_up_after(history.clone(), G::evaluator()).unwrap();
    let mut waiting = vec![(tree.root(), history.clone())];
    while let Some((node, line)) = waiting.pop() {
        assert!(node.score().is_none_or(|score| !score.is_proven() || score.value() == truth(&line)));
        for child in node.children() {
            let mut line = line.clone();
            line.play(child.mv().unwrap()).unwrap();
            waiting.push((child, line));
        }
    }
}

fn a_winner_makes_progress_in_time<G: Game>(setup: Setup, history: &History<G>) {
    for engine in engines(setup, history.start()) {
        let (mut game, mut player) = (history.clone(), Perfect::new(engine));
        while game.outcome().is_none() {
            game.play(player.choose(&game, &mut Thinking::default()).unwrap()).unwrap();
        }
        let result = game.outcome().unwrap().value(history.position().turn(), 0);
        assert_eq!(result.0.signum(), truth(history).0.signum());
    }
}

macro_rules! in_every_kind_of_game {
    ($test:ident, $setup:expr) => {
        $test($setup, &game::<false, true, 4, false>($setup));
        $test($setup.bare(), &game::<false, true, 4, true>($setup.bare()));
        $test($setup, &game::<true, true, 3, false>($setup));
        $test($setup, &game::<false, false, 3, false>($setup));
    };
}

proptest! {
    #![proptest_config(ProptestConfig { cases: super::CASES / 2, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_engine_proves_the_value_under_the_rule(setup in setups()) {
        in_every_kind_of_game!(the_engine_counts, setup);
    }

    #[test]
    fn a_table_gives_the_result_at_every_count(setup in setups(), index in prop::sample::select(&[0, 64][..])) {
        let setup = Setup { hooks: setup.hooks | index, ..setup };
        in_every_kind_of_game!(the_table_counts, setup);
    }

    #[test]
    fn no_search_claims_a_proof_that_the_rule_undoes(setup in setups()) {
        in_every_kind_of_game!(the_other_searches_prove_nothing_false, setup);
    }

    #[test]
    fn perfect_play_ends_as_it_should(setup in setups()) {
        in_every_kind_of_game!(a_winner_makes_progress_in_time, setup);
    }
}

/// The tests above would pass for no reason if the rule seldom mattered.
#[test]
fn the_rule_stops_or_delays_many_wins() {
    let (mut stopped, mut delayed, mut long) = (0, 0, 0);
    for seed in 0..300 {
        for room in Maze::<false, true, 4>::sized(seed, 0, 8..36).everywhere() {
            let (bare, ruled) = (room.truth().unwrap_or(Value::ZERO), truth(&History::with_counter(room, 1)));
            stopped += u32::from(bare != ruled && ruled == Value::ZERO);
            delayed += u32::from(bare != ruled && ruled != Value::ZERO);
            long += u32::from(ruled.plies() > Some(4));
        }
    }
    assert!(stopped > 40 && delayed > 10 && long > 100, "{stopped} {delayed} {long}");
}
