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
//! | see how search works | [`minimax()`], [`negamax()`], [`alphabeta()`] |
//! | count or build the tree | [`tree`] |
//! | seat an opponent | [`Player`], [`players`], [`book`] |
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

mod analysis;
mod bitboards;
mod bounds;
mod cells;
mod countdown;
#[doc(hidden)]
pub mod cpu;
mod drawing;
mod engine;
mod error;
mod error_table;
mod evaluator;
mod game;
mod hash;
mod history;
mod limits;
mod notation;
mod outcome;
mod platform;
mod player;
mod query;
mod random;
mod rectangle;
mod repetition;
mod score;
mod side;
mod slots;
mod sorting;
mod square;
mod stop;
mod tags;
mod text;
mod textbook;
mod tuning;
mod typed_moves;
mod value;
mod variant;

pub use analysis::{Analysis, ScoredMove};
pub use bitboards::Bitboards;
pub use bounds::Bounds;
pub use drawing::{Cell, Colour, Drawing, Picture, Piece, Shape, Spot, Surface, Tiling};
pub use engine::Engine;
pub use error::Error;
pub use evaluator::Evaluator;
pub use game::Game;
pub use history::History;
pub use notation::{Notation, TextError};
pub use outcome::{Outcome, Verdict};
pub use player::{Player, Thinking};
pub use query::{Query, Selectivity};
pub use rectangle::{Point, Rectangle};
pub use score::Score;
pub use side::Side;
pub use square::Square;
pub use stop::Stop;
#[doc(hidden)]
pub use text::{is_unprintable, plain_text, printable, xml_text};
pub use textbook::{Textbook, alphabeta, minimax, negamax};
pub use tuning::Tuning;
pub use value::{MAX_PLIES, Value};
pub use variant::Variant;
#[doc(hidden)]
pub use variant::variant_of_size;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
