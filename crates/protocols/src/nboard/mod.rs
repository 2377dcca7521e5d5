//! The NBoard protocol, version 2, which Othello programs speak.

mod controller;
mod record_times;
mod server;
mod vocabulary;

pub use controller::NBoard;
pub(crate) use controller::seat;
pub(crate) use server::serve;
