//! Expectiminimax, Star1, MCTS and trees.

use nply::players::Mcts;
use nply::tablebase::Builder;
use nply::{Analysis, Engine, Game, Query, Selectivity, Textbook, expectiminimax, tree};

use crate::graph::{Graph, end, node};
use crate::pig::{Move, Pig};
use crate::{assert_proves, mean};

fn means_by_move<G: Game<Move = usize>>(analysis: &Analysis<G>) -> Vec<(usize, f64)> {
    let mut means: Vec<_> = analysis.moves.iter().map(|it| (it.mv, mean(it.score).0)).collect();
    means.sort_by_key(|it| it.0);
    means
}

fn star1_equals_the_textbook<const MARGIN: bool>() {
    let (mut plain_nodes, mut pruned_nodes) = (0, 0);
    for seed in 0..120 {
        let graph = Graph::<MARGIN>::random(seed, 24, seed % 3 == 0);
        let mut engine = Engine::new().seed(seed).memory(if seed % 4 == 0 { 500 } else { 1 << 20 });
        for depth in 0..6 {
            let query = Query::new().depth(depth).all_moves(true);
            let plain = Textbook::expectiminimax().search(&graph, &query).unwrap();
            let pruned = engine.search(&graph, &Query::new().depth(depth)).unwrap();
            let all = engine.search(&graph, &query).unwrap();
            let (truth, moves) = (mean(plain.score).0, means_by_move(&plain));
            assert!([&pruned, &all].iter().all(|it| (mean(it.score).0 - truth).abs() < 1e-9), "{seed}, {depth}");
            assert!(moves.iter().zip(means_by_move(&all)).all(|(a, b)| a.0 == b.0 && (a.1 - b.1).abs() < 1e-9));
            assert_eq!((pruned.best().is_none(), all.moves.len()), (graph.is_chance(), moves.len()));
            assert!(depth == 0 || pruned.best().is_none_or(|best| (moves[best].1 - truth).abs() < 1e-9));
            (plain_nodes, pruned_nodes) = (plain_nodes + plain.nodes, pruned_nodes + pruned.nodes);
            if plain.nodes > 1000 {
                break;
            }
        }
    }
    assert!(2 * pruned_nodes < plain_nodes, "{pruned_nodes} of {plain_nodes}");
}

#[test]
fn a_depth_alone_gives_the_textbook_mean() {
    star1_equals_the_textbook::<false>();
    star1_equals_the_textbook::<true>();
}

#[test]
fn a_deep_search_comes_to_the_mean_of_plain_iteration_and_proves_nothing_false() {
    let mut proofs = 0;
    for seed in 0..60 {
        let graph = Graph::<true>::random(seed, 9, false);
        let query = Query::new().depth(60).selectivity(Selectivity::FullWidth);
        let (score, truth) = (Engine::new().search(&graph, &query).unwrap().score, graph.means()[0]);
        assert!((mean(score).0 - truth).abs() < 0.01, "{seed}: {score} for {truth}");
        if score.is_proven() {
            assert_proves(score, truth);
            proofs += 1;
        }
    }
    assert!((10..60).contains(&proofs), "{proofs}");
}

#[test]
fn depth_counts_decisions() {
    let chance = |depth| expectiminimax(&Pig::to(2), depth).unwrap().score.win_chance().unwrap();
    // The first decision leads to the roll, and only a second one looks past it.
    assert!(chance(1) == 0.5 && (chance(2) - 11.0 / 12.0).abs() < 1e-12);
    let rolls =
        Graph::<false>::new(vec![node(true, &[(1, 1), (2, 1)]), node(true, &[(2, 1), (3, 3)]), end(-1), end(1)]);
    assert_proves(expectiminimax(&rolls, 1).unwrap().score, -0.25);
}

#[test]
fn a_search_sees_into_a_tablebase() {
    let table = Builder::new().build(&Pig::to(10)).unwrap();
    let analysis =
        Engine::new().tablebase(table).search(&Pig::to(10), &Query::new().nodes(10).all_moves(true)).unwrap();
    assert_eq!((analysis.score.to_string().as_str(), analysis.best()), ("70.9424% to win", Some(Move::Roll)));
    assert!(analysis.moves.iter().all(|scored| scored.score.is_proven()));
}

#[test]
fn playouts_come_near_the_mean_of_plain_iteration() {
    for seed in 0..24 {
        let graph = Graph::<false>::random(seed, 8, false);
        let analysis = Mcts::new().seed(seed).threads(2).search(&graph, &Query::new().nodes(20_000)).unwrap();
        assert!((mean(analysis.score).0 - graph.means()[0]).abs() < 0.06, "{seed}: {analysis:?}");
        assert_eq!((analysis.playouts, analysis.score.is_proven()), (20_000, false));
    }
}

#[test]
fn a_tree_averages_its_rolls_and_prunes_none() {
    for seed in 0..40 {
        let mut tree = tree::build(&Graph::<true>::random(seed, 12, false), 4).unwrap();
        tree.back_up(Graph::evaluator()).unwrap();
        for parent in tree.nodes().filter(|it| it.position().is_chance() && it.children().len() > 0) {
            let (position, mut sum, mut total) = (parent.position(), 0.0, 0.0);
            for child in parent.children() {
                let sign = if child.position().turn() == position.turn() { 1.0 } else { -1.0 };
                let weight = f64::from(position.chance_weight(child.mv().unwrap()));
                (sum, total) = (sum + weight * sign * mean(child.score().unwrap()).0, total + weight);
                assert_eq!((child.is_pruned(), child.is_best()), (parent.is_pruned(), false));
            }
            assert!((mean(parent.score().unwrap()).0 - sum / total).abs() < 1e-12);
        }
    }
}
