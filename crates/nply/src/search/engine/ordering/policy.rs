//! Ordering by an evaluator's policy, and leaving out the moves that it makes least of.

use super::move_picker::MovePicker;
use crate::Game;
use crate::search::engine::worker::{Node, Worker};

/// The rank that a logit of 1 is worth.
const LOGIT: f32 = 4096.0;
/// How far below the best logit a move is still searched: so much, and so much more for each ply of depth.
const REACH: [f32; 2] = [2.0, 0.5];

impl<G: Game> Worker<'_, G> {
    /// The likeliest move has rank 0.
    #[inline(never)]
    pub(super) fn rank_by_policy(&mut self, moves: &mut MovePicker<G>, position: &G) {
        self.evaluator.evaluate_with_policy(position, &mut self.logits);
        let best = self.logits.iter().copied().fold(f32::MIN, |a, b| if a > b { a } else { b });
        let (untried, mut next) = (moves.untried(), 0);
        for (mv, logit) in position.moves().zip(&self.logits) {
            // The two lists are mostly in the same order.
            if let Some(place) = (next..untried.len()).chain(0..next).find(|&place| untried[place].mv == mv) {
                (untried[place].rank, next) = ((LOGIT * (logit - best).max(-1000.0)) as i32, place + 1);
            }
        }
    }

    /// Whether the move just taken from `moves`, and so all after it, are too far down the policy to be searched.
    #[inline(always)]
    pub(in crate::search::engine) fn is_too_unlikely(&self, node: Node, moves: &MovePicker<G>) -> bool {
        let reach = LOGIT * (REACH[0] + REACH[1] * node.depth as f32);
        self.evaluator.traits.has_policy
            && moves.tried() > 1
            && moves.last_rank().is_some_and(|rank| rank < -reach as i32)
            && self.may_guess(node)
    }
}
