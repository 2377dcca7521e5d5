//! A transposition table entry, packed into 64 bits.

use crate::search::engine::node_result::{NodeResult, Trust};
use crate::search::engine::ordering::killers::MoveTag;
use crate::{Bounds, MAX_PLIES, Value};

/// Depths from here up mean "searched to the end of the game". The excess is
/// the logarithm of the nodes that it took, so that dear entries are kept.
pub(crate) const TO_END: u32 = MAX_PLIES + 1;

/// What a search found. Distances count from the position itself, not from the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) bounds: Bounds,
    pub(crate) best: MoveTag,
    pub(crate) depth: u32,
    pub(crate) trust: Trust,
}

impl Entry {
    /// The answer that this entry gives to "is the value above `alpha`?".
    #[inline(always)]
    pub(crate) fn cutoff(&self, alpha: Value) -> Option<NodeResult> {
        self.bounds.cutoff(alpha).map(|value| NodeResult { value, trust: self.trust })
    }

    /// What to keep when `newer` is stored for the same position. `is_current`
    /// says whether `self` comes from the search now running.
    #[inline(always)]
    pub(crate) fn merge(self, mut newer: Entry, is_current: bool) -> Entry {
        let (reach, newer_reach) = (self.depth.min(TO_END), newer.depth.min(TO_END));
        if reach > newer_reach && (is_current || reach == TO_END) {
            return self;
        }
        if newer.best == MoveTag::NONE && (reach == TO_END || newer_reach < TO_END) {
            newer.best = self.best;
        }
        let both = self.bounds.and(newer.bounds);
        if reach == newer_reach && self.trust >= newer.trust && both.lower <= both.upper {
            newer.bounds = both;
        }
        if reach == newer_reach {
            newer.depth = newer.depth.max(self.depth);
        }
        newer
    }
}

/// An [`Entry`] and the generation of the search that wrote it. All zeros knows nothing.
///
/// From the lowest bit: lower bound 18, upper bound 18, move 9, trust 3, depth 12, generation 4.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Packed(pub(crate) u64);

pub(crate) const GENERATIONS: u8 = 16;

impl Packed {
    #[inline(always)]
    pub(crate) fn new(entry: Entry, generation: u8) -> Packed {
        let gap = |low: Value, high: Value| (high.0 - low.0).clamp(0, 2 * Value::MAX.0) as u64;
        Packed(
            gap(Value::MIN, entry.bounds.lower)
                | gap(entry.bounds.upper, Value::MAX) << 18
                | u64::from(entry.best.0) << 36
                | u64::from(entry.trust.0) << 45
                | u64::from(entry.depth) << 48
                | u64::from(generation) << 60,
        )
    }

    #[inline(always)]
    pub(crate) fn entry(self) -> Entry {
        let lower = Value::MIN.offset(self.field(0, 18) as i32);
        let upper = Value::MAX.offset(-(self.field(18, 18) as i32));
        Entry {
            bounds: Bounds { lower, upper },
            best: MoveTag(self.field(36, 9) as u16),
            trust: Trust(self.field(45, 3) as u8),
            depth: self.field(48, 12),
        }
    }

    #[inline(always)]
    pub(crate) fn generation(self) -> u8 {
        self.field(60, 4) as u8
    }

    /// How much it would hurt to lose the entry: older searches go first, then shallower ones.
    #[inline(always)]
    pub(crate) fn worth(self, generation: u8) -> u32 {
        let depth = self.field(48, 12);
        depth | u32::from(self.generation() == generation && depth > 0) << 12
    }

    #[inline(always)]
    fn field(self, start: u32, width: u32) -> u32 {
        (self.0 >> start) as u32 & ((1 << width) - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_extremes_of_every_field_survive_packing() {
        for value in [Value::MIN, Value::loss_in(0), Value::ZERO, Value::win_in(MAX_PLIES), Value::MAX] {
            let entry =
                Entry { bounds: Bounds::exactly(value), best: MoveTag(511), depth: TO_END + 64, trust: Trust::PROVEN };
            let packed = Packed::new(entry, GENERATIONS - 1);
            assert_eq!((packed.entry(), packed.generation()), (entry, GENERATIONS - 1));
        }
        assert_eq!(Packed(0).entry().bounds, Bounds::UNKNOWN);
    }
}
