//! Futility: where the evaluation is far from alpha, a short search is unlikely to cross it.

use crate::platform::cpu::Cpu;
use crate::search::engine::node_result::NodeResult;
use crate::search::engine::parallel::polling::Halt;
use crate::search::engine::worker::{Node, Worker};
use crate::{Game, Value};

/// The greatest depths at which the evaluation is trusted when it is above alpha, and when it is below.
const REVERSE_FUTILITY_DEPTH: u32 = 6;
const RAZORING_DEPTH: u32 = 3;
const MOST_TRUNCATION: u32 = 2;

impl<G: Game> Worker<'_, G> {
    /// Reverse futility pruning and razoring: the likely result at `node`, given its `estimate`.
    #[inline(always)]
    pub(crate) fn futility(
        &mut self,
        cpu: impl Cpu,
        position: &G,
        node: Node,
        estimate: Value,
    ) -> Result<Option<NodeResult>, Halt> {
        let Node { alpha, depth, ply } = node;
        if estimate > alpha {
            let is_safe =
                depth <= REVERSE_FUTILITY_DEPTH && self.is_far(estimate, node, self.timed.reverse_futility, depth);
            return Ok(is_safe.then(|| self.guess(estimate)));
        }
        if depth > RAZORING_DEPTH || !self.is_far(estimate, node, self.timed.razoring, depth) {
            return Ok(None);
        }
        let found = self.horizon(cpu, position, (alpha, alpha.offset(1)), ply)?;
        Ok((found.value <= alpha).then(|| self.guess(found.value)))
    }

    /// Truncation: how many plies less to search at `node`, because its `estimate` is far below alpha.
    #[inline(always)]
    pub(crate) fn truncation(&self, node: Node, estimate: Value) -> u32 {
        let is_cut = |plies: &u32| estimate <= node.alpha && self.is_far(estimate, node, self.timed.truncation, *plies);
        (1..=MOST_TRUNCATION.min(node.depth - 1)).take_while(is_cut).count() as u32
    }

    /// Whether `estimate` is so many typical `errors` from alpha, at a `strength` of 100.
    /// Never right after the root, whose moves would then differ only by the evaluation.
    #[inline(always)]
    fn is_far(&self, estimate: Value, node: Node, strength: u32, errors: u32) -> bool {
        let distance = estimate.0.abs_diff(node.alpha.0) * strength;
        node.ply > 1 && self.experience.error.hundredths().is_some_and(|error| distance >= 100 * errors * error as u32)
    }

    /// Notes how far the evaluation of `position` is from the exact `value` that a search at `node` has found.
    #[inline(always)]
    pub(crate) fn measure_error(&mut self, position: &G, node: Node, value: Value) {
        if node.depth <= RAZORING_DEPTH && self.is_guessing() && value.plies().is_none() && !self.must_move(position) {
            let estimate = self.evaluate(position);
            self.experience.error.record(value.0 - estimate.0);
        }
    }
}
