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

mod decode;
mod editing;
mod game_record;
mod notes;
mod ply;
mod reader;
mod result;
mod sgf_names;
#[cfg(test)]
mod tests;
mod variations;
mod write;
mod write_pdn;
mod write_sgf;

#[doc(hidden)]
pub use crate::notation::tags::Tags;
pub use decode::decode_text;
#[doc(hidden)]
pub use decode::is_binary;
#[doc(hidden)]
pub use editing::{Annotation, Census, Edit, Step};
pub use game_record::{Record, Records};
pub use reader::read;
#[doc(hidden)]
pub use reader::{ProblemLine, count_saved_games, from_first_properties, read_cow, read_problems};
