//! A tree in memory, and a cursor that walks it.

use std::fmt;
use std::ops::Range;

use super::Ply;
use crate::{Game, Score, Value};

/// A game's tree down to some depth, made by [`build`](super::build) or [`Survey::build`](super::Survey::build).
///
/// All nodes lie in one arena, a ply after a ply, at about 12 bytes each. They
/// hold moves, not positions: a [`Node`] plays its way down from the root.
#[derive(Clone)]
pub struct Tree<G: Game> {
    pub(super) root: G,
    /// The root, every other node, and a last slot that only ends the children of the one before.
    pub(super) slots: Vec<Slot<G::Move>>,
    pub(super) plies: Vec<Ply>,
    pub(super) is_backed_up: bool,
    /// With dice, each slot's backed-up mean. Its value is too coarse to be averaged.
    pub(super) means: Vec<f64>,
    /// Whether moves to symmetric positions have been left out.
    pub(super) is_merged: bool,
}

/// One node. Its children end where those of the next slot begin.
#[derive(Clone, Copy)]
pub(super) struct Slot<M> {
    pub(super) mv: Option<M>,
    pub(super) first_child: u32,
    /// For the side to move here, with distances counted from the root.
    pub(super) value: Value,
    pub(super) marks: u8,
}

/// No estimate went into the value.
pub(super) const PROVEN: u8 = 1;
/// Alpha-beta visits the node.
pub(super) const VISITED: u8 = 2;
/// The node is on the best line.
pub(super) const BEST: u8 = 4;
/// The node is the first of its parent's best children, as the textbook searches choose.
pub(super) const BEST_MOVE: u8 = 8;
/// The side to move is the root's.
pub(super) const MAX: u8 = 16;
/// The children are rolls.
pub(super) const CHANCE: u8 = 32;
/// The game is over.
pub(super) const OVER: u8 = 64;

impl<G: Game> Tree<G> {
    /// The memory that one node takes.
    #[doc(hidden)]
    pub const NODE_BYTES: usize = size_of::<Slot<G::Move>>();

    /// The node of the position that the tree was built from.
    pub fn root(&self) -> Node<'_, G> {
        Node { tree: self, index: 0, ply: 0, position: self.root.clone() }
    }

    /// Every node, the root first and each before its children.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_, G>> {
        let mut waiting = vec![self.root()];
        std::iter::from_fn(move || {
            let node = waiting.pop()?;
            waiting.extend(node.children().rev());
            Some(node)
        })
    }

    /// How many nodes each ply has.
    pub fn plies(&self) -> &[Ply] {
        &self.plies
    }

    /// The memory that the nodes take.
    pub fn bytes(&self) -> usize {
        self.slots.capacity() * Self::NODE_BYTES
    }

    pub(super) fn children_of(&self, index: usize) -> Range<usize> {
        self.slots[index].first_child as usize..self.slots[index + 1].first_child as usize
    }

    /// `None` for the root.
    pub(super) fn parent_of(&self, index: usize) -> Option<usize> {
        self.slots.partition_point(|slot| slot.first_child as usize <= index).checked_sub(1).filter(|_| index > 0)
    }

    pub(super) fn has(&self, index: usize, mark: u8) -> bool {
        self.slots[index].marks & mark != 0
    }

    /// The backed-up value of slot `index`, for the side to move at the root.
    pub(super) fn value_at(&self, index: usize) -> Value {
        if self.has(index, MAX) { self.slots[index].value } else { -self.slots[index].value }
    }

    /// What slot `index`, which lies at `ply`, is worth to its own side to move.
    pub(super) fn score_at(&self, index: usize, ply: u32) -> Score {
        if const { G::HAS_CHANCE } {
            return self.expected_score(index);
        }
        let value = self.slots[index].value.delayed(-(ply as i32));
        if self.has(index, PROVEN) { Score::exact::<G>(value) } else { Score::estimate(value) }
    }

    /// The position at slot `index`, given that of its parent.
    pub(super) fn position_at(&self, index: usize, parent: &G) -> G {
        self.slots[index].mv.map_or_else(|| parent.clone(), |mv| parent.play(mv))
    }
}

impl<G: Game> fmt::Debug for Tree<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tree").field("plies", &self.plies).finish_non_exhaustive()
    }
}

/// A place in a [`Tree`], with the position there.
#[derive(Clone)]
pub struct Node<'t, G: Game> {
    tree: &'t Tree<G>,
    index: usize,
    ply: u32,
    position: G,
}

impl<'t, G: Game> Node<'t, G> {
    /// The move that leads here. The root has none.
    pub fn mv(&self) -> Option<G::Move> {
        self.tree.slots[self.index].mv
    }

    /// The position here.
    pub fn position(&self) -> &G {
        &self.position
    }

    /// How many plies below the root this is.
    pub fn ply(&self) -> u32 {
        self.ply
    }

    /// A node for each legal move, in the game's order. There are none at the tree's depth.
    pub fn children(&self) -> impl ExactSizeIterator<Item = Node<'t, G>> + DoubleEndedIterator + use<'t, G> {
        let Node { tree, index, ply, position } = self.clone();
        let child = move |index| Node { tree, index, ply: ply + 1, position: tree.position_at(index, &position) };
        tree.children_of(index).map(child)
    }

    /// What the part of the tree below makes this position worth to its side to move,
    /// once values are [backed up](Tree::back_up).
    pub fn score(&self) -> Option<Score> {
        self.tree.is_backed_up.then(|| self.tree.score_at(self.index, self.ply))
    }

    /// Whether values are [backed up](Tree::back_up) and this is on the best line from the root, which ends at a roll.
    pub fn is_best(&self) -> bool {
        self.tree.has(self.index, BEST)
    }

    /// Whether values are [backed up](Tree::back_up) and [`alphabeta`](crate::alphabeta()) never comes here.
    /// With dice, that is an alpha-beta which opens its window again after every roll.
    pub fn is_pruned(&self) -> bool {
        self.tree.is_backed_up && !self.tree.has(self.index, VISITED)
    }
}

impl<G: Game> fmt::Debug for Node<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Node").field("mv", &self.mv()).field("ply", &self.ply).finish_non_exhaustive()
    }
}
