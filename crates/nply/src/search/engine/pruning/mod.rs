//! Searching less: cutoffs that are certain, and reductions that are likely to be right.

pub(super) mod cutoffs;
pub(super) mod lmr;
pub(super) mod probcut;
