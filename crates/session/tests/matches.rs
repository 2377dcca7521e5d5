//! Openings and the referee of a match.

use std::collections::HashSet;

use anyhow::Result;
use nply::{Clock, Error, Outcome, Query, Side, Stop, Value};
use nply_gobblers::Gobblers;
use nply_othello::Othello;
use nply_session::describe::transcript;
use nply_session::erased::{Algorithm, AnyGame, AnyHistory, AnyPlayer, Listener, Move, Plugin, Resources};
use nply_session::matches::{Openings, Referee};
use nply_tictactoe::TicTacToe;

fn drawn(openings: Result<Openings>, count: usize) -> Vec<AnyHistory> {
    let mut openings = openings.unwrap();
    (0..count).map(|_| openings.draw().unwrap()).collect()
}

fn texts(games: &[AnyHistory]) -> Vec<String> {
    games.iter().map(transcript).collect()
}

fn distinct(games: &[AnyHistory]) -> usize {
    games.iter().map(canonical).collect::<HashSet<_>>().len()
}

fn lead(game: &dyn AnyGame, history: &AnyHistory) -> Value {
    let analysis =
        game.engine(&Resources::within(0)).search(Algorithm::Alphabeta, history, &Query::new().depth(4), None);
    let value = analysis.unwrap().score.value();
    value.max(-value)
}

#[test]
fn openings_are_even_different_and_follow_from_the_seed() {
    let game = Plugin::new(Othello::new()).erase();
    let othello = |seed: u64| drawn(Openings::usual(&*game, game.start(), seed, &Resources::within(1 << 20)), 30);
    let games = othello(1);
    assert!(games.iter().all(|opening| opening.plies() == 8 && lead(&*game, opening) <= Value::points(5)));
    assert_eq!(distinct(&games), 30);
    assert_eq!(texts(&games), texts(&othello(1)));
    assert_ne!(texts(&games), texts(&othello(2)));
}

#[test]
fn a_short_game_starts_at_its_start() {
    let game = Plugin::new(TicTacToe::new()).erase();
    assert_eq!(texts(&drawn(Openings::usual(&*game, game.start(), 1, &Resources::within(1 << 20)), 2)), ["", ""]);
}

#[test]
fn openings_recur_only_when_all_are_used() {
    let game = Plugin::new(TicTacToe::new()).erase();
    let games = drawn(Openings::new(&*game, game.start(), 1, 1, &Resources::within(1 << 20)), 6);
    assert_eq!(distinct(&games[..3]), 3);
    assert_eq!(texts(&games[..3]), texts(&games[3..]));
}

#[test]
fn a_forced_win_is_not_an_opening() {
    let game = Plugin::new(TicTacToe::new()).erase();
    let games = drawn(Openings::new(&*game, game.start(), 4, 1, &Resources::within(1 << 20)), 50);
    assert!(games.iter().all(|opening| lead(&*game, opening).plies().is_none()));
}

/// Plays these moves, round and round.
struct Shuffler(std::iter::Cycle<std::array::IntoIter<&'static str, 2>>);

impl AnyPlayer for Shuffler {
    fn choose(&mut self, history: &AnyHistory, _: &Stop, _: Option<Clock>, _: Listener<'_>) -> Result<Move, Error> {
        Ok(history.parse_move(self.0.next().unwrap()).unwrap())
    }
}

#[test]
fn the_third_occurrence_of_a_position_draws() {
    let mut opening = Plugin::new(Gobblers::new()).erase().start();
    opening.play_list("La1 Lc3").unwrap();
    let players = [["a1-b1", "b1-a1"], ["c3-b3", "b3-c3"]]
        .map(|moves| Box::new(Shuffler(moves.into_iter().cycle())) as Box<dyn AnyPlayer>);
    let game = Referee::new(players, ["a", "b"]).play(&opening, Side::First, &Stop::new()).unwrap().unwrap();
    assert_eq!((game.outcome, game.moves), (Some(Outcome::DRAW), [4, 4]));
}

/// The same for a position and its symmetric images.
fn canonical(history: &nply_session::erased::AnyHistory) -> u64 {
    history.keys_at(history.plies()).canonical
}
