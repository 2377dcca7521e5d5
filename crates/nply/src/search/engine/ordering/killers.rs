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

/// Pairs of a move and its reply share so many counts.
const PAIRS: usize = 8192;

/// One thread's memory of cutoffs.
pub(crate) struct KillersAndHistory {
    /// The last move that caused a cutoff at each ply.
    killers: [MoveTag; PLIES],
    /// For each side, how often a move caused a cutoff, against how often it failed to.
    history: [[i16; TAGS]; 2],
    /// The same for a move as the reply to another: counter-move history.
    replies: [i16; PAIRS],
    /// The move that led to each ply.
    line: [MoveTag; PLIES],
}

impl KillersAndHistory {
    pub(crate) fn new() -> KillersAndHistory {
        let (killers, line) = ([MoveTag::NONE; PLIES], [MoveTag::NONE; PLIES]);
        KillersAndHistory { killers, history: [[0; TAGS]; 2], replies: [0; PAIRS], line }
    }

    /// Keeps so many `percent` of each count, for a search from a later position.
    pub(crate) fn fade(&mut self, percent: u32) {
        self.killers = [MoveTag::NONE; PLIES];
        for count in self.history.as_flattened_mut().iter_mut().chain(&mut self.replies) {
            *count = ((i32::from(*count) * (percent * 256 / 100) as i32) >> 8) as i16;
        }
    }

    /// Notes that the search goes down a move at `ply`.
    #[inline(always)]
    pub(crate) fn enter(&mut self, ply: u32, tag: MoveTag) {
        self.line[(ply as usize + 1) % PLIES] = tag;
    }

    /// Says how likely a move is to cause a cutoff: higher is likelier. Its count as a reply weighs so many percent.
    /// What all moves share is read once.
    #[inline(always)]
    pub(crate) fn ranker(&self, side: Side, ply: u32, reply_weight: u32) -> impl Fn(MoveTag) -> i32 {
        let (killer, last) = (self.killers[ply as usize % PLIES], self.line[ply as usize % PLIES]);
        let (history, reply_weight) = (&self.history[side.index()], (reply_weight * 256 / 100) as i32);
        #[inline(always)]
        move |tag| {
            let reply = if reply_weight > 0 { i32::from(self.replies[pair(last, tag)]) } else { 0 };
            i32::from(killer == tag) * (LIMIT / 16) + i32::from(history[tag.index()]) + ((reply * reply_weight) >> 8)
        }
    }

    /// Notes that a move caused a cutoff, after the moves `failed` did not.
    #[inline(always)]
    pub(crate) fn record(
        &mut self,
        side: Side,
        ply: u32,
        tag: MoveTag,
        failed: impl Iterator<Item = MoveTag>,
        update: Update,
    ) {
        self.killers[ply as usize % PLIES] = tag;
        // Each count drifts towards a limit, so recent events weigh most.
        let mut pull = |tag: MoveTag, towards: i32| {
            let drift = |count: &mut i16| *count += (((towards - i32::from(*count)) * update.weight) >> 8) as i16;
            drift(&mut self.history[side.index()][tag.index()]);
            if update.counts_replies {
                drift(&mut self.replies[pair(self.line[ply as usize % PLIES], tag)]);
            }
        };
        pull(tag, LIMIT);
        failed.for_each(|tag| pull(tag, -LIMIT));
    }
}

#[inline(always)]
fn pair(last: MoveTag, reply: MoveTag) -> usize {
    (1237 * last.index() + reply.index()) % PAIRS
}

/// How a cutoff changes the counts.
#[derive(Clone, Copy)]
pub(crate) struct Update {
    /// How far a count moves towards its limit, in 256ths.
    pub(crate) weight: i32,
    pub(crate) counts_replies: bool,
}
