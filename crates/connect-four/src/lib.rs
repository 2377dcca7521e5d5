//! Connect Four for [`nply`]: rules, notation, drawing, a trained evaluation, a book of proofs and the speed hooks, with no search of its own.
//!
//! A move is a column, 1 to 7. A position is its six rows from the top, as in
//! `......./......./......./......./...O.../...X...`; X moves first.

mod bitboard;
mod drawing;
mod features;
mod hooks;
mod notation;
mod position;
mod rules;

pub use bitboard::Column;
pub use notation::pons_score;
pub use position::ConnectFour;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
