//! GTP and NBoard for any nply game: being another program's engine, and seating one as a player.
//!
//! This crate serves nply's own front ends, and all of it may change in any release.
//! A program uses `nply-terminal`.

mod gtp;
mod lines;
mod nboard;
mod outside;
mod protocol;
mod service;

#[doc(hidden)]
pub use {
    gtp::Gtp,
    nboard::NBoard,
    outside::{Controller, Link},
    protocol::{GTP, Protocol, protocols_of},
    service::{Ceilings, Service},
};
