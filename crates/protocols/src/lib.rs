//! GTP and NBoard for any nply game: being another program's engine, and seating one as a player.
//!
//! This crate serves nply's own front ends, and all of it may change in any release.
//! A program uses `nply-terminal`.
#![doc(hidden)]

mod gtp;
mod lines;
mod nboard;
mod outside;
mod protocol;
mod service;

pub use gtp::Gtp;
pub use nboard::NBoard;
pub use outside::{Controller, Link};
pub use protocol::{GTP, Protocol, protocols_of};
pub use service::{Ceilings, Service};
