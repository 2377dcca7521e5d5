//! Solving the parts in order. Those of one level do not depend on each other, so the threads share them.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::sync::{Mutex, PoisonError};

use super::equations::{Equations, Meter};
use super::parts::{self, Part, Parts};
use super::row::Edge;
use super::states::States;
use crate::platform::{Stack, Zeroed};
use crate::tablebase::error::TablebaseError;
use crate::tablebase::task::Task;

/// The error that the parts may add up to, in proportion to the widest mean. A winning chance has half of it.
const TOLERANCE: f64 = 2e-8;
/// A part's share is never less, since it must stay clear of the rounding.
const LEAST_TOLERANCE: f64 = 2e-11;
/// A thread takes parts of about so many states at a time.
const BATCH: usize = 4096;

pub(super) struct Solution {
    /// How many numbers there are, and how many of them are states that can be reached.
    pub(super) count: usize,
    pub(super) reached: usize,
    /// As in [`Parts`].
    ranks: Zeroed<AtomicU32>,
    /// The bits of each mean, in the order of the ranks.
    means: Zeroed<AtomicU64>,
    /// No mean is further than this from the truth.
    pub(super) error: f64,
}

impl Solution {
    #[inline]
    pub(super) fn means(&self) -> impl Iterator<Item = Option<f64>> {
        let (ranks, means) = (&self.ranks[..self.count], &*self.means);
        let mean = move |rank: u32| f64::from_bits(means[rank as usize].load(Relaxed));
        ranks.iter().map(move |rank| rank.load(Relaxed).checked_sub(1).map(mean))
    }
}

pub(super) fn solve<S: States>(states: &S, roots: &[u32], task: &Task<'_>) -> Result<Solution, TablebaseError> {
    // The marks of the search, and then the table itself.
    task.ensure_room(states.bytes() as u64 + 8 * states.count() as u64)?;
    let parts = parts::find(states, roots, task)?;
    let (means, reached, decided) = (Zeroed::new(parts.order.len())?, parts.order.len(), AtomicU64::new(0));
    let levels = || parts.list.chunk_by(|a, b| a.level == b.level);
    // An error of one part passes undiminished at most into those above it, so the levels' errors add up.
    let circling = levels().filter(|level| level.iter().any(|part| part.ranks.len() > 1)).count();
    let tolerance = (TOLERANCE / circling.max(1) as f64).max(LEAST_TOLERANCE);
    let (report, spares) = (&|| task.report(reached as u64, decided.load(Relaxed)), Mutex::new(Vec::new()));
    let spares = || spares.lock().unwrap_or_else(PoisonError::into_inner);
    let (mut error, mut largest) = (0.0, 0);
    for level in levels() {
        // A thread keeps the room that its largest part has taken.
        largest = level.iter().map(|part| part.ranks.len()).fold(largest, usize::max);
        let task = Task { threads: threads_that_fit(states, &parts, largest, task)?, ..*task };
        spares().truncate(task.threads);
        // Numbers that are not negative have their bits in order.
        let worst = AtomicU64::new(0);
        task.share(Stack::of::<S::Game>(), &mut batches(level).into_iter(), &|batch| {
            let (mut equations, mut meter): (Equations, _) = (spares().pop().unwrap_or_default(), Meter::new(report));
            for part in batch {
                equations.load(states, &parts, part, &means, &mut meter)?;
                worst.fetch_max(equations.solve(tolerance, &mut meter)?.to_bits(), Relaxed);
                let own = &means[part.ranks.start as usize..part.ranks.end as usize];
                own.iter().zip(&equations.means).for_each(|(own, mean)| own.store(mean.to_bits(), Relaxed));
                decided.fetch_add(own.len() as u64, Relaxed);
            }
            spares().push(equations);
            report()
        })?;
        error += f64::from_bits(worst.into_inner());
    }
    Ok(Solution { count: states.count(), reached, ranks: parts.ranks, means, error })
}

/// How many threads have room for a part of `size` states each.
fn threads_that_fit(
    states: &impl States,
    parts: &Parts,
    size: usize,
    task: &Task<'_>,
) -> Result<usize, TablebaseError> {
    // Its rows may be longer than the average, and some of their edges are copied.
    let row = 2 * size_of::<Edge>() as u64 * parts.edges.div_ceil(parts.order.len() as u64);
    let (shared, each) = (parts.bytes(states) as u64, size as u64 * (row + 48));
    task.ensure_room(shared + each)?;
    Ok(((task.memory as u64 - shared) / each).min(task.threads as u64) as usize)
}

/// The parts of a `level` in runs that are worth a thread, the largest first.
fn batches(mut level: &[Part]) -> Vec<&[Part]> {
    let mut batches = Vec::new();
    while !level.is_empty() {
        let (mut states, mut count) = (0, 0);
        while count < level.len() && states < BATCH {
            (states, count) = (states + level[count].ranks.len(), count + 1);
        }
        batches.push((states, &level[..count]));
        level = &level[count..];
    }
    batches.sort_by_key(|&(states, _)| std::cmp::Reverse(states));
    batches.into_iter().map(|(_, batch)| batch).collect()
}
