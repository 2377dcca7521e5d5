//! The Go Text Protocol, for any game: the first side is `black`, and moves are the game's own text.

mod controller;
mod server;
mod spelling;
mod vocabulary;

pub use controller::Gtp;
pub(crate) use controller::seat;
pub(crate) use server::serve;
