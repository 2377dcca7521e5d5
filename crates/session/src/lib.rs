//! The nply application without a screen: playing, studying, archives and matches, for any game.
//!
//! This crate serves nply's own front ends, and all of it may change in any release.
//! A program uses `nply-terminal`.
//!
//! A game's type is erased once, in `erased`. Searching, counting and training stay generic behind it, and
//! the rest is compiled once for all games. Nothing here touches a terminal, a file or a thread:
//! long work is a blocking call with a stop and a progress callback.
#![doc(hidden)]

pub mod answers;
pub mod archive;
pub mod board;
pub mod controller;
pub mod convert;
pub mod describe;
pub mod erased;
pub mod limits;
pub mod matches;
pub mod play;
pub mod review;
pub mod seats;
pub mod study;
pub mod time_control;
pub mod training;
pub mod trees;
pub mod words;
