//! Working a tablebase out.

use super::chance::value_iteration;
use super::error::TablebaseError;
use super::explorer::Explorer;
use super::sweeps;
use super::table::Tablebase;
use super::task::{Progress, Task};
use crate::platform::{DEFAULT_MEMORY, useful_threads};
use crate::{Game, Stop};

/// A game's own index pays once more than one in so many of its numbers can be reached.
pub(super) const SPARSE: u64 = 64;

/// Makes a [`Tablebase`] by retrograde analysis. The table is the same on any number of threads.
///
/// It needs about 22 bytes for each position and 4 for each move or, with a
/// [dense index](Game::tablebase_index), 1.25 for each number. A no-progress rule makes that 28, and 4.25.
///
/// With [dice](Game::HAS_CHANCE) it uses value iteration, to within about 10<sup>-8</sup>. That takes 50 bytes for each
/// position before a roll beside the position itself, or 16 with an index.
#[derive(Clone, Debug)]
#[must_use]
pub struct Builder {
    threads: usize,
    memory: usize,
    stop: Stop,
}

impl Builder {
    /// A builder with one thread and up to 256 MB.
    pub fn new() -> Builder {
        Builder { threads: 1, memory: DEFAULT_MEMORY, stop: Stop::new() }
    }

    /// Works on this many threads.
    pub fn threads(self, threads: usize) -> Builder {
        Builder { threads: useful_threads(threads), ..self }
    }

    /// Refuses a game that needs more than `bytes`, as soon as that is known.
    pub fn memory(self, bytes: usize) -> Builder {
        Builder { memory: bytes, ..self }
    }

    /// Gives up once `stop` is stopped.
    pub fn stop(self, stop: Stop) -> Builder {
        Builder { stop, ..self }
    }

    /// The table of every position that can be reached from `start`.
    pub fn build<G: Game>(&self, start: &G) -> Result<Tablebase<G>, TablebaseError> {
        self.build_with(start, |_| {})
    }

    /// As [`build`](Builder::build), and tells `report` of the progress very often.
    pub fn build_with<G: Game>(
        &self,
        start: &G,
        report: impl Fn(Progress) + Sync,
    ) -> Result<Tablebase<G>, TablebaseError> {
        let goes_on = &|progress| {
            report(progress);
            !self.stop.is_stopped()
        };
        build(start, &Task { threads: self.threads, memory: self.memory, goes_on })
    }
}

impl Default for Builder {
    fn default() -> Builder {
        Builder::new()
    }
}

fn build<G: Game>(start: &G, task: &Task<'_>) -> Result<Tablebase<G>, TablebaseError> {
    if const { G::HAS_CHANCE } {
        return value_iteration(start, task);
    }
    // Sweeps go by distance alone.
    if start.tablebase_size() > 0 && !G::HAS_MARGIN {
        match by_graph(start, start.tablebase_size() / SPARSE, task) {
            Ok(Some(table)) => return Ok(table),
            Ok(None) | Err(TablebaseError::TooLarge { .. } | TablebaseError::TooManyMoves) => {}
            Err(error) => return Err(error),
        }
        if let Some(contents) = sweeps::solve(start, task)? {
            return Ok(Tablebase::new(start.clone(), contents));
        }
    }
    by_graph(start, u64::MAX, task)?.ok_or(TablebaseError::TooManyMoves)
}

/// The table, unless it has more than `most` positions.
fn by_graph<G: Game>(start: &G, most: u64, task: &Task<'_>) -> Result<Option<Tablebase<G>>, TablebaseError> {
    let mut explorer = Explorer::new(start)?;
    while explorer.step(task)? && explorer.positions() <= most {}
    (explorer.positions() <= most).then(|| explorer.finish(task)).transpose()
}
