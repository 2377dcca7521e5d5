//! Two-player game-tree search: write a game's rules once, and get its tree,
//! a perfect solver and opponents.
//!
//! Start with [`Game`], which has an example. Then:
//!
//! | To | Use |
//! |---|---|
//! | test your rules | [`check`] |
//! | find a good move, or prove the best | [`Engine`] |
//! | solve every position | [`tablebase`] |
//! | see how search works | [`minimax()`], [`negamax()`], [`alphabeta()`], [`expectiminimax()`] |
//! | count or build the tree | [`tree`] |
//! | seat an opponent | [`Player`], [`players`], [`book`], [`Clock`], [`Dice`] |
//! | read and write text | [`Notation`], [`History`], [`record`] |
//! | draw the board | [`Drawing`] |
//! | learn an evaluation | [`training`] |
//!
//! The other examples play the `Nim` of that one. Everything works on one thread unless it is given more.
//!
//! Items that these pages do not show are for nply's own crates, and may change in any release.

#[doc(hidden)]
pub mod board;
pub mod book;
pub mod check;
pub mod players;
pub mod record;
pub mod tablebase;
pub mod training;
pub mod tree;

mod notation;
mod platform;
mod rules;
mod search;

pub use board::bitboards::Bitboards;
pub use board::drawing::{Cell, Colour, Drawing, Picture, Piece, Shape, Spot, Surface, Tiling};
pub use board::rectangle::{Point, Rectangle};
pub use board::square::Square;
#[doc(hidden)]
pub use notation::stored_variant;
#[doc(hidden)]
pub use notation::text::{is_unprintable, plain_text, printable, xml_text};
pub use notation::{Notation, TextError};
#[doc(hidden)]
pub use platform::{cpu, maths, on_thread_stack};
pub use players::player::{Player, Thinking};
#[doc(hidden)]
pub use rules::chance;
pub use rules::dice::Dice;
pub use rules::game::Game;
pub use rules::history::History;
pub use rules::outcome::{Outcome, Verdict};
pub use rules::side::Side;
pub use rules::variant::Variant;
#[doc(hidden)]
pub use rules::variant::variant_of_size;
pub use search::analysis::{Analysis, ScoredMove};
pub use search::bounds::Bounds;
pub use search::clock::Clock;
pub use search::engine::Engine;
pub use search::error::Error;
pub use search::evaluator::Evaluator;
pub use search::query::{Query, Selectivity};
pub use search::score::Score;
pub use search::stop::Stop;
pub use search::textbook::{Textbook, alphabeta, expectiminimax, minimax, negamax};
#[doc(hidden)]
pub use search::tuning::Parameter;
pub use search::tuning::Tuning;
pub use search::value::{MAX_PLIES, Value};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
