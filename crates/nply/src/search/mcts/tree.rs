//! The tree itself, which knows no game: selecting, backing up, and moving the root.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

use super::node::{Node, Window};
use super::statistics::{CODES, Code, MANY_MOVES, Mast};
use crate::{Bounds, Value};

pub(super) const ROOT: usize = 0;

/// How strongly UCT favours moves that it has tried little, for results from -1 to +1.
const UCT_EXPLORATION: f32 = 1.6;
/// The same for PUCT, which divides it among the moves, so that many moves do not thin out the search.
const EXPLORATION: f32 = 2.4;
/// Beyond this many moves exploration falls off, down to a tenth: RAVE learns of a move without trying it first.
const RAVE_EXPLORES: f32 = 20.0;
/// The most playouts that a move's AMAF mean counts for, per square of the number of moves.
/// Where there are many, their order tends to matter little, and each gets few playouts of its own.
const RAVE_TRUST: f32 = 0.3;
/// The playouts that a new node's AMAF mean starts with, at what MAST expects of its move.
const PRIOR_VISITS: f32 = 2.0;

/// A tree in one arena, children after their parents.
/// Each path has nodes of its own, so no proof is shared between paths.
pub(super) struct Tree {
    pub(super) nodes: Vec<Node>,
    /// Whether it is plain UCT.
    pub(super) is_plain: bool,
    /// For each code, the last playout in which it came below the node that is being backed up.
    seen: Box<[u32; CODES]>,
    playout: u32,
}

impl Tree {
    pub(super) fn new(root: Node, is_plain: bool) -> Tree {
        Tree { nodes: vec![root], is_plain, seen: Box::new([0; CODES]), playout: 0 }
    }

    pub(super) fn children(&self, parent: usize) -> impl Iterator<Item = (usize, &Node)> + Clone {
        let places = self.nodes[parent].child_places();
        places.clone().zip(&self.nodes[places])
    }

    /// The most appealing of the children that bear on the question in `window`, and what is left of that.
    pub(super) fn select(&self, parent: usize, window: Window) -> Option<(usize, Window)> {
        let node = &self.nodes[parent];
        let (window, visits) = (window.within(node.bounds)?, node.tally.visits.max(1) as f32);
        let sign = if node.maximises { 1.0 } else { -1.0 };
        let child = if self.is_plain {
            let log_visits = visits.ln();
            self.most_appealing(parent, window, |child| match child.tally.visits {
                0 => f32::MAX,
                visits => sign * child.tally.mean_result() + UCT_EXPLORATION * (log_visits / visits as f32).sqrt(),
            })
        } else {
            let breadth = node.children.len() as f32;
            let exploration = EXPLORATION * (RAVE_EXPLORES / breadth).powi(3).clamp(0.1, 1.0) * visits.sqrt() / breadth;
            let trust = RAVE_TRUST * breadth * breadth;
            self.most_appealing(parent, window, |child| {
                // RAVE: the AMAF mean counts for as many playouts as it has, but for `trust` at most.
                let (visits, both) = (child.tally.visits as f32, child.amaf_visits + trust);
                let lead = child.tally.lead as f32 * both + child.amaf_lead * trust;
                let weight = visits * both + child.amaf_visits * trust;
                // That mean plus `exploration / (1 + visits)`, with one division.
                (sign * lead * (1.0 + visits) + exploration * weight) / (weight * (1.0 + visits))
            })
        }?;
        Some((child, window.within(self.nodes[child].bounds)?))
    }

    #[inline(always)]
    fn most_appealing(&self, parent: usize, window: Window, appeal: impl Fn(&Node) -> f32) -> Option<usize> {
        let (mut best, mut most) = (ROOT, f32::NEG_INFINITY);
        for (index, child) in self.children(parent) {
            if window.within(child.bounds).is_some() {
                // Which child is best is a branch that the CPU cannot predict.
                let appeal = appeal(child);
                (best, most) =
                    (select_unpredictable(appeal > most, index, best), if appeal > most { appeal } else { most });
            }
        }
        (best != ROOT).then_some(best)
    }

