//! Checkers (English draughts) for [`nply`]: rules, notation, drawing and a trained evaluation.
//!
//! Moves and positions are written as in PDN. [`nply::record`] reads PDN files, and what it writes is PDN.
//!
//! ```
//! use nply::{History, Notation};
//! use nply_checkers::Checkers;
//!
//! let mut game = History::new(Checkers::new());
//! game.play_list("11-15 22-18 15x22")?;
//! assert!(game.position().position_text().starts_with("W:W21,23,24,"));
//! # Ok::<(), nply::TextError>(())
//! ```

mod bitboard;
mod drawing;
mod evaluation;
mod features;
mod generator;
mod moves;
mod notation;
mod other_kinds;
mod position;
mod rules;

pub use evaluation::hand_written;
pub use moves::Move;
pub use position::Checkers;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
