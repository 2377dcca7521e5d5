//! The way of one playout: down the tree to a leaf, and on from there.

use super::policy::Line;
use super::tree::ROOT;
use crate::rules::countdown::Countdown;
use crate::{Game, History, Value};

pub(super) struct Path<G: Game> {
    /// The nodes from the root on, with their positions and countdowns.
    pub(super) nodes: Vec<usize>,
    pub(super) positions: Vec<(G, Countdown)>,
    pub(super) line: Line<G::Move>,
    /// What its end was judged to be worth, for the first side.
    pub(super) value: Value,
    /// What each node below the root counts for it, while a helper has it.
    pub(super) virtuals: Vec<f32>,
    /// In PUCT, how many children its end has, if that wants more.
    pub(super) widens_from: Option<usize>,
    /// The moves that it is then to have, with their priors. A last one with no move stands for the rest.
    pub(super) likeliest: Vec<(Option<G::Move>, f32)>,
}

impl<G: Game> Path<G> {
    /// One that stands at the root, which is the end of `history`.
    pub(super) fn new(history: &History<G>) -> Path<G> {
        Path {
            nodes: vec![ROOT],
            positions: vec![(history.position().clone(), history.countdown())],
            line: Line::new(),
            value: Value::ZERO,
            virtuals: Vec::new(),
            widens_from: None,
            likeliest: Vec::new(),
        }
    }

    pub(super) fn return_to_root(&mut self) {
        self.nodes.truncate(1);
        self.positions.truncate(1);
        self.line.clear();
    }

    pub(super) fn ply(&self) -> usize {
        self.nodes.len() - 1
    }

    /// The node at its end.
    pub(super) fn here(&self) -> usize {
        self.nodes[self.ply()]
    }

    pub(super) fn position(&self) -> &G {
        &self.positions[self.ply()].0
    }
}
