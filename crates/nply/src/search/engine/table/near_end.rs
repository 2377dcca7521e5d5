//! A thread's own small table, for positions so near the end that a miss in the cache costs as much as solving them.

use crate::{Bounds, Value};

/// It stays in the second-level cache. Eight times as many slots saved under 3% of the nodes, and no time.
const SLOTS: usize = 1 << 12;

/// The last proof for each slot. It is empty until the first, since most searches never come near the end.
#[derive(Default)]
pub(crate) struct NearTable(Vec<(u64, Bounds)>);

impl NearTable {
    /// The answer that it has to "is the value above `alpha`?".
    #[inline(always)]
    pub(crate) fn cutoff(&self, key: u64, alpha: Value) -> Option<Value> {
        self.0.get(slot(key)).filter(|(held, _)| *held == key)?.1.cutoff(alpha)
    }

    #[inline(always)]
    pub(crate) fn store(&mut self, key: u64, bounds: Bounds) {
        if self.0.len() != SLOTS {
            self.0 = vec![(0, Bounds::UNKNOWN); SLOTS];
        }
        self.0[slot(key)] = (key, bounds);
    }
}

/// Fibonacci hashing, which is quicker than the main table's mixing and spreads the top bits as well.
#[inline(always)]
fn slot(key: u64) -> usize {
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOTS.ilog2())) as usize
}
