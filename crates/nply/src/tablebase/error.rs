//! Why a tablebase cannot be built or read.

use std::io;

use crate::rules::chance::BadWeights;

/// Why a tablebase cannot be built or read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TablebaseError {
    /// The positions do not fit in the memory allowed.
    #[error("the tablebase needs at least {needed} bytes of memory, and may use {allowed}")]
    #[non_exhaustive]
    TooLarge {
        /// The least that it could do with, in bytes. The true need may be far greater.
        needed: u64,
        /// The memory allowed, in bytes.
        allowed: u64,
    },
    /// There are more moves than a table can number, whatever the memory.
    #[error("the tablebase would have more than 4 billion moves; only a game with a `tablebase_index` can go beyond")]
    TooManyMoves,
    /// The game's `Hash` or its index cannot tell positions apart.
    #[error("{0}")]
    Indistinct(&'static str),
    /// A position before a roll has no rolls, or their [weights](crate::Game::chance_weight) are all zero.
    #[error("{}", BadWeights)]
    BadWeights,
    /// What is named cannot serve a game with [dice](crate::Game::HAS_CHANCE).
    #[error("{0} cannot serve a game with dice")]
    NotForDice(&'static str),
    /// The build was stopped.
    #[error("stopped before the tablebase was whole")]
    Stopped,
    /// The file cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is something else.
    #[error("it is not a tablebase")]
    NotATablebase,
    /// The file has a version that this release does not know.
    #[error("the tablebase has format version {0}, which needs a newer nply")]
    Version(u32),
    /// The file is for another game, or another variant.
    #[error("the tablebase is for {found}, not for {expected}")]
    #[non_exhaustive]
    OtherGame {
        /// What the file names.
        found: String,
        /// What it was opened for.
        expected: String,
    },
    /// The game's rules, or the way that it stores a position, are not those that the file was made with.
    #[error("the tablebase was made with other rules, or with positions that are stored differently; build it again")]
    OtherRules,
    /// The file is cut short or has been changed.
    #[error("the tablebase is damaged: {0}")]
    Damaged(String),
}
