//! Gumbel search (Danihelka and others, 2022): a few simulations that both choose a move and improve on the policy.

use rand::RngExt;

use super::game_tree::GameTree;
use super::node::{Node, Window};
use super::path::Path;
use super::puct::{Guide, Scale};
use super::tree::ROOT;
use crate::platform::maths::{exp, ln};
use crate::platform::random::{Random, seeded};
use crate::{Bounds, Evaluator, Game, History, Query, Value};

/// The moves that are drawn from the policy, and how many of the opponent's best replies are tried as well.
const CANDIDATES: usize = 6;
const REPLIES: usize = 2;
/// Sequential halving: how many candidates are left in each round, and the simulations that each then gets.
const ROUNDS: [(usize, u32); 2] = [(3, 2), (2, 2)];
/// The logits that a result of 1 is worth.
const GREED: f32 = 60.0;
/// A proven result lies beyond every estimate by this much, divided by its distance.
const URGENCY: f32 = 0.3;
const MEMORY: usize = 1 << 20;

/// The search of self-play. It keeps its tree from one move of a game to the next.
pub struct Gumbel<G: Game> {
    tree: GameTree<G>,
    guide: Guide<G>,
    random: Random,
    /// How many moves led to the root.
    plies: usize,
}

/// What a [`Gumbel`] search has found.
pub struct Improvement<G: Game> {
    /// The move to play.
    pub mv: G::Move,
    /// What it is worth.
    pub value: Value,
    /// Whether the search has proven who wins with it.
    pub is_proven: bool,
    /// A better policy: the shares of the moves that something is known of. The others split what is left.
    pub shares: Vec<(G::Move, f32)>,
}

impl<G: Game> Gumbel<G> {
    /// A search for one game that begins at `start`.
    pub fn new(evaluator: Evaluator<G>, start: &G, seed: u64) -> Gumbel<G> {
        // It improves on the policy as that is.
        let guide = Guide::new(evaluator, 1.0, start);
        Gumbel { tree: GameTree::new(start, false, true, MEMORY), guide, random: seeded(seed), plies: 0 }
    }

    /// Searches the end of `history`, which goes on from the last one unless it is shorter.
    /// `None` if there is no move.
    pub fn search(&mut self, history: &History<G>) -> Option<Improvement<G>> {
        let played = history.moves().get(self.plies..).filter(|played| !played.is_empty());
        self.tree.advance(played, history.position());
        self.plies = history.moves().len();
        let path = &mut Path::new(history);
        self.guide.widen_root(&mut self.tree, path, history, &mut self.random);
        let estimate = path.value;

        let mut candidates = self.draw_candidates();
        candidates.iter().for_each(|&(child, _)| self.simulate(history, path, child));
        for child in self.replies(&candidates) {
            self.simulate(history, path, child);
            candidates.push((child, ln(self.tree.priors[child])));
        }
        for (survivors, simulations) in ROUNDS {
            self.rank(&mut candidates);
            candidates.truncate(survivors);
            for _ in 0..simulations {
                candidates.iter().for_each(|&(child, _)| self.simulate(history, path, child));
            }
        }
        self.rank(&mut candidates);
        let (mut best, _) = *candidates.first()?;
        if self.is_lost(best) {
            best = self.children().find(|&child| !self.is_lost(child)).unwrap_or(best);
        }
        let is_proven = Window::VERDICT.within(self.tree.node(best).bounds).is_none() && !G::HAS_MARGIN;
        let shares = self.shares(self.sign() * self.guide.scale.result(estimate));
        Some(Improvement { mv: self.tree.moves[best]?, value: self.value(best), is_proven, shares })
    }

    fn children(&self) -> std::ops::Range<usize> {
        self.tree.node(ROOT).child_places()
    }

    fn sign(&self) -> f32 {
        if self.tree.node(ROOT).maximises { 1.0 } else { -1.0 }
    }

    /// Those of the move to `child`, for the side that plays it.
    fn bounds(&self, child: usize) -> Bounds {
        self.tree.node(child).bounds.flipped_if(self.sign() < 0.0)
    }

    fn is_lost(&self, child: usize) -> bool {
        !G::HAS_MARGIN && self.bounds(child).upper < Value::ZERO
    }

