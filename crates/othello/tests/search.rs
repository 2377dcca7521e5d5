//! The engine, with all of Othello's hooks and its trained evaluation, against the textbook search.

use nply::{Engine, Evaluator, Game, Query, Textbook};
use nply_othello::Othello;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

fn random_position(seed: u64, empties: u32) -> Othello {
    let (mut position, mut random) = (Othello::new(), Xoshiro256PlusPlus::seed_from_u64(seed));
    while let Some(mv) = position.moves().choose(&mut random).filter(|_| position.empties() > empties) {
        position = position.play(mv);
    }
    position
}

fn assert_solves(engine: &mut Engine<Othello>, position: Othello) {
    let expected = nply::alphabeta(&position, 64).unwrap().score;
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
        assert_solves(&mut engine, random_position(seed, 10 + seed as u32 % 5));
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
fn the_evaluation_is_symmetric() {
    let mut evaluator = Othello::evaluator();
    for seed in 0..200 {
        let position = random_position(seed, seed as u32 % 60);
        for index in 1..Othello::SYMMETRIES {
            assert_eq!(evaluator.evaluate(&position.symmetric(index)), evaluator.evaluate(&position));
        }
    }
}
