//! Value iteration.

use nply::tablebase::{Builder, TablebaseError};
use nply::{Engine, Error, Game, History, Query, Stop};

use crate::graph::{Graph, end, node};
use crate::pig::{Move, Pig};
use crate::{assert_proves, mean};

fn equals_plain_iteration<const MARGIN: bool>() {
    for seed in 0..150 {
        let graph = Graph::<MARGIN>::random(seed, 5 + seed as usize % 40, false);
        let (start, truths) = (Graph { is_indexed: seed % 2 == 1, ..graph.clone() }, graph.means());
        let table = Builder::new().build(&start).unwrap();
        let mut reached = vec![0];
        while let Some(at) = reached.iter().find_map(|&from| {
            let node = &graph.nodes[from];
            node.moves.iter().find(|&&(to, weight)| (weight > 0 || !node.is_chance) && !reached.contains(&to))
        }) {
            reached.push(at.0);
        }
        reached.into_iter().for_each(|at| assert_proves(table.probe(&start.at(at)).unwrap().unwrap(), truths[at]));
    }
}

#[test]
fn every_position_has_the_mean_of_plain_iteration() {
    equals_plain_iteration::<false>();
    equals_plain_iteration::<true>();
}

#[test]
fn endless_play_is_a_draw() {
    for seed in 0..300 {
        let (results, margins) = (Graph::<false>::random(seed, 10, true), Graph::<true>::random(!seed, 10, true));
        assert_proves(Engine::new().solve(&results, &Query::new()).unwrap().score, results.mean_by_strategies());
        assert_proves(Engine::new().solve(&margins, &Query::new()).unwrap().score, margins.mean_by_strategies());
    }
}

#[test]
fn a_roll_that_seldom_ends_the_game_still_has_a_true_bound() {
    let graph = Graph::<false>::new(vec![node(true, &[(0, 5000), (1, 3), (2, 1)]), end(1), end(-1)]);
    assert_proves(Engine::new().solve(&graph, &Query::new()).unwrap().score, 0.5);
}

#[test]
fn a_sure_winner_does_not_go_round_in_a_circle() {
    let circle = [node(false, &[(1, 0), (2, 0)]), node(false, &[(0, 0)])];
    let graph = Graph::<false>::new([&circle[..], &[node(true, &[(3, 2), (4, 1)]), end(1), end(-1)]].concat());
    let (mut engine, mut game) = (Engine::new(), History::new(graph));
    while !game.position().is_chance() {
        let analysis = engine.solve_game(&game, &Query::new(), |_| {}).unwrap();
        assert_proves(analysis.score, 1.0 / 3.0);
        game.play(analysis.best().unwrap()).unwrap();
        assert!(game.moves().len() < 8);
    }
}

#[test]
fn the_table_is_the_same_on_any_number_of_threads() {
    let [one, three] = [1, 3].map(|threads| Builder::new().threads(threads).build(&Pig::to(24)).unwrap());
    assert!(one.summary().positions > 10_000);
    let mut position = Pig::to(24);
    for mv in [Move::Roll, Move::Die(5), Move::Hold, Move::Roll, Move::Die(6), Move::Roll] {
        assert_eq!(one.probe(&position).unwrap().unwrap(), three.probe(&position).unwrap().unwrap());
        position = position.play(mv);
    }
}

#[test]
fn limits_end_a_solve_with_an_estimate_or_an_error() {
    let (large, stop) = (Pig::to(1000), Stop::new());
    let small = || Engine::new().memory(100_000);
    assert!(matches!(small().solve(&large, &Query::new()), Err(Error::Tablebase(TablebaseError::TooLarge { .. }))));
    stop.stop();
    for (mut engine, query) in [(small(), Query::new().nodes(9000)), (Engine::new(), Query::new().stop(stop))] {
        let analysis = engine.solve(&large, &query).unwrap();
        assert!(!analysis.score.is_proven() && analysis.best().is_some() && mean(analysis.score).1 >= 1.0);
    }
}
