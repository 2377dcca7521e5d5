//! The tree itself, which knows no game: selecting, backing up, and moving the root.

use std::hint::select_unpredictable;

use super::node::{Node, Window};
use super::puct::Scale;
use super::statistics::{CODES, Code, MANY_MOVES, Mast};
use crate::{Bounds, Value};

pub(super) const ROOT: usize = 0;

/// How strongly UCT favours moves that it has tried little, for results from -1 to +1.
const UCT_EXPLORATION: f32 = 1.6;
/// The same for RAVE, which divides it among the moves, so that many moves do not thin out the search.
const EXPLORATION: f32 = 2.4;
/// Beyond this many moves exploration falls off, down to a tenth: RAVE learns of a move without trying it first.
const RAVE_EXPLORES: f32 = 20.0;
/// The most playouts that a move's AMAF mean counts for, per square of the number of moves.
/// Where there are many, their order tends to matter little, and each gets few playouts of its own.
const RAVE_TRUST: f32 = 0.3;
/// The playouts that a new node's AMAF mean starts with, at what MAST expects of its move.
const PRIOR_VISITS: f32 = 2.0;

/// How strongly priors draw the search, where an evaluator gives them.
const PRIOR_EXPLORATION: f32 = 1.0;
/// First-play urgency: a move that has not been tried is taken to be this much worse than its position.
const FIRST_PLAY_REDUCTION: f32 = 0.2;

/// A node's part in the formula of UCT. It is worked out when the node changes, and read for each of its siblings' playouts.
#[derive(Clone, Copy)]
pub(super) struct UctTerms {
    mean: f32,
    /// One over the square root of the visits.
    doubt: f32,
}

/// A tree in one arena, siblings side by side.
/// Each path has nodes of its own, so no proof is shared between paths.
pub(super) struct Tree {
    pub(super) nodes: Vec<Node>,
    /// Whether it is plain UCT.
    pub(super) is_plain: bool,
    /// If so, those of each node. Its root never moves.
    uct_terms: Vec<UctTerms>,
    /// For each code, the last playout in which it came below the node that is being backed up.
    seen: Box<[u32; CODES]>,
    playout: u32,
}

impl UctTerms {
    /// It comes before all others, even where the formula explores nothing yet.
    const UNTRIED: UctTerms = UctTerms { mean: 0.0, doubt: 1e30 };
}

