//! The Royal Game of Ur for [`nply`], by Finkel's rules: rules with dice, notation, drawing, a trained evaluation
//! and a dense index, with no search of its own. The variant is the number of pieces, from 1 to 7.
//!
//! ```text
//!     a  b  c  d  e  f  g  h
//! 1   4* 3  2  1       14* 13     Red's own squares
//! 2   5  6  7  8* 9 10 11  12     shared
//! 3   4* 3  2  1       14* 13     Blue's own squares
//! ```
//!
//! A roll is its number, `0` to `4`. A move is `b3` to enter a piece there, `b3-a2`, `g3-off` or `pass`.
//! A position is the three rows, each side's pieces that wait and that are borne off, the side to move, and its
//! roll if it has rolled: `....../...O..../.X.... 6+0 5+1 blue 2`. `X` is Blue, who rolls first.

mod drawing;
mod features;
mod index;
mod notation;
mod position;
mod rules;

pub use position::Ur;
pub use rules::Move;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