    /// Children drawn by their priors without replacement, each with its logit plus its Gumbel noise.
    /// One that is known to win is always among them.
    fn draw_candidates(&mut self) -> Vec<(usize, f32)> {
        let mut drawn: Vec<(usize, f32)> = Vec::with_capacity(CANDIDATES + REPLIES);
        for child in self.children() {
            let wins = !G::HAS_MARGIN && self.bounds(child).lower > Value::ZERO;
            let wait = -ln(self.random.random::<f32>()).min(-1e-7);
            let luck = if wins { 1e9 } else { self.tree.priors[child] / wait };
            if drawn.get(CANDIDATES - 1).is_none_or(|&(_, least)| luck > least) {
                drawn.insert(drawn.partition_point(|&(_, other)| other >= luck), (child, luck));
                drawn.truncate(CANDIDATES);
            }
        }
        drawn.iter_mut().for_each(|(_, luck)| *luck = ln(*luck));
        drawn
    }

    /// Where the opponent most wants to play, the mover may have to: the other children with such a move.
    fn replies(&self, candidates: &[(usize, f32)]) -> Vec<usize> {
        let GameTree { tree, moves, .. } = &self.tree;
        let mut found = Vec::new();
        for &(candidate, _) in candidates {
            let Some(reply) = tree.nodes[candidate].child_places().next() else { continue };
            let own = self.children().find(|&child| moves[child] == moves[reply]);
            found.extend(own.filter(|own| !found.contains(own) && candidates.iter().all(|it| it.0 != *own)));
            if found.len() == REPLIES {
                break;
            }
        }
        found
    }

    fn simulate(&mut self, history: &History<G>, path: &mut Path<G>, child: usize) {
        let question = if G::HAS_MARGIN { Window::EXACT } else { Window::VERDICT };
        if let Some(window) = question.within(self.tree.node(child).bounds) {
            // A node that only gets more children does not use up the simulation.
            loop {
                path.return_to_root();
                self.tree.descend(path, child);
                self.tree.select_by_priors(path, window);
                self.guide.judge(path);
                if self.guide.back_up(&mut self.tree, path, history, &Query::new(), &mut self.random) {
                    break;
                }
            }
        }
    }

    fn rank(&self, candidates: &mut [(usize, f32)]) {
        let appeal = |&(child, logit): &(usize, f32)| logit + GREED * self.result(child).unwrap_or(0.0);
        for sorted in 0..candidates.len() {
            let place = candidates[..sorted].partition_point(|other| appeal(other) >= appeal(&candidates[sorted]));
            candidates[place..=sorted].rotate_right(1);
        }
    }

    fn result(&self, child: usize) -> Option<f32> {
        Some(self.sign() * known_result(self.tree.node(child), self.guide.scale)?)
    }

    fn value(&self, child: usize) -> Value {
        let (tally, bounds) = (self.tree.node(child).tally, self.bounds(child));
        let result = tally.mean_result().clamp(-0.9999, 0.9999);
        let hundredths = match G::HAS_MARGIN {
            true => tally.total_margin as f32 / tally.visits.max(1) as f32,
            false => 100.0 * ln((1.0 + result) / (1.0 - result)),
        };
        Value::hundredths((self.sign() * hundredths) as i32).max(bounds.lower).min(bounds.upper)
    }

    /// The softmax of the logits plus the results. A move with none is taken to be as good as those that have one,
    /// blended with the `estimate` for the position.
    fn shares(&self, estimate: f32) -> Vec<(G::Move, f32)> {
        let (mut known, mut unknown) = (Vec::new(), 0.0);
        for child in self.children() {
            match self.tree.moves[child].zip(self.result(child)) {
                Some((mv, result)) => known.push((mv, self.tree.priors[child], result)),
                None => unknown += self.tree.priors[child],
            }
        }
        let mean = known.iter().map(|it| it.1 * it.2).sum::<f32>() / known.iter().map(|it| it.1).sum::<f32>();
        let completed = ((estimate + known.len() as f32 * mean) / (1.0 + known.len() as f32)).clamp(-1.0, 1.0);
        let best = known.iter().map(|it| it.2).fold(if unknown > 0.0 { completed } else { -2.0 }, f32::max);
        let weight = |prior: f32, result: f32| prior * exp((GREED * (result - best)).clamp(-40.0, 0.0));
        let total = known.iter().map(|it| weight(it.1, it.2)).sum::<f32>() + weight(unknown, completed);
        known.into_iter().map(|(mv, prior, result)| (mv, weight(prior, result) / total)).collect()
    }
}

/// What is known of a node, for the first side.
#[inline]
fn known_result(node: &Node, scale: Scale) -> Option<f32> {
    let Bounds { lower, upper } = node.bounds;
    let nearest = Value::ZERO.max(lower).min(upper);
    match nearest.plies() {
        Some(plies) => Some((1.0 + URGENCY / plies as f32).copysign(nearest.0 as f32)),
        None if lower == upper => Some(scale.result(lower)),
        None => (node.tally.visits > 0).then(|| node.tally.mean_result()),
    }
}
