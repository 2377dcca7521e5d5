//! The analysis board: a game's record, a place in its tree, and what a person can do there.

mod board;
mod commentary;
mod navigation;
mod practice;
mod setup;
mod try_again;

pub use board::{Study, prose};
pub use practice::Practice;
pub use setup::Setup;
