//! Saved games: one PGN-style format for every game, and text as people save and paste it.
//!
//! A [`Record`] displays as a saved game, and [`read`] reads it back.
//!
//! ```
//! # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/doctests/nim.rs")); }
//! # use {nim::Nim, nply::Side};
//! use nply::History;
//! use nply::record::{self, Record};
//!
//! let start = Nim { stones: 6, turn: Side::First };
//! let mut history = History::new(start.clone());
//! history.play_list("2 1 3")?;
//! let saved = Record::new(history, ["Ada", "level:3"]).to_string();
//! assert!(saved.contains("1. 2 1 2. 3 1-0"));
//!
//! let loaded = record::read(&start, &saved).next().unwrap()?;
//! assert_eq!(loaded.history.moves(), [2, 1, 3]);
//! assert_eq!(loaded.players[0], "Ada");
//! # Ok::<(), nply::TextError>(())
//! ```

mod annotations;
mod decode;
mod draft;
mod games;
mod lines;
mod looks;
mod moves;
mod problems;
mod result;
mod tags;
#[cfg(test)]
mod tests;
mod write;

pub use decode::decode_text;
pub use games::read;
#[doc(hidden)]
pub use problems::{ProblemLine, read_problems};

use crate::{Game, History, TextError, printable};

/// The version of the saved-game format that this release writes, and the newest that it reads.
const VERSION: u32 = 1;

/// The games of a file in any format, one at a time. Each is read in full, or is an error.
pub type Records<'a, G> = Box<dyn Iterator<Item = Result<Record<G>, TextError>> + 'a>;

/// A game and who played it.
///
/// It displays in the saved-game format. Several may be written to one file, one after another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record<G: Game> {
    /// The starting position and the moves.
    pub history: History<G>,
    /// The players' names, by [`Side::index`](crate::Side::index). An unknown name is empty.
    pub players: [String; 2],
    /// What a reader found odd without it spoiling the game, such as a result that the moves do not give.
    pub warning: Option<String>,
}

impl<G: Game> Record<G> {
    /// A record of `history`. Control characters in the names are replaced by escapes.
    pub fn new(history: History<G>, players: [impl AsRef<str>; 2]) -> Record<G> {
        Record { history, players: players.map(|name| printable(name.as_ref())), warning: None }
    }
}
