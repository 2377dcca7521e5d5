//! What the solver learns for itself where a game has no opinion on its moves.
//!
//! Its history heuristic learns only from wasted work. A move order that changes for no gain reaches the same
//! positions less often, and the table is worth more than a slightly better first move.

use super::killers::{MoveTag, TAGS};
use crate::{Game, Side};

const PLIES: usize = 128;
/// Ranks stay within this, either way.
pub(crate) const LIMIT: i32 = 1 << 14;

pub(crate) struct SolverHistory<G: Game> {
    history: [[i16; TAGS]; 2],
    /// How often each move has been played on the way here.
    played: [u8; TAGS],
    /// A running mean of the nodes below a position, for each ply.
    efforts: [u32; PLIES],
    /// The last move that won at once, for each side.
    pub(crate) wins: [Option<G::Move>; 2],
    /// The move that gave the last node its cutoff.
    pub(crate) refutation: MoveTag,
}

impl<G: Game> SolverHistory<G> {
    pub(crate) fn new() -> SolverHistory<G> {
        let (history, played, efforts) = ([[0; TAGS]; 2], [0; TAGS], [0; PLIES]);
        SolverHistory { history, played, efforts, wins: [None; 2], refutation: MoveTag::NONE }
    }

    /// A move that is played again is another move: the third stone in a column is not the first.
    #[inline(always)]
    fn slot(&self, tag: MoveTag) -> usize {
        (tag.index() + 11 * usize::from(self.played[tag.index()])) % TAGS
    }

    /// Notes that the search goes down a move. [`leave`](Self::leave) must follow.
    #[inline(always)]
    pub(crate) fn enter(&mut self, tag: MoveTag) {
        self.played[tag.index()] = self.played[tag.index()].wrapping_add(1);
        self.refutation = MoveTag::NONE;
    }

    #[inline(always)]
    pub(crate) fn leave(&mut self, tag: MoveTag) {
        self.played[tag.index()] = self.played[tag.index()].wrapping_sub(1);
    }

    #[inline(always)]
    pub(crate) fn rank(&self, side: Side, tag: MoveTag) -> i32 {
        self.history[side.index()][self.slot(tag)].into()
    }

    /// Notes that a move caused a cutoff, after the `failed` ones had each taken so many nodes.
    #[inline(always)]
    pub(crate) fn record(&mut self, side: Side, tag: MoveTag, failed: &[(MoveTag, u32)]) {
        let mut pull = |tag: MoveTag, towards: i32, nodes: u64| {
            let weight = ((nodes + 1).ilog2().saturating_sub(1) as i32).min(32);
            let slot = self.slot(tag);
            let count = &mut self.history[side.index()][slot];
            *count += ((towards - i32::from(*count)) * weight / 256) as i16;
        };
        pull(tag, LIMIT, failed.iter().map(|&(_, nodes)| u64::from(nodes)).sum());
        failed.iter().for_each(|&(tag, nodes)| pull(tag, -LIMIT, nodes.into()));
    }

    /// About how many nodes a position at `ply` will take.
    #[inline(always)]
    pub(crate) fn effort(&self, ply: u32) -> u32 {
        self.efforts[(ply as usize).min(PLIES - 1)]
    }

    #[inline(always)]
    pub(crate) fn note_effort(&mut self, ply: u32, nodes: u64) {
        let effort = &mut self.efforts[(ply as usize).min(PLIES - 1)];
        *effort = ((7 * u64::from(*effort) + nodes) / 8).min(u32::MAX.into()) as u32;
    }
}
