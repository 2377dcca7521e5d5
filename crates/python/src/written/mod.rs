//! Games that are written in Python, as Rust games.
//!
//! A [`State`] is a position. It asks Python each question once, and keeps the answer in a `Node`. The `Cache` gives
//! equal positions one node, and a number that stands in for Python's hash, which is far too weak for a proof.

mod cache;
mod drawing;
mod moves;
mod node;
mod rules;
mod state;
mod text;
mod typed;

pub(crate) use rules::Purpose;
pub(crate) use state::State;
pub(crate) use typed::WrittenGame;
