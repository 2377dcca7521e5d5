//! What holds for all the players.

use nply::players::{Best, Blocker, Casual, First, Gracious, Level, Mcts, Perfect, Random, Search};
use nply::{Engine, Error, Game, History, Player, Query, Stop, Thinking, alphabeta};

use crate::games::{Map, Maze, choose};

pub(crate) fn players<G: Game>(seed: u64) -> Vec<Box<dyn Player<G>>> {
    let mut players: Vec<Box<dyn Player<G>>> = vec![
        Box::new(First::new()),
        Box::new(Random::new().seed(seed)),
        Box::new(Blocker::new().seed(seed)),
        Box::new(Casual::new().seed(seed)),
        Box::new(Gracious::new().seed(seed)),
        Box::new(Search::new(Engine::new().seed(seed), Query::new().depth(3))),
        Box::new(Perfect::new(Engine::new().seed(seed))),
        Box::new(Mcts::new().seed(seed).query(Query::new().nodes(50))),
        Box::new(Mcts::new().seed(seed).query(Query::new().nodes(50)).evaluator(G::evaluator())),
        Box::new(Best::new(Engine::new().seed(seed), Query::new().nodes(500))),
    ];
    players.extend((1..=10).map(|level| Box::new(Level::new(level).unwrap().seed(seed)) as Box<dyn Player<G>>));
    players
}

/// A game of each player against itself, which must then refuse to move.
fn games<G: Game>(start: &G, seed: u64, stop: &Stop) -> Vec<Vec<G::Move>> {
    let play = |mut player: Box<dyn Player<G>>| {
        let mut history = History::new(start.clone());
        while history.outcome().is_none() {
            history.play(player.choose(&history, &mut Thinking::new(stop.clone())).unwrap()).unwrap();
        }
        assert!(matches!(choose(player.as_mut(), &history), Err(Error::GameOver)));
        history.moves().to_vec()
    };
    players(seed).into_iter().map(play).collect()
}

#[test]
fn a_seed_repeats_the_game() {
    let stop = Stop::new();
    for id in 0..6 {
        assert_eq!(games(&Maze::<true>::new(id), id, &stop), games(&Maze::<true>::new(id), id, &stop));
        assert_eq!(games(&Maze::<false>::new(id), id, &stop), games(&Maze::<false>::new(id), id, &stop));
    }
}

#[test]
fn a_stopped_player_still_makes_legal_moves() {
    let stop = Stop::new();
    stop.stop();
    for id in 0..6 {
        assert!(games(&Maze::<true>::new(id), id, &stop).iter().all(|moves| !moves.is_empty()));
        assert!(games(&Maze::<false>::new(id), id, &stop).iter().all(|moves| !moves.is_empty()));
    }
}

#[test]
fn a_threefold_repetition_ends_the_game() {
    for moves in games(Map::after(&["aB", "Ba"], "").position(), 0, &Stop::new()) {
        assert_eq!(moves, ['B', 'a', 'B', 'a']);
    }
}

fn perfect_reaches_the_true_value<const MARGIN: bool>() {
    for id in 0..60 {
        let mut history = History::new(Maze::<MARGIN>::new(id));
        let mut perfect = Perfect::new(Engine::new().seed(id));
        while history.outcome().is_none() {
            let mv = choose(&mut perfect, &history).unwrap();
            let truth = nply::Textbook::alphabeta().search(history.position(), &Query::new().all_moves(true).depth(7));
            let score = truth.unwrap().moves.iter().find(|scored| scored.mv == mv).unwrap().score;
            assert_eq!(score.value(), alphabeta(history.position(), 7).unwrap().score.value(), "maze {id}");
            history.play(mv).unwrap();
        }
    }
}

#[test]
fn perfect_plays_only_best_moves() {
    perfect_reaches_the_true_value::<true>();
    perfect_reaches_the_true_value::<false>();
}

#[test]
fn there_are_ten_levels() {
    let levels: Vec<u32> = (0..20).chain([u32::MAX]).filter(|&level| Level::<Map>::new(level).is_some()).collect();
    assert_eq!(levels, Vec::from_iter(1..=10));
}
