//! Monte Carlo tree search against the textbook search.

use std::time::Duration;

use nply::players::{Hybrid, Mcts};
use nply::{Analysis, Engine, Evaluator, Game, History, Player, Query, Score, Textbook, Thinking, Value, Verdict};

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
            let mcts = [Mcts::new(), Mcts::uct(), Mcts::new().threads(3)][id as usize % 3].clone();
            let found = mcts.seed(id).search(&maze, &Query::new().nodes(playouts).all_moves(true)).unwrap();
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

/// What `found` has proven about `maze` is true, and its move is not refuted while another stands.
pub(crate) fn assert_all_sound<const MARGIN: bool>(maze: &Maze<MARGIN>, found: &Analysis<Maze<MARGIN>>) {
    let truth = Textbook::alphabeta().search(maze, &Query::new().depth(7).all_moves(true)).unwrap();
    let true_score = |mv| truth.moves.iter().find(|scored| scored.mv == mv).unwrap().score;
    assert_sound(found.score, truth.score);
    assert_sound(found.score, true_score(found.best().unwrap()));
    found.moves.iter().for_each(|scored| assert_sound(scored.score, true_score(scored.mv)));
    let is_lost = |scored: &nply::ScoredMove<_>| scored.score.verdict() == Some(Verdict::Loss);
    assert!(found.moves.first().is_none_or(|best| Some(best.mv) == found.best()), "{found:?}");
    assert!(found.moves.iter().all(is_lost) || !is_lost(&found.moves[0]), "{found:?}");
}

fn stays_sound_through_a_game<const MARGIN: bool>() {
    for id in 0..150 {
        let query = Query::new().all_moves(id % 2 == 0);
        let mut mcts = Mcts::new().seed(id).query(query.clone().nodes(id));
        let mut hybrid = Hybrid::new(Engine::new().evaluator(Evaluator::none()).seed(id));
        let mut game = History::new(Maze::<MARGIN>::new(id));
        while game.outcome().is_none() {
            let check = |found: &Analysis<_>| assert_all_sound(game.position(), found);
            check(&hybrid.search_game(&game, &query.clone().nodes(id * 3), check).unwrap());
            let mv = mcts.choose(&game, &mut Thinking::default().on_progress(check)).unwrap();
            game.play(mv).unwrap();
        }
    }
}

#[test]
fn a_kept_tree_and_the_hybrid_prove_only_what_is_true() {
    stays_sound_through_a_game::<true>();
    stays_sound_through_a_game::<false>();
}

#[test]
fn a_player_goes_on_from_its_last_tree_but_plain_uct_does_not() {
    let playouts_to_prove_again = |mut mcts: Mcts| {
        let (mut game, mut playouts) = (Map::after(&["aB2", "Bc1", "cD2", "De1", "e12"], ""), 0);
        mcts.choose(&game, &mut Thinking::default()).unwrap();
        "Bc".chars().for_each(|mv| game.play(mv).unwrap());
        let listener = |found: &Analysis<Map>| {
            assert_eq!(found.score.value(), Value::win_in(3));
            playouts = found.playouts;
        };
        mcts.choose(&game, &mut Thinking::default().on_progress(listener)).unwrap();
        playouts
    };
    assert_eq!(playouts_to_prove_again(Mcts::new()), 0);
    assert!(playouts_to_prove_again(Mcts::uct()) > 0);
}

#[test]
fn a_cycle_is_a_draw_by_repetition() {
    // Either side may resign, or go round for ever.
    let history = Map::after(&["aB2", "Ba1"], "");
    let analysis = Mcts::new().search(history.position(), &Query::new().nodes(300)).unwrap();
    assert_eq!((analysis.score.to_string().as_str(), &analysis.line[..]), ("draw", &['B', 'a', 'B', 'a'][..]));
}

#[test]
fn the_tree_keeps_within_its_memory_and_depth() {
    let history = Map::after(&["aBC", "Bde", "Cde", "dFG", "eFG", "Fa", "Ga"], "");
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
