//! The Go Text Protocol, for any game: the first side is `black`, and moves are the game's own text.

mod clock;
mod controller;
mod server;
mod vocabulary;

pub use controller::Gtp;
pub(crate) use controller::seat;
pub(crate) use server::serve;
