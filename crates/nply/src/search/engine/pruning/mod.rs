//! Searching less: cutoffs that are certain, and guesses that are likely to be right.

pub(super) mod cutoffs;
mod futility;
mod late_moves;
mod null_move;
mod probcut;
