//! PUCT: an evaluator judges each leaf in place of a playout, and its priors say which moves are worth a visit.
//!
//! A node gets children only for its likeliest moves. One more child, which has no move, stands for all the others:
//! it has the best of their priors, and proves nothing. When it is chosen, the node gets more children.

use rand::RngExt;

use super::node::{Node, Window};
use super::playout::random_playout;
use super::statistics::Code;
use super::worker::MctsWorker;
use crate::platform::cpu::{compiled_for, with_cpu};
use crate::platform::maths::{expected_result, softmax};
use crate::platform::random::seeded;
use crate::rules::values::unfinished;
use crate::{Evaluator, Game, History, Query, Side, Value};

/// A node gets children for so many moves at first, and then this many times as many as it has.
const FIRST_MOVES: usize = 4;
const WIDENING: usize = 3;
/// Each prior is off by up to this share, so that the seed varies the games and the threads' trees.
const JITTER: f32 = 0.1;
/// The random games that show how wide a game's margins are.
const SAMPLED_GAMES: usize = 32;

/// What a tree needs beside its nodes, if an evaluator guides it.
pub(super) struct Guide<G: Game> {
    evaluator: Evaluator<G>,
    /// For each node, that of the move that leads to it. A tree that makes playouts has none.
    pub(super) priors: Vec<f32>,
    pub(super) scale: Scale,
    /// The factor on the policy's logits.
    sharpness: f32,
    /// The priors of the last position that was judged, and numbers that put them in order.
    shares: Vec<f32>,
    ranks: Vec<i32>,
}

/// Turns a value into a result from -1 to +1. It has the margin that counts as 1, in a game that has one.
#[derive(Clone, Copy)]
pub(super) struct Scale(Option<f32>);

impl Scale {
    #[inline(always)]
    pub(super) fn result(self, value: Value) -> f32 {
        let points = value.0 as f32 / 100.0;
        self.0.map_or_else(|| expected_result(points), |margin| (points / margin).clamp(-1.0, 1.0))
    }
}

impl<G: Game> Guide<G> {
    pub(super) fn new(evaluator: Evaluator<G>, sharpness: f32, start: &G) -> Guide<G> {
        let widest = || {
            let random = &mut seeded(0);
            let margins = (0..SAMPLED_GAMES).filter_map(|_| random_playout(start, random).margin(Side::First));
            margins.map(i32::abs).fold(1, i32::max) as f32
        };
        let scale = Scale(G::HAS_MARGIN.then(widest));
        Guide { evaluator, sharpness, priors: vec![1.0], scale, ..Guide::none() }
    }

    pub(super) fn none() -> Guide<G> {
        let (priors, shares, ranks) = Default::default();
        Guide { evaluator: Evaluator::none(), priors, scale: Scale(None), sharpness: 1.0, shares, ranks }
    }

    pub(super) fn is_none(&self) -> bool {
        self.priors.is_empty()
    }

    /// The value of `position` for the first side. It lists the `moves`, and notes their priors.
    fn judge(&mut self, position: &G, moves: &mut Vec<G::Move>) -> Value {
        let value = self.evaluator.evaluate_with_policy(position, &mut self.shares);
        moves.clear();
        with_cpu!(|cpu| compiled_for!(cpu, || {
            position.moves().for_each(|mv| moves.push(mv));
            self.shares.resize(moves.len(), 0.0);
            self.shares.iter_mut().for_each(|logit| *logit *= self.sharpness);
            softmax(&mut self.shares);
            // A positive float's bits are in its order. The move's place takes the lowest ones.
            let places = self.places();
            self.ranks.clear();
            self.ranks.extend(self.shares.iter().zip(0..).map(|(it, place)| it.to_bits() as i32 & !places | place));
        }));
        if position.turn() == Side::First { value } else { -value }
    }

    #[inline(always)]
    fn places(&self) -> i32 {
        self.shares.len().next_power_of_two() as i32 - 1
    }

    /// The place and the prior of the likeliest move that has not been taken yet.
    #[inline]
    fn take_likeliest(&mut self) -> Option<(usize, f32)> {
        let most = with_cpu!(|cpu| compiled_for!(cpu, || self.ranks.iter().copied().fold(-1, i32::max)));
        let place = (most >= 0).then_some((most & self.places()) as usize)?;
        self.ranks[place] = -1;
        Some((place, self.shares[place]))
    }
}

impl<G: Game> MctsWorker<G> {
    /// Goes down from where it is to a leaf, judges that, and backs its value up.
    pub(super) fn simulate(&mut self, history: &History<G>, query: &Query, mut window: Window) {
        let value = loop {
            let next = self.tree.select_by_priors(self.here(), window, &self.guide.priors);
            if let Some((child, narrower)) = next.filter(|&(child, _)| self.moves[child].is_some()) {
                self.descend(child);
                window = narrower;
                continue;
            }
            let value = self.guide.judge(&self.positions[self.path.len() - 1].0, &mut self.list);
            let known = self.tree.nodes[self.here()].children.len().saturating_sub(1);
            let more = FIRST_MOVES.max(WIDENING * known);
            // At most, it takes twice as many as it wants.
            if (known > 0 && next.is_none()) || !self.make_room(query, self.list.len().min(known + 2 * more)) {
                break value;
            }
            self.widen(history, more);
            if known == 0 {
                break value;
            }
        };
        self.tree.back_up_estimate(&self.path, value, self.guide.scale);
    }

    /// Gives the root a child for every move, and returns its value for the first side.
    pub(super) fn widen_root(&mut self, history: &History<G>) -> Value {
        let value = self.guide.judge(history.position(), &mut self.list);
        self.widen(history, self.list.len());
        value
    }

    /// Gives the node that was just judged children for `more` moves, or for all if that leaves few.
    fn widen(&mut self, history: &History<G>, more: usize) {
        let first = self.moves.len();
        // Siblings lie side by side, so those that it has move to the end.
        for old in self.tree.nodes[self.here()].child_places() {
            if self.moves[old].is_some() {
                self.tree.nodes.push(self.tree.nodes[old].clone());
                self.moves.push(self.moves[old]);
                self.guide.priors.push(self.guide.priors[old]);
            }
        }
        let (known, all) = (first..self.moves.len(), self.list.len());
        let wanted = if all <= known.len() + 2 * more { all } else { known.len() + more };
        while let Some((place, prior)) = self.guide.take_likeliest() {
            let mv = self.list[place];
            if self.moves[known.clone()].contains(&Some(mv)) {
                continue;
            }
            self.guide.priors.push(prior * (1.0 + JITTER * (self.random.random::<f32>() - 0.5)));
            if self.moves.len() - first == wanted {
                self.tree.nodes.push(Node::new(Code::default(), true, unfinished::<G>(self.path.len() as u32 - 1)));
                self.moves.push(None);
                break;
            }
            self.tree.nodes.push(self.child(history, mv));
            self.moves.push(Some(mv));
        }
        self.depth = self.depth.max(self.path.len() as u32);
        self.tree.adopt(&self.path, first);
    }
}
