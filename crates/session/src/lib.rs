//! The nply application without a screen: playing, studying, archives and matches, for any game.
//!
//! This crate serves nply's own front ends, and all of it may change in any release.
//! A program uses `nply-terminal`.
//!
//! A game's type is erased once, in `erased`. Searching, counting and training stay generic behind it, and
//! the rest is compiled once for all games. Nothing here touches a terminal, a file or a thread:
//! long work is a blocking call with a stop and a progress callback.

#[doc(hidden)]
pub mod answers;
#[doc(hidden)]
pub mod archive;
#[doc(hidden)]
pub mod board;
#[doc(hidden)]
pub mod controller;
#[doc(hidden)]
pub mod convert;
#[doc(hidden)]
pub mod describe;
#[doc(hidden)]
pub mod erased;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod matches;
#[doc(hidden)]
pub mod play;
#[doc(hidden)]
pub mod review;
#[doc(hidden)]
pub mod seats;
#[doc(hidden)]
pub mod study;
#[doc(hidden)]
pub mod trial;
#[doc(hidden)]
pub mod words;
