//! Ready opponents, for any game.
//!
//! | For | Use |
//! |---|---|
//! | a game at your own strength | [`Level`] |
//! | a game that a child can win | [`Gracious`] |
//! | the best move there is | [`Perfect`], or [`Search`] with limits of your own |
//! | a game that has no evaluation | [`Mcts`] |
//! | a baseline | [`First`], [`Random`], [`Blocker`], [`Casual`] |
//!
//! Each makes the same choices from the same seed, unless a clock cuts it short
//! or it searches on several threads.
//!
//! ```
//! # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/doctests/nim.rs")); }
//! # use {nim::Nim, nply::Side};
//! use nply::players::{Casual, Perfect};
//! use nply::{Engine, Game, History, Outcome, Player, Thinking};
//!
//! let mut seats: [Box<dyn Player<Nim>>; 2] =
//!     [Box::new(Perfect::new(Engine::new())), Box::new(Casual::new().seed(7))];
//! let mut history = History::new(Nim { stones: 10, turn: Side::First });
//! while history.outcome().is_none() {
//!     let seat = &mut seats[history.position().turn().index()];
//!     history.play(seat.choose(&history, &mut Thinking::default())?)?;
//! }
//! assert_eq!(history.outcome(), Some(Outcome::win(Side::First)));
//! # Ok::<(), nply::Error>(())
//! ```

mod gracious;
mod level;
mod mcts;
mod playout;
mod search;
mod simple;
mod tactics;

pub use gracious::Gracious;
pub use level::Level;
pub use mcts::Mcts;
pub use search::{Perfect, Search};
pub use simple::{Blocker, Casual, First, Random};

use rand::seq::IndexedRandom;

use crate::{Error, Game, History, random};

/// The moves that a player may choose from: at least one.
pub(crate) fn legal_moves<G: Game>(history: &History<G>) -> Result<Vec<G::Move>, Error> {
    let moves: Vec<G::Move> = history.position().moves().collect();
    if moves.is_empty() || history.outcome().is_some() { Err(Error::GameOver) } else { Ok(moves) }
}

/// Any of `moves`, each as likely as the others.
pub(crate) fn any_of<M: Copy>(moves: &[M], random: &mut random::Random) -> Result<M, Error> {
    moves.choose(random).copied().ok_or(Error::GameOver)
}

/// All the `moves` that share the lowest `cost`.
fn cheapest<M: Copy, C: Ord>(moves: impl IntoIterator<Item = M>, mut cost: impl FnMut(M) -> C) -> Vec<M> {
    let costed: Vec<(M, C)> = moves.into_iter().map(|mv| (mv, cost(mv))).collect();
    let lowest = costed.iter().map(|(_, cost)| cost).min();
    costed.iter().filter(|(_, cost)| Some(cost) == lowest).map(|&(mv, _)| mv).collect()
}

/// The standard deviation of `samples`: a unit that suits any game's scale of scores.
fn spread(samples: &[f64]) -> f64 {
    let count = samples.len().max(1) as f64;
    let mean = samples.iter().sum::<f64>() / count;
    (samples.iter().map(|sample| (sample - mean) * (sample - mean)).sum::<f64>() / count).sqrt()
}
