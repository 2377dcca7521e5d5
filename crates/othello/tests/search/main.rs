//! The engine, with all of Othello's hooks and its trained evaluation, against the textbook search.

mod signature;
mod small_board;
mod strength;

use nply::{Engine, Evaluator, Game, Outcome, Query, Selectivity, Side, Textbook};
use nply_othello::{Move, Othello};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

/// Othello with no hooks, and the moves that leave the fewest replies first. The order changes no
/// value, and lets the textbook search reach endgames that are large enough for threads to share.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Sorted(Othello);

impl Game for Sorted {
    type Move = Move;

    const HAS_MARGIN: bool = true;

    fn turn(&self) -> Side {
        self.0.turn()
    }

    fn moves(&self) -> impl Iterator<Item = Move> {
        let mut moves: Vec<Move> = self.0.moves().collect();
        if self.0.empties() > 4 {
            moves.sort_by_cached_key(|&mv| self.0.play(mv).moves().count());
        }
        moves.into_iter()
    }

    fn play(&self, mv: Move) -> Sorted {
        Sorted(self.0.play(mv))
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }
}

fn random_position(seed: u64, empties: u32) -> Othello {
    let (mut position, mut random) = (Othello::new(), Xoshiro256PlusPlus::seed_from_u64(seed));
    while let Some(mv) = position.moves().choose(&mut random).filter(|_| position.empties() > empties) {
        position = position.play(mv);
    }
    position
}

fn assert_solves(engine: &mut Engine<Othello>, position: Othello) {
    let expected = nply::alphabeta(&Sorted(position), 64).unwrap().score;
    let found = engine.solve(&position, &Query::new()).unwrap();
    assert_eq!(found.score, expected, "{position:?}");
    let end = found.line.iter().fold(position, |position, &mv| position.play(mv));
    assert_eq!(end.outcome().unwrap().margin(position.turn()), expected.margin(), "{position:?}");
}

#[test]
fn random_endgames_have_the_textbook_value() {
    let mut engines =
        [Engine::new(), Engine::new().threads(2).memory(1024), Engine::new().evaluator(Evaluator::none())];
    for seed in 0..390 {
        assert_solves(&mut engines[seed as usize % 3], random_position(seed, seed as u32 % 13));
    }
}

#[test]
#[ignore = "takes minutes; run it with --release"]
fn ten_thousand_endgames_on_eight_threads_with_a_tiny_table() {
    let mut engine = Engine::new().threads(8).memory(4096);
    for seed in 0..10_000 {
        assert_solves(&mut engine, random_position(seed, 12 + seed as u32 % 3));
    }
}

#[test]
fn passes_with_probcut_change_no_proof() {
    let mut engines = [Engine::new().threads(8).memory(1 << 16), Engine::new().evaluator(Evaluator::none())];
    for seed in 0..3 {
        let position = random_position(seed, 18);
        let [guided, plain] = engines.each_mut().map(|engine| engine.solve(&position, &Query::new()).unwrap().score);
        assert!(guided.is_proven() && guided == plain, "{position:?}");
    }
}

#[test]
fn a_depth_alone_is_exact_and_probcut_saves_nodes() {
    for seed in 0..12 {
        let (position, query) = (random_position(seed, 3 + 4 * seed as u32), Query::new().depth(6));
        let expected = Textbook::alphabeta().search(&position, &query).unwrap().score.value();
        assert_eq!(Engine::new().threads(2).search(&position, &query).unwrap().score.value(), expected);
    }
    let nodes = |query| Engine::new().search(&random_position(1, 40), &query).unwrap().nodes;
    assert!(2 * nodes(Query::new().depth(9).nodes(u64::MAX)) < nodes(Query::new().depth(9)));
}

#[test]
fn a_stated_selectivity_holds_whatever_the_limits() {
    let search = |query: Query| {
        let found = Engine::new().search(&random_position(1, 40), &query.depth(7)).unwrap();
        (found.score, found.nodes)
    };
    let (textbook, selective) = (search(Query::new()), search(Query::new().nodes(u64::MAX)));
    let timed = Query::new().time(std::time::Duration::from_secs(3600));
    assert_eq!(search(timed.selectivity(Selectivity::Textbook)).0, textbook.0);
    assert_eq!(search(Query::new().selectivity(Selectivity::Selective)), selective);
    // No hook or transposition sees past the horizon so early in a game.
    let full_width = search(Query::new().nodes(u64::MAX).selectivity(Selectivity::FullWidth));
    assert!(full_width.0 == textbook.0 && full_width.1 > selective.1);
}

#[test]
fn a_solve_stops_at_its_depth_unless_the_end_is_within_it() {
    let solve = |empties, depth| Engine::new().solve(&random_position(1, empties), &Query::new().depth(depth)).unwrap();
    let opening = solve(50, 4);
    assert_eq!((opening.depth, opening.score.is_proven()), (4, false));
    assert!(solve(10, 10).score.is_proven());
}

#[test]
fn no_estimate_is_beyond_64_discs() {
    let mut game = nply::History::new(Othello::new());
    game.play_list("d3c5b6d2e3c3c2e2f1b2b3b4f3g2c1d6b1a7c4d1e1f2a1a2a3").unwrap();
    let query = Query::new().depth(6);
    let overstated = || {
        let mut evaluator = Othello::evaluator();
        nply::Evaluator::from_fn(move |it: &Othello| nply::Value::points(2 * evaluator.evaluate(it).whole_points()))
    };
    let found = Engine::new().evaluator(overstated()).search(game.position(), &query).unwrap().score;
    assert_eq!(found.to_string(), "-64.00");
    assert_eq!(found, Textbook::alphabeta().evaluator(overstated()).search(game.position(), &query).unwrap().score);
}

#[test]
fn the_evaluation_is_symmetric() {
    let mut evaluator = Othello::evaluator();
    for seed in 0..200 {
        let position = random_position(seed, seed as u32 % 60);
        for index in 1..Othello::SYMMETRIES {
            assert_eq!(evaluator.evaluate(&position.symmetric(index)), evaluator.evaluate(&position));
        }
    }
}
