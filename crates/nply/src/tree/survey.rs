//! How deep to look at a tree, and with what.

use std::fmt;
use std::sync::Arc;

use crate::platform::cores;
use crate::{Error, MAX_PLIES, Stop};

/// How deep to look at a game's tree, and with what. The [module](super) has an example.
///
/// Every answer is a list from ply 1 that ends at the depth, or at the last ply
/// that has nodes. A pass takes a ply, a finished game has no children, and a
/// repeated position ends nothing.
#[derive(Clone)]
#[must_use]
pub struct Survey {
    pub(super) depth: u32,
    pub(super) threads: usize,
    pub(super) memory: usize,
    pub(super) max_nodes: u64,
    pub(super) outcomes: bool,
    pub(super) cache: bool,
    pub(super) symmetry: bool,
    pub(super) seed: u64,
    pub(super) stop: Stop,
    pub(super) progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Survey {
    /// A survey down to `depth` plies, on one thread and in at most 1 GB.
    pub fn new(depth: u32) -> Survey {
        Survey {
            // One ply more than is allowed shows whether the game goes on.
            depth: depth.min(MAX_PLIES + 1),
            threads: 1,
            memory: 1 << 30,
            max_nodes: u64::MAX,
            outcomes: false,
            cache: false,
            symmetry: false,
            seed: 0,
            stop: Stop::new(),
            progress: None,
        }
    }

    /// Looks down to another depth.
    pub fn depth(self, depth: u32) -> Survey {
        Survey { depth: depth.min(MAX_PLIES + 1), ..self }
    }

    /// Works on at most this many threads. No answer depends on it.
    pub fn threads(self, threads: usize) -> Survey {
        // A few more than there are cores do no harm; a thousand would only take memory.
        Survey { threads: threads.clamp(1, 4 * cores()), ..self }
    }

    /// Holds at most `bytes` of nodes and positions. What a position keeps on the heap is not seen.
    pub fn memory(self, bytes: usize) -> Survey {
        Survey { memory: bytes, ..self }
    }

    /// Refuses to [build](Survey::build) more than this many nodes below the root.
    pub fn max_nodes(self, nodes: u64) -> Survey {
        Survey { max_nodes: nodes, ..self }
    }

    /// Whether a count also finds the [games that end](super::Ply::outcomes) at each ply. That is slower.
    pub fn outcomes(self, wanted: bool) -> Survey {
        Survey { outcomes: wanted, ..self }
    }

    /// Whether a [count](Survey::count) walks equal and symmetric positions only once. The numbers stay exact.
    pub fn cache(self, wanted: bool) -> Survey {
        Survey { cache: wanted, ..self }
    }

    /// Whether [`distinct`](Survey::distinct) takes symmetric positions as one.
    pub fn symmetry(self, wanted: bool) -> Survey {
        Survey { symmetry: wanted, ..self }
    }

    /// Draws another sample for an [estimate](Survey::estimate).
    pub fn seed(self, seed: u64) -> Survey {
        Survey { seed, ..self }
    }

    /// Answers with the plies that are complete as soon as `stop` is stopped.
    pub fn stop(self, stop: Stop) -> Survey {
        Survey { stop, ..self }
    }

    /// Calls `report` as the work goes on: often, and from any thread.
    pub fn on_progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Survey {
        Survey { progress: Some(Arc::new(report)), ..self }
    }
}

/// How far a [`Survey`] has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The ply that it is working towards.
    pub ply: u32,
    /// How much of that work is done, from 0 to 1.
    pub fraction: f64,
    /// About how long that work will still take, once some of it is done.
    pub seconds_left: Option<f64>,
    /// The same with all deeper plies, where that can be foreseen. It may be more than a `Duration` holds.
    pub seconds_left_in_all: Option<f64>,
}

impl fmt::Debug for Survey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Survey").field("depth", &self.depth).finish_non_exhaustive()
    }
}

/// The rows of an answer, unless the game outlasts [`MAX_PLIES`].
pub(super) fn within_max_plies<T>(rows: Vec<T>) -> Result<Vec<T>, Error> {
    if rows.len() > MAX_PLIES as usize { Err(Error::TooDeep) } else { Ok(rows) }
}
