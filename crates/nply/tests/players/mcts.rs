//! Monte Carlo tree search against the textbook search.

use std::time::Duration;

use nply::players::Mcts;
use nply::{Game, Query, Score, Textbook};

use crate::games::{Map, Maze};

/// Whatever `score` claims to have proven is true.
fn assert_sound(score: Score, truth: Score) {
    assert!(score.verdict().is_none_or(|verdict| Some(verdict) == truth.verdict()), "{score} is not {truth}");
    assert!(!score.is_proven() || score == truth, "{score} is not {truth}");
}

fn agrees_with_the_textbook<const MARGIN: bool>() {
    for id in 0..150 {
        let maze = Maze::<MARGIN>::new(id);
        let truth = Textbook::alphabeta().search(&maze, &Query::new().depth(7).all_moves(true)).unwrap();
        let true_score = |mv| truth.moves.iter().find(|scored| scored.mv == mv).unwrap().score;
        for playouts in [0, 1, 10, 60, 300, 100_000] {
            let found = Mcts::new().seed(id).search(&maze, &Query::new().nodes(playouts).all_moves(true)).unwrap();
            assert!(found.nodes <= playouts);
            assert_eq!(found.moves.len(), truth.moves.len());
            assert_eq!(found.best(), Some(found.moves[0].mv));
            assert_sound(found.score, truth.score);
            assert_sound(found.score, true_score(found.best().unwrap()));
            found.moves.iter().for_each(|scored| assert_sound(scored.score, true_score(scored.mv)));
            let end = found.line.iter().fold(maze.clone(), |position, &mv| position.play(mv));
            assert!(!found.score.is_proven() || end.outcome().is_some());
            assert!(playouts < 100_000 || found.moves.iter().all(|scored| scored.score.is_proven()), "maze {id}");
        }
    }
}

#[test]
fn its_proofs_are_right_and_enough_playouts_prove_everything() {
    agrees_with_the_textbook::<true>();
    agrees_with_the_textbook::<false>();
}

#[test]
fn a_cycle_proves_nothing() {
    // Either side may resign, or go round for ever.
    let history = Map::after(&["aB2", "Ba1"], "");
    let analysis = Mcts::new().search(history.position(), &Query::new().nodes(300)).unwrap();
    assert_eq!((analysis.best(), analysis.score.verdict(), analysis.nodes), (Some('B'), None, 300));
}

#[test]
fn the_tree_keeps_within_its_memory_and_depth() {
    let history = Map::after(&["aBC", "Ba", "Ca"], "");
    let depth = |mcts: Mcts, query: Query| mcts.search(history.position(), &query.nodes(200)).unwrap().depth;
    assert!(depth(Mcts::new(), Query::new()) > 6);
    assert_eq!(depth(Mcts::new().memory(0), Query::new()), 1);
    assert_eq!(depth(Mcts::new(), Query::new().depth(3)), 3);
}

#[test]
fn only_a_finished_game_has_no_move() {
    let query = Query::new().time(Duration::ZERO);
    let search = |moves| Mcts::new().search(Map::after(&["aB2", "B="], moves).position(), &query).unwrap();
    assert_eq!(search("").best(), Some('B'));
    assert_eq!((search("2").best(), search("2").score.to_string()), (None, "loss in 0".to_owned()));
}
