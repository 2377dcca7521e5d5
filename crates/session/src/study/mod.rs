//! The analysis board: a game's record, a place in its tree, and what a person can do there.

mod board;
mod commentary;
mod order;
mod practice;
mod setup;

pub use board::{Study, prose};
pub use order::Order;
pub use practice::Practice;
pub use setup::Setup;
