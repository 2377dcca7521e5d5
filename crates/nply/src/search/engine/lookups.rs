//! How a search thread reads and writes the tables.

use super::node_result::{NodeResult, Trust};
use super::ordering::killers::MoveTag;
use super::pruning::cutoffs::{from_node, from_root};
use super::table::endings::Ending;
use super::table::entry::{Entry, TO_END};
use super::table::keys::{solver_key, table_key};
use super::worker::{Node, Worker};
use crate::platform::hash::{hash_of, mix};
use crate::rules::values::{banked, endings_of};
use crate::{Bounds, Game, Value};

/// Only entries that took this many nodes make the table grow. Finding a cheaper
/// one again costs less than fetching it from a table too large for the cache.
const DEAR_NODES: u64 = 48;
/// A timed search needs its cheap entries again at the next depth, for their moves.
const DEAR_NODES_TIMED: u64 = 6;

/// What it takes to look up the position after a move.
#[derive(Clone, Copy)]
pub(super) struct Child {
    /// Or its index, if it is an ending.
    key: u64,
    is_ending: bool,
    banked: i32,
    /// Whether the other side is to move.
    flip: bool,
}

impl<G: Game> Worker<'_, G> {
    /// The position's key in the table.
    #[inline(always)]
    pub(super) fn key<const SOLVE: bool>(&self, position: &G, ply: u32) -> u64 {
        if SOLVE && !self.is_textbook() && !self.is_counting() {
            return solver_key(position, self.repetitions());
        }
        let key = table_key(position, self.repetitions());
        let key = if self.is_counting() { mix(key ^ (u64::from(self.countdown(ply).0) + 1) << 40) } else { key };
        if !self.is_textbook() {
            return key;
        }
        // Positions that share a key are worth the same, but a network need not know that.
        let own = if self.evaluator.traits.ignores_keys { hash_of(position) } else { 0 };
        // Textbook values hold at one depth only, so each ply has entries of its own, with and without quiescence.
        mix((key ^ own.rotate_left(17)).wrapping_add(u64::from(ply) | u64::from(self.quiesces) << 32))
    }

    /// The hundredths of a point that the solver's entry for `position` leaves out of its value.
    #[inline(always)]
    pub(super) fn banked(&self, position: &G) -> i32 {
        if self.is_textbook() || self.minds_past() { 0 } else { banked(position) }
    }

    /// The cutoff that `entry` gives at `node`, if it was searched well enough.
    #[inline(always)]
    pub(super) fn table_cutoff(&self, entry: &Entry, node: Node) -> Option<NodeResult> {
        let is_enough = if self.is_textbook() {
            entry.depth == node.depth
        } else {
            entry.trust == Trust::PROVEN || (entry.depth >= node.depth && entry.trust >= self.trust)
        };
        let found = entry.cutoff(from_node::<G>(node.alpha, node.ply)).filter(|_| is_enough)?;
        Some(NodeResult { value: from_root::<G>(found.value, node.ply), ..found })
    }

    /// What the table knows of a move from `node`, given the position after it: ETC.
    #[inline(always)]
    pub(super) fn child_cutoff<const SOLVE: bool>(&self, child: Child, node: Node) -> Option<NodeResult> {
        // Read back from a list, the compiler no longer knows that most games bank nothing.
        let banked = if SOLVE && G::HAS_MARGIN { child.banked } else { 0 };
        if SOLVE && endings_of::<G>() > 0 && child.is_ending {
            let Ending::Gain(gain) = self.table.endings.get(child.key as usize) else { return None };
            return Some(NodeResult::proven(Value::points(gain)).plus(banked).flipped_if(child.flip));
        }
        let found =
            self.table_cutoff(&self.table.probe(child.key)?, node.for_child::<SOLVE>(child.flip).less(banked))?;
        Some(found.plus(banked).flipped_if(child.flip))
    }

    /// How to find `child`, which is `ply` plies below the root, in the table. Its entry is fetched meanwhile.
    #[inline(always)]
    pub(super) fn prefetch_child<const SOLVE: bool>(&self, parent: &G, child: &G, ply: u32) -> Child {
        let (banked, flip) = (if SOLVE { self.banked(child) } else { 0 }, child.turn() != parent.turn());
        if SOLVE && let Some(index) = self.ending_index(child).filter(|_| child.outcome().is_none()) {
            self.table.endings.prefetch(index);
            return Child { key: index as u64, is_ending: true, banked, flip };
        }
        let key = self.key::<SOLVE>(child, ply);
        self.table.prefetch(key);
        Child { key, is_ending: false, banked, flip }
    }

    /// Stores the result at `node`, which took `nodes` nodes.
    #[inline(always)]
    pub(super) fn store(&mut self, key: u64, node: Node, found: NodeResult, best: MoveTag, nodes: u64) {
        let value = from_node::<G>(found.value, node.ply);
        let bounds = if found.value > node.alpha { Bounds::at_least(value) } else { Bounds::at_most(value) };
        let effort = if node.depth == TO_END { (nodes | 1).ilog2() } else { 0 };
        let is_new = self.table.store(key, Entry { bounds, best, depth: node.depth + effort, trust: found.trust });
        if is_new && nodes >= if node.depth < TO_END && self.is_guessing() { DEAR_NODES_TIMED } else { DEAR_NODES } {
            self.count_dear_position();
        }
    }

    /// Stores what a search of `node` with a window up to `beta` has found.
    #[inline(always)]
    pub(super) fn store_within(&self, key: u64, node: Node, beta: Value, found: NodeResult, best: MoveTag) {
        let [value, alpha, beta] = [found.value, node.alpha, beta].map(|value| from_node::<G>(value, node.ply));
        let bounds = Bounds::found_within(value, alpha, beta);
        self.table.store(key, Entry { bounds, best, depth: node.depth, trust: found.trust });
    }

    #[inline]
    fn count_dear_position(&mut self) {
        self.new_positions += 1;
        if self.new_positions == 256 {
            let limits = &self.control.limits;
            self.table.make_room(std::mem::take(&mut self.new_positions), || limits.are_reached(0));
        }
    }
}
