//! The positions that are remembered, within a limit on memory.
//!
//! Python's `==` decides which are the same. A position that is forgotten and met again gets a new number, so the
//! engine's table can only miss it, and never takes it for another.

use std::collections::HashMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, Weak};

use foldhash::fast::FixedState;
use pyo3::prelude::*;
use smallvec::SmallVec;

use super::node::{Identity, Node};
use crate::call::locked;

/// What the program's commands get, since their `--memory` goes to the engine.
const USUAL_MEMORY: usize = 1 << 30;
/// A node, with its share of the map and of its allocations' headers.
const NODE_BYTES: usize = size_of::<Node>() + 128;
/// A position is expected to be needed for so many times as long again as it has been in use.
const OUTLOOK: u64 = 16;

pub(super) struct Cache {
    entries: Mutex<Entries>,
    /// The last number given.
    clock: AtomicU64,
    pub(super) memory: AtomicUsize,
    /// The most that Python was seen to need for one position.
    pub(super) position_bytes: AtomicUsize,
}

#[derive(Default)]
struct Entries {
    /// By Python's hash.
    buckets: HashMap<isize, SmallVec<[Arc<Node>; 1]>, FixedState>,
    count: usize,
    /// How many were left by the last eviction, which spares those that a search holds.
    survivors: usize,
    evictions: u64,
}

impl Cache {
    pub(super) fn new() -> Cache {
        let (entries, clock, position_bytes) = Default::default();
        Cache { entries, clock, memory: AtomicUsize::new(USUAL_MEMORY), position_bytes }
    }

    #[inline]
    pub(super) fn now(&self) -> u64 {
        self.clock.load(Relaxed)
    }

    /// The node of an equal position or, if there is none, `node`, which is remembered from now on.
    pub(super) fn find_or_add(&self, py: Python<'_>, node: &Arc<Node>) -> PyResult<Arc<Node>> {
        let object = node.object.get(py);
        let (hash, mut place, mut evictions) = (object.hash()?, 0, 0);
        loop {
            let mut entries = locked(&self.entries);
            // Another thread may have had its turn during the last comparison.
            if std::mem::replace(&mut evictions, entries.evictions) != entries.evictions {
                place = 0;
            }
            let bucket = entries.buckets.entry(hash).or_default();
            let Some(other) = bucket.get(place).cloned() else {
                bucket.push(Arc::clone(node));
                let _ = node.identity.set(Identity::Own(self.clock.fetch_add(1, Relaxed) + 1));
                entries.count += 1;
                let capacity = self.memory.load(Relaxed) / (NODE_BYTES + self.position_bytes.load(Relaxed));
                let is_full = entries.count > capacity.max(entries.survivors / 2 * 3);
                drop(entries);
                if is_full {
                    self.evict(capacity / 2);
                }
                return Ok(Arc::clone(node));
            };
            drop(entries);
            if other.object.get(py).is(object) || other.object.get(py).eq(object)? {
                return Ok(other);
            }
            place += 1;
        }
    }

    /// Keeps the nodes that a search holds, and so many of the others.
    #[cold]
    fn evict(&self, kept: usize) {
        let mut entries = locked(&self.entries);
        let is_idle = |node: &Arc<Node>| Arc::strong_count(node) == 1;
        let mut ranks: Vec<_> =
            entries.buckets.values().flatten().filter(|it| is_idle(it)).map(|it| rank(it)).collect();
        let mut evicted = Vec::new();
        if let Some(last) = ranks.len().checked_sub(kept + 1) {
            let highest = *ranks.select_nth_unstable(last).1;
            entries.buckets.retain(|_, bucket| {
                let (leaving, staying): (SmallVec<[_; 1]>, _) =
                    bucket.drain(..).partition(|node| is_idle(node) && rank(node) <= highest);
                evicted.extend(leaving);
                *bucket = staying;
                !bucket.is_empty()
            });
        }
        entries.count -= evicted.len();
        (entries.survivors, entries.evictions) = (entries.count, entries.evictions + 1);
        // Freeing an object can run Python code.
        drop(entries);
        drop(evicted);
        // A link to a node that is gone still holds its allocation.
        for node in locked(&self.entries).buckets.values().flatten() {
            let mut children = locked(&node.children);
            children.iter_mut().filter(|child| child.strong_count() == 0).for_each(|child| *child = Weak::new());
        }
    }
}

/// The lowest are forgotten first. A position with a large tree below it has been in use for long, and so stays.
fn rank(node: &Node) -> (bool, u64) {
    let added = node.cached().map_or(0, |(_, number)| number);
    (node.is_hashed.load(Relaxed), added + OUTLOOK * node.used.load(Relaxed).saturating_sub(added))
}
