//! PUCT: an evaluator judges each leaf in place of a playout, and its priors say which moves are worth a visit.
//!
//! A node gets children only for its likeliest moves. One more child, which has no move, stands for all the others:
//! it has the best of their priors, and proves nothing. When it is chosen, the node gets more children.

use rand::RngExt;

use super::game_tree::{GameTree, new_child};
use super::node::{Node, Window};
use super::path::Path;
use super::playout::random_playout;
use super::statistics::Code;
use crate::platform::cpu::{compiled_for, with_cpu};
use crate::platform::maths::{expected_result, softmax};
use crate::platform::random::{Random, seeded};
use crate::rules::values::unfinished;
use crate::{Evaluator, Game, History, Query, Side, Value};

/// A node gets children for so many moves at first, and then this many times as many as it has.
const FIRST_MOVES: usize = 4;
const WIDENING: usize = 3;
/// Each prior is off by up to this share, so that the seed varies the games.
const JITTER: f32 = 0.1;
/// The random games that show how wide a game's margins are.
const SAMPLED_GAMES: usize = 32;

/// An evaluator, as it guides a search.
pub(super) struct Guide<G: Game> {
    evaluator: Evaluator<G>,
    pub(super) scale: Scale,
    /// The factor on the policy's logits.
    sharpness: f32,
    /// The moves of the last position that was judged, their priors, and numbers that put them in order.
    moves: Vec<G::Move>,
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
        let (scale, (moves, shares, ranks)) = (Scale(G::HAS_MARGIN.then(widest)), Default::default());
        Guide { evaluator, scale, sharpness, moves, shares, ranks }
    }

    /// Gives `path` the value of its end, and the likeliest moves there: as many as the node is to have children.
    pub(super) fn judge(&mut self, path: &mut Path<G>) {
        let known = path.widens_from.unwrap_or(0).saturating_sub(1);
        self.judge_for(path, known, FIRST_MOVES.max(WIDENING * known));
    }

    /// It is to have `more` than the `known` moves and one for the rest, or all if that leaves few.
    fn judge_for(&mut self, path: &mut Path<G>, known: usize, more: usize) {
        let position = &path.positions[path.ply()].0;
        let value = self.evaluator.evaluate_with_policy(position, &mut self.shares);
        path.value = if position.turn() == Side::First { value } else { -value };
        self.moves.clear();
        path.likeliest.clear();
        with_cpu!(|cpu| compiled_for!(cpu, || {
            position.moves().for_each(|mv| self.moves.push(mv));
            let all = self.moves.len();
            self.shares.resize(all, 0.0);
            self.shares.iter_mut().for_each(|logit| *logit *= self.sharpness);
            softmax(&mut self.shares);
            // A positive float's bits are in its order. The move's place takes the lowest ones.
            let places = all.next_power_of_two() as i32 - 1;
            let rank = |(share, place): (&f32, i32)| share.abs().to_bits() as i32 & !places | place;
            self.ranks.clear();
            self.ranks.extend(self.shares.iter().zip(0..).map(rank));
            let wanted = if all <= known + 2 * more { all } else { known + more };
            for taken in 0..all.min(wanted + 1) {
                let place = (self.ranks.iter().copied().fold(0, i32::max) & places) as usize;
                self.ranks[place] = -1;
                path.likeliest.push(((taken < wanted).then_some(self.moves[place]), self.shares[place]));
            }
        }));
    }

    /// Gives the end of `path` the children that it wants, and backs its value up.
    /// Returns false if the node had children already, so that its value has been counted.
    pub(super) fn back_up(
        &self,
        tree: &mut GameTree<G>,
        path: &mut Path<G>,
        history: &History<G>,
        query: &Query,
        random: &mut Random,
    ) -> bool {
        if let Some(children) = path.widens_from {
            // Another thread has been here since.
            if children != tree.node(path.here()).children.len() {
                return false;
            }
            if tree.make_room(path, query, path.likeliest.len()) {
                tree.widen(path, history, random);
                if children > 1 {
                    return false;
                }
            }
        }
        tree.tree.back_up_estimate(&path.nodes, path.value, self.scale);
        true
    }

    /// Judges the root, where `path` stands, and gives it a child for every move.
    pub(super) fn widen_root(
        &mut self,
        tree: &mut GameTree<G>,
        path: &mut Path<G>,
        history: &History<G>,
        random: &mut Random,
    ) {
        self.judge_for(path, 0, usize::MAX / 2);
        tree.widen(path, history, random);
    }
}

impl<G: Game> GameTree<G> {
    /// Takes `path` on down to a leaf, or to a node that wants more children.
    pub(super) fn select_by_priors(&self, path: &mut Path<G>, mut window: Window) {
        loop {
            let next = self.tree.select_by_priors(path.here(), window, &self.priors);
            let Some((child, narrower)) = next.filter(|&(child, _)| self.moves[child].is_some()) else {
                let children = self.node(path.here()).children.len();
                path.widens_from = (children <= 1 || next.is_some()).then_some(children);
                return;
            };
            self.descend(path, child);
            window = narrower;
        }
    }

    /// Gives the end of `path` children for its likeliest moves.
    fn widen(&mut self, path: &Path<G>, history: &History<G>, random: &mut Random) {
        let first = self.moves.len();
        // Siblings lie side by side, so those that it has move to the end.
        for old in self.node(path.here()).child_places() {
            if self.moves[old].is_some() {
                self.tree.nodes.push(self.node(old).clone());
                self.moves.push(self.moves[old]);
                self.priors.push(self.priors[old]);
            }
        }
        let known = first..self.moves.len();
        for &(mv, prior) in &path.likeliest {
            if !self.moves[known.clone()].contains(&mv) {
                let rest = || Node::new(Code::default(), true, unfinished::<G>(path.ply() as u32));
                self.tree.nodes.push(mv.map_or_else(rest, |mv| new_child(history, path, mv)));
                self.moves.push(mv);
                self.priors.push(prior * (1.0 + JITTER * (random.random::<f32>() - 0.5)));
            }
        }
        self.adopt(path, first);
    }
}
