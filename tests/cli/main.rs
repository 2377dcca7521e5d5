//! End to end, through the real binary.

mod archives;
mod browser;
#[cfg(unix)]
mod conflicts;
#[cfg(unix)]
mod front_ends;
mod games;
mod help;
mod patterns;
mod play;
mod players;
mod protocols;
mod reading;
mod review;
mod search;
mod support;
mod tablebases;
mod training;
mod tree;
mod tuning;
mod web;
mod writing;
