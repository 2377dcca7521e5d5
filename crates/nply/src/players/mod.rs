//! Ready opponents, for any game.
//!
//! | For | Use |
//! |---|---|
//! | a game at your own strength | [`Level`] |
//! | a game that a child can win | [`Gracious`] |
//! | the best move there is | [`Perfect`], or [`Best`] with limits of your own |
//! | one kind of search | [`Search`] for alpha-beta, [`Puct`] for MCTS with an evaluation |
//! | a game that has no evaluation | [`Mcts`], or [`Hybrid`] to analyse it |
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

pub(crate) mod choosing;
mod gracious;
mod hybrid;
mod level;
mod mcts;
pub(crate) mod player;
mod puct;
mod search;
mod simple;
mod tactics;

pub use gracious::Gracious;
pub use hybrid::Hybrid;
pub use level::Level;
pub use mcts::Mcts;
pub use puct::Puct;
pub use search::{Best, Perfect, Search};
pub use simple::{Blocker, Casual, First, Random};