impl Tree {
    pub(super) fn new(root: Node, is_plain: bool) -> Tree {
        Tree { nodes: vec![root], is_plain, uct_terms: vec![UctTerms::UNTRIED], seen: Box::new([0; CODES]), playout: 0 }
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
            let exploration = UCT_EXPLORATION * visits.ln().sqrt().max(1e-20);
            self.most_appealing(parent, window, |place, _| {
                let UctTerms { mean, doubt } = self.uct_terms[place];
                sign * mean + exploration * doubt
            })
        } else {
            let breadth = node.children.len() as f32;
            let exploration = EXPLORATION * (RAVE_EXPLORES / breadth).powi(3).clamp(0.1, 1.0) * visits.sqrt() / breadth;
            let trust = RAVE_TRUST * breadth * breadth;
            self.most_appealing(parent, window, |_, child| {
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

    /// The same by PUCT, with a prior for each node.
    #[inline]
    pub(super) fn select_by_priors(&self, parent: usize, window: Window, priors: &[f32]) -> Option<(usize, Window)> {
        let node = &self.nodes[parent];
        let (window, sign) = (window.within(node.bounds)?, if node.maximises { 1.0 } else { -1.0 });
        let exploration = PRIOR_EXPLORATION * (node.tally.visits.max(1) as f32).sqrt();
        let untried = sign * node.tally.mean_result() - FIRST_PLAY_REDUCTION;
        let child = self.most_appealing(parent, window, |place, child| {
            let mean = select_unpredictable(child.tally.visits == 0, untried, sign * child.tally.mean_result());
            mean + exploration * priors[place] / (1 + child.tally.visits) as f32
        })?;
        Some((child, window.within(self.nodes[child].bounds)?))
    }

    #[inline(always)]
    fn most_appealing(&self, parent: usize, window: Window, appeal: impl Fn(usize, &Node) -> f32) -> Option<usize> {
        let (mut best, mut most) = (ROOT, f32::NEG_INFINITY);
        for (index, child) in self.children(parent) {
            if window.within(child.bounds).is_some() {
                // Which child is best is a branch that the CPU cannot predict.
                let appeal = appeal(index, child);
                (best, most) =
                    (select_unpredictable(appeal > most, index, best), if appeal > most { appeal } else { most });
            }
        }
        (best != ROOT).then_some(best)
    }

    /// The least tried of the root's children that are still open in `window`, and what to ask about it.
    pub(super) fn least_tried(&self, window: Window) -> Option<(usize, Window)> {
        let child = self.most_appealing(ROOT, window, |_, child| -(child.tally.visits as f32))?;
        Some((child, Window::VERDICT.within(self.nodes[child].bounds).unwrap_or(window)))
    }

    /// Makes the nodes from `first` on the children of the last node of `path`.
    pub(super) fn adopt(&mut self, path: &[usize], first: usize) {
        self.nodes[path[path.len() - 1]].children = first as u32..self.nodes.len() as u32;
        path.iter().rev().all(|&node| self.tighten(node));
    }

    /// Starts the AMAF means of the new children of `parent`, or their terms.
    pub(super) fn expect(&mut self, parent: usize, mast: &Mast) {
        if self.is_plain {
            self.uct_terms.reserve_exact(self.nodes.capacity() - self.uct_terms.len());
            return self.uct_terms.resize(self.nodes.len(), UctTerms::UNTRIED);
        }
        let (tally, children) = (self.nodes[parent].tally, self.nodes[parent].child_places());
        let mean = tally.lead as f32 / (tally.visits as f32 + 1.0);
        for child in &mut self.nodes[children] {
            let prior = mean + child.code.sign() * mast.average(child.code);
            (child.amaf_visits, child.amaf_lead) = (PRIOR_VISITS, PRIOR_VISITS * prior);
        }
    }

    /// Counts the estimate `value` for the leaf at the end of `path`.
    #[inline]
    pub(super) fn back_up_estimate(&mut self, path: &[usize], mut value: Value, scale: Scale) {
        let mut result = scale.result(value);
        for &node in path.iter().rev() {
            let allowed = self.nodes[node].allowed(value);
            if allowed != value {
                (value, result) = (allowed, scale.result(allowed));
            }
            self.nodes[node].record(value, result);
        }
    }

    /// Counts a playout that went along `path`, had the moves `codes` from the root, and ended with `value`.
    pub(super) fn back_up(&mut self, path: &[usize], codes: &[Code], mut value: Value) {
        self.playout = self.playout.wrapping_add(1);
        let mut later = codes.len();
        for (ply, &node) in path.iter().enumerate().rev() {
            value = self.nodes[node].allowed(value);
            let result = value.0.signum() as f32;
            self.nodes[node].record(value, result);
            self.refresh(node);
            if self.is_plain || self.nodes[node].children.len() < MANY_MOVES {
                continue;
            }
            codes[ply.min(later)..later].iter().for_each(|code| self.seen[code.index()] = self.playout);
            later = ply.min(later);
            let children = self.nodes[node].child_places();
            for child in &mut self.nodes[children] {
                let count = f32::from(u8::from(self.seen[child.code.index()] == self.playout));
                child.amaf_visits += count;
                child.amaf_lead += count * result;
            }
        }
    }

    /// Follows a change in the tally of `node`.
    #[inline(always)]
    fn refresh(&mut self, node: usize) {
        if self.is_plain {
            let tally = self.nodes[node].tally;
            self.uct_terms[node] = UctTerms { mean: tally.mean_result(), doubt: (tally.visits as f32).sqrt().recip() };
        }
    }

    /// Leaves `path` while its end is judged. Meanwhile each node counts a virtual playout, which sends the next ones
    /// elsewhere: it ends as the node's mean, less `loss` for the side that moves there. Those results go to `virtuals`.
    /// Siblings may move meanwhile, so each place becomes one among them.
    pub(super) fn leave(&mut self, path: &mut [usize], virtuals: &mut Vec<f32>, loss: f32) {
        virtuals.resize(path.len() - 1, 0.0);
        for ply in (0..virtuals.len()).rev() {
            let (parent, child) = (&self.nodes[path[ply]], &self.nodes[path[ply + 1]]);
            let (mean, first) =
                (if child.tally.visits > 0 { child } else { parent }.tally.mean_result(), parent.children.start);
            virtuals[ply] = if parent.maximises { mean - loss } else { mean + loss };
            self.add(path[ply + 1], 1, virtuals[ply]);
            path[ply + 1] -= first as usize;
        }
        self.nodes[ROOT].tally.visits += 1;
    }

    /// Undoes [`leave`](Tree::leave).
    pub(super) fn resume(&mut self, path: &mut [usize], virtuals: &[f32]) {
        self.nodes[ROOT].tally.visits -= 1;
        for (ply, result) in virtuals.iter().enumerate() {
            path[ply + 1] += self.nodes[path[ply]].child_places().start;
            self.add(path[ply + 1], -1, -result);
        }
    }

    #[inline(always)]
    fn add(&mut self, node: usize, visits: i32, lead: f32) {
        let tally = &mut self.nodes[node].tally;
        tally.visits = tally.visits.wrapping_add_signed(visits);
        tally.lead += f64::from(lead);
        self.refresh(node);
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
        let (mut families, mut listed) = (vec![self.nodes[root].child_places()], 0);
        while let Some(family) = families.get(listed).cloned() {
            families.extend(self.nodes[family].iter().map(Node::child_places).filter(|family| !family.is_empty()));
            listed += 1;
        }
        // They move in the order of the arena, so none lands on one that is still to move.
        families.sort_unstable_by_key(|family| family.start);
        let ends: Vec<usize> =
            families.iter().scan(1, |end, it| Some(*end + it.len()).inspect(|it| *end = *it)).collect();
        for (new, old) in [root].into_iter().chain(families.iter().cloned().flatten()).enumerate() {
            let mut node = self.nodes[old].clone();
            node.bounds = node.bounds.delayed(-(plies as i32));
            if !node.children.is_empty() {
                let end = ends[families.partition_point(|family| family.start < node.children.start as usize)];
                node.children = (end - node.children.len()) as u32..end as u32;
            }
            self.nodes[new] = node;
            moved(old, new);
        }
        self.nodes.truncate(ends[ends.len() - 1]);
    }
}