    /// The least tried of the root's children that are still open in `window`, and what to ask about it.
    pub(super) fn least_tried(&self, window: Window) -> Option<(usize, Window)> {
        let child = self.most_appealing(ROOT, window, |child| -(child.tally.visits as f32))?;
        Some((child, Window::VERDICT.within(self.nodes[child].bounds).unwrap_or(window)))
    }

    /// Makes the nodes from `first` on the children of the last node of `path`.
    pub(super) fn adopt(&mut self, path: &[usize], first: usize, mast: &Mast) {
        let parent = path[path.len() - 1];
        self.nodes[parent].children = first as u32..self.nodes.len() as u32;
        let tally = self.nodes[parent].tally;
        let mean = tally.lead as f32 / (tally.visits as f32 + 1.0);
        for child in self.nodes[first..].iter_mut().filter(|_| !self.is_plain) {
            let prior = mean + child.code.sign() * mast.average(child.code);
            (child.amaf_visits, child.amaf_lead) = (PRIOR_VISITS, PRIOR_VISITS * prior);
        }
        path.iter().rev().all(|&node| self.tighten(node));
    }

    /// Counts a playout that went along `path`, had the moves `codes` from the root, and ended with `value`.
    pub(super) fn back_up(&mut self, path: &[usize], codes: &[Code], mut value: Value) {
        self.playout = self.playout.wrapping_add(1);
        let mut later = codes.len();
        for (ply, &node) in path.iter().enumerate().rev() {
            value = self.nodes[node].record(value);
            if self.is_plain || self.nodes[node].children.len() < MANY_MOVES {
                continue;
            }
            codes[ply.min(later)..later].iter().for_each(|code| self.seen[code.index()] = self.playout);
            later = ply.min(later);
            let (result, children) = (value.0.signum() as f32, self.nodes[node].child_places());
            for child in &mut self.nodes[children] {
                let count = f32::from(u8::from(self.seen[child.code.index()] == self.playout));
                child.amaf_visits += count;
                child.amaf_lead += count * result;
            }
        }
    }

    /// Takes a node's bounds from its children, by minimax. Returns whether they changed.
    pub(super) fn tighten(&mut self, node: usize) -> bool {
        let pick = if self.nodes[node].maximises { Ord::max } else { Ord::min };
        let both = |a: Bounds, b: Bounds| Bounds { lower: pick(a.lower, b.lower), upper: pick(a.upper, b.upper) };
        let Some(found) = self.children(node).map(|(_, child)| child.bounds).reduce(both) else { return false };
        let bounds = &mut self.nodes[node].bounds;
        std::mem::replace(bounds, bounds.and(found)) != *bounds
    }

    /// Makes `root`, which is `plies` down, the root, and drops all that is not below it.
    /// Tells `moved` the old and the new place of each node that stays.
    pub(super) fn reroot(&mut self, root: usize, plies: usize, moved: &mut dyn FnMut(usize, usize)) {
        // Families are taken in the order of the arena, so none lands on one that is still to move.
        let mut families = BinaryHeap::from([Reverse((root, root + 1, None::<usize>))]);
        let mut kept = 0;
        while let Some(Reverse((start, end, parent))) = families.pop() {
            if let Some(parent) = parent {
                self.nodes[parent].children = kept as u32..(kept + end - start) as u32;
            }
            for place in start..end {
                let mut node = self.nodes[place].clone();
                node.bounds = node.bounds.delayed(-(plies as i32));
                let children = node.child_places();
                families.extend((!children.is_empty()).then_some(Reverse((children.start, children.end, Some(kept)))));
                self.nodes[kept] = node;
                moved(place, kept);
                kept += 1;
            }
        }
        self.nodes.truncate(kept);
    }
}
