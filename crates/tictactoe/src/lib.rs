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

pub use rules::TicTacToe;

/// A square of the board, and the move that marks it.
pub type Square = nply::Square<3>;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
