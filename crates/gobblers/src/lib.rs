//! Gobblet Gobblers for [`nply`]: tic-tac-toe with three sizes of piece, which cover each other and move.
//!
//! ```
//! use nply::{Game, History, Side};
//! use nply_gobblers::{Gobblers, Size, Square};
//!
//! let mut game = History::new(Gobblers::new());
//! game.play_list("Sb2 Mb2 La1")?;
//! assert_eq!(game.position().top(Square::parse("b2")?), Some((Side::Second, Size::Medium)));
//! assert_eq!(game.position().reserve(Side::First, Size::Large), 1);
//! # Ok::<(), nply::TextError>(())
//! ```

mod bitboard;
mod drawing;
mod evaluation;
mod index;
mod moves;
mod notation;
mod position;
mod rules;
mod scripted;
mod size;
mod square;
mod tactics;

pub use moves::Move;
pub use position::Gobblers;
pub use scripted::Scripted;
pub use size::Size;
pub use square::Square;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
