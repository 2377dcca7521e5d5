//! Why a survey gave no answer.

use super::Ply;
use crate::Error;

/// Why a [`Survey`](super::Survey) gave no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SurveyError {
    /// The work does not fit in the survey's [memory](super::Survey::memory).
    #[error("this needs about {bytes:.1e} bytes, more than the limit; depth {fits} would fit")]
    #[non_exhaustive]
    TooLarge {
        /// About how much it would take.
        bytes: f64,
        /// Whether that supposes the distinct positions to go on multiplying as they have, which they may not.
        extrapolated: bool,
        /// The greatest depth that fits.
        fits: u32,
    },
    /// The tree is past the survey's [limit on nodes](super::Survey::max_nodes).
    #[error("the tree has about {nodes:.1e} nodes, more than the limit of {limit}; depth {fits} would fit")]
    #[non_exhaustive]
    TooManyNodes {
        /// About how many it has.
        nodes: f64,
        /// How many it may have.
        limit: u64,
        /// The greatest depth that fits.
        fits: u32,
    },
    /// A count is too large for 64 bits.
    #[error("the count at ply {} is too large for 64 bits; depth {fits} would fit", fits + 1)]
    #[non_exhaustive]
    Overflow {
        /// The greatest depth that can be counted.
        fits: u32,
    },
    /// The survey was stopped before the tree was built.
    #[error("stopped before the tree was built")]
    #[non_exhaustive]
    Stopped {
        /// The plies that had been counted.
        plies: Vec<Ply>,
    },
    /// The game is too deep, or the system refused a thread or memory.
    #[error(transparent)]
    Search(#[from] Error),
}
