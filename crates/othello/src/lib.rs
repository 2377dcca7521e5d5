//! Othello for [`nply`]: rules, notation, drawing, speed hooks and a trained evaluation.
//!
//! ```
//! use nply::{Game, Notation, Side};
//! use nply_othello::Othello;
//!
//! let start = Othello::new();
//! let opening = start.parse_move("f5")?;
//! assert_eq!(start.flips(opening).map(|disc| disc.to_string()).collect::<Vec<_>>(), ["e5"]);
//! assert_eq!(start.play(opening).count(Side::First), 4);
//! # Ok::<(), nply::TextError>(())
//! ```

pub mod formats;

mod bitboard;
mod board;
mod endgame;
mod evaluation;
mod hooks;
mod moves;
mod notation;
mod openings;
mod patterns;
mod position;
mod rules;
mod square;
mod stability;

pub use moves::Move;
pub use position::Othello;
pub use square::Square;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
