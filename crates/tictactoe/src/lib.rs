//! Tic-tac-toe for [`nply`]: rules, notation, drawing and an evaluation.
//!
//! ```
//! use nply::Notation;
//! use nply_tictactoe::TicTacToe;
//!
//! let position = TicTacToe::parse_position("XXO/OX./O..")?;
//! assert_eq!(nply::alphabeta(&position, 9)?.score.to_string(), "win in 1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod drawing;
mod notation;
mod rules;
mod square;

pub use rules::TicTacToe;
pub use square::Square;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
