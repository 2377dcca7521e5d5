//! The textbook's alpha-beta over a built tree, with a record of every node that it visits.
//!
//! It is in the form that lessons use: all values are for the root's side, MAX, and its opponent, MIN, lowers them.
//! An average needs the true value of every roll, so below one the window opens again.

use serde::Serialize;
use smallvec::SmallVec;

use super::Tree;
use super::arena::{CHANCE, MAX};
use crate::platform::Stack;
use crate::{Error, Game, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MoveOrder {
    /// The game's.
    Own,
    /// By the backed-up values, which no real search knows beforehand.
    BestFirst,
}

/// What a returned value says about the minimax value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Bound {
    Exact,
    Lower,
    Upper,
}

/// One end of a window, and the node that returned it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limit {
    pub(super) value: Value,
    pub(super) source: usize,
}

/// The child that closed a window, and how many came after it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cutoff {
    pub(super) cause: usize,
    pub(super) skipped: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Visit {
    pub(super) node: usize,
    /// How many nodes were entered before it.
    pub(super) order: usize,
    /// On entry. `None` is unbounded.
    pub(super) alpha: Option<Limit>,
    pub(super) beta: Option<Limit>,
    pub(super) returned: Value,
    pub(super) bound: Bound,
    pub(super) cutoff: Option<Cutoff>,
}

impl<G: Game> Tree<G> {
    /// Searches the leaves' values, and hands each visit to `record` as it ends.
    pub(super) fn alpha_beta(&self, order: MoveOrder, record: &mut (dyn FnMut(Visit) + Send)) -> Result<(), Error> {
        let mut search = Search { tree: self, order, entered: 0, record };
        Stack::of::<G>().run(self.plies.len() as u32, || search.visit(0, None, None)).map(drop)
    }

    pub(super) fn children_in(&self, order: MoveOrder, index: usize) -> SmallVec<[usize; 16]> {
        let mut children: SmallVec<_> = self.children_of(index).collect();
        if order == MoveOrder::BestFirst && !self.has(index, CHANCE) {
            let is_max = self.has(index, MAX);
            children.sort_by_key(|&child| if is_max { -self.value_at(child) } else { self.value_at(child) });
        }
        children
    }
}

struct Search<'a, G: Game> {
    tree: &'a Tree<G>,
    order: MoveOrder,
    entered: usize,
    record: &'a mut (dyn FnMut(Visit) + Send),
}

impl<G: Game> Search<'_, G> {
    fn visit(&mut self, node: usize, alpha: Option<Limit>, beta: Option<Limit>) -> Value {
        let (order, children) = (self.entered, self.tree.children_in(self.order, node));
        self.entered += 1;
        let is_max = self.tree.has(node, MAX);
        let (mut low, mut high, mut best, mut cutoff) = (alpha, beta, None, None);
        for (place, &child) in children.iter().enumerate() {
            if self.tree.has(node, CHANCE) {
                self.visit(child, None, None);
                continue;
            }
            let value = self.visit(child, low, high);
            let improves = |on: Value| if is_max { value > on } else { value < on };
            if best.is_none_or(improves) {
                best = Some(value);
            }
            let own = if is_max { &mut low } else { &mut high };
            if own.is_none_or(|limit| improves(limit.value)) {
                *own = Some(Limit { value, source: child });
            }
            if low.zip(high).is_some_and(|(low, high)| low.value >= high.value) {
                cutoff = Some(Cutoff { cause: child, skipped: children.len() - place - 1 }).filter(|it| it.skipped > 0);
                break;
            }
        }
        let bound = match best {
            Some(best) if alpha.is_some_and(|alpha| best <= alpha.value) => Bound::Upper,
            Some(best) if beta.is_some_and(|beta| best >= beta.value) => Bound::Lower,
            _ => Bound::Exact,
        };
        let returned = best.unwrap_or_else(|| self.tree.value_at(node));
        (self.record)(Visit { node, order, alpha, beta, returned, bound, cutoff });
        returned
    }
}
