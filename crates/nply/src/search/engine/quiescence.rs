//! Quiescence search: past the horizon, noisy moves are followed until the evaluation can be trusted.

use super::node_result::{NodeResult, Trust};
use super::ordering::killers::MoveTag;
use super::ordering::move_picker::MovePicker;
use super::parallel::polling::Halt;
use super::worker::{Node, Worker};
use crate::platform::cpu::{Cpu, compiled_for};
use crate::{Game, MAX_PLIES, Value};

/// How far noisy moves are followed in a game whose noisy moves do not run out as they should.
pub(crate) const NOISY_PLIES: u32 = 64;

impl<G: Game> Worker<'_, G> {
    /// Whether this search follows noisy moves, and `position` has one.
    /// In a game that has none, this test and all that depends on it are compiled away.
    #[inline(always)]
    pub(super) fn is_noisy(&self, position: &G) -> bool {
        position.noisy_moves().next().is_some() && self.quiesces
    }

    /// The single-reply extension: a noisy move that is the only one of `moves` uses up no depth.
    #[inline(always)]
    pub(super) fn extended(&self, position: &G, node: Node, moves: &mut MovePicker<G>) -> Node {
        let is_forced = moves.untried().len() == 1 && self.is_noisy(position) && !self.is_textbook();
        if is_forced && node.depth + node.ply < MAX_PLIES / 2 { Node { depth: node.depth + 1, ..node } } else { node }
    }

    /// The value of a position at the horizon, if it lies between `alpha` and `beta`, else a bound.
    #[inline(always)]
    pub(super) fn horizon(
        &mut self,
        cpu: impl Cpu,
        position: &G,
        window: (Value, Value),
        ply: u32,
    ) -> Result<NodeResult, Halt> {
        self.quiesce(cpu, position, window, ply, (ply + NOISY_PLIES).min(MAX_PLIES - 1))
    }

    #[inline(always)]
    fn quiesce(
        &mut self,
        cpu: impl Cpu,
        position: &G,
        window: (Value, Value),
        ply: u32,
        last_ply: u32,
    ) -> Result<NodeResult, Halt> {
        if !self.is_noisy(position) || ply >= last_ply {
            return self.leaf(position, ply);
        }
        compiled_for!(cpu, move || self.noisy_node(cpu, position, window, ply, last_ply))
    }

    #[inline(always)]
    fn noisy_node(
        &mut self,
        cpu: impl Cpu,
        position: &G,
        (floor, beta): (Value, Value),
        ply: u32,
        last_ply: u32,
    ) -> Result<NodeResult, Halt> {
        self.tick()?;
        if let Some(value) = self.known_value_in_play(position, ply) {
            return Ok(NodeResult::proven(value));
        }
        let key = self.key::<false>(position, ply);
        let entry = self.table.probe(key);
        let cutoff = |alpha: Value| self.table_cutoff(&entry?, Node { alpha, depth: 0, ply });
        let above = cutoff(beta.offset(-1)).filter(|found| found.value >= beta);
        if let Some(found) = above.or_else(|| cutoff(floor).filter(|found| found.value <= floor)) {
            return Ok(found);
        }

        let mut moves = MovePicker::<G>::new();
        moves.fill(position.noisy_moves());
        let (mut best, mut best_tag) = (NodeResult::WORST, MoveTag::NONE);
        if position.moves().nth(moves.untried().len()).is_some() {
            // There is a quiet move, so the side to move may stand pat.
            best = NodeResult { value: self.evaluator.evaluate(position), trust: Trust::FULL_WIDTH };
            if best.value >= beta {
                return Ok(best);
            }
        }
        moves.hash_move = entry.map_or(MoveTag::NONE, |entry| entry.best);
        if moves.untried().len() > 1 {
            moves.untried().iter_mut().for_each(|it| it.rank = position.priority(it.mv, &position.play(it.mv)));
        }
        while best.value < beta
            && let Some(mv) = moves.take_hash_move().or_else(|| moves.take_best())
        {
            let (child, alpha) = (self.play(position, mv, ply), floor.max(best.value));
            let flip = child.turn() != position.turn();
            let window = if flip { (-beta, -alpha) } else { (alpha, beta) };
            let found = self.quiesce(cpu, &child, window, ply + 1, last_ply)?.flipped_if(flip);
            best_tag = if found.value > alpha { MoveTag::of(mv) } else { best_tag };
            best = best.or(found);
        }
        self.store_within(key, Node { alpha: floor, depth: 0, ply }, beta, best, best_tag);
        Ok(best)
    }
}
