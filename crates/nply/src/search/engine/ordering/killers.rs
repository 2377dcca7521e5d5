//! Killer moves and the history heuristic: which moves have caused cutoffs lately, for any type of move.

use std::hash::Hash;

use crate::Side;
use crate::platform::hash::move_hash;

/// A move's hash in nine bits. It only orders moves, so two may share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MoveTag(pub(crate) u16);

pub(crate) const TAGS: usize = 512;

impl MoveTag {
    pub(crate) const NONE: MoveTag = MoveTag(0);

    #[inline(always)]
    pub(crate) fn of(mv: impl Hash) -> MoveTag {
        MoveTag(((move_hash(mv) >> 55) as u16).max(1))
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % TAGS
    }
}

const PLIES: usize = 64;
/// History counts stay within this, either way.
const LIMIT: i32 = 1 << 14;

/// One thread's memory of cutoffs.
pub(crate) struct KillersAndHistory {
    /// The last move that caused a cutoff at each ply.
    killers: [MoveTag; PLIES],
    /// For each side, how often a move caused a cutoff, against how often it failed to.
    history: [[i16; TAGS]; 2],
}

impl KillersAndHistory {
    pub(crate) fn new() -> KillersAndHistory {
        KillersAndHistory { killers: [MoveTag::NONE; PLIES], history: [[0; TAGS]; 2] }
    }

    /// How likely the move is to cause a cutoff. Higher is likelier.
    #[inline(always)]
    pub(crate) fn rank(&self, side: Side, ply: u32, tag: MoveTag) -> i32 {
        let killer = if self.killers[ply as usize % PLIES] == tag { LIMIT / 16 } else { 0 };
        killer + i32::from(self.history[side.index()][tag.index()])
    }

    /// Notes that a move caused a cutoff, after the moves `failed` did not.
    #[inline(always)]
    pub(crate) fn record(&mut self, side: Side, ply: u32, tag: MoveTag, failed: impl Iterator<Item = MoveTag>) {
        self.killers[ply as usize % PLIES] = tag;
        let history = &mut self.history[side.index()];
        // Each count drifts towards a limit, so recent events weigh most.
        let mut pull = |tag: MoveTag, towards: i32| {
            let count = &mut history[tag.index()];
            *count += ((towards - i32::from(*count)) >> 3) as i16;
        };
        pull(tag, LIMIT);
        failed.for_each(|tag| pull(tag, -LIMIT));
    }
}
