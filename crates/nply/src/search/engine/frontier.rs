//! Frontier nodes: the last ply before the horizon, where the table would cost more than it saves.

use super::node_result::{NodeResult, alpha_flipped_if};
use super::ordering::move_picker::MovePicker;
use super::parallel::polling::Halt;
use super::worker::{Node, Worker};
use crate::platform::cpu::{Cpu, compiled_for};
use crate::{Game, Value};

/// Three moves are picked by rank or, in a long list, one in so many. By then a cutoff is unlikely, and the rest come as listed.
const MOVES_PER_PICK: usize = 8;

impl<G: Game> Worker<'_, G> {
    /// Whether only leaves lie below `position`. With noisy moves or a policy, a full node pays even there.
    #[inline(always)]
    pub(super) fn is_plain_frontier(&self, position: &G) -> bool {
        let prunes = self.is_guessing() && (self.experience.has_noisy_moves() || self.evaluator.traits.has_policy);
        !(prunes || self.is_noisy(position))
    }

    /// A null-window search one ply before the horizon.
    #[inline(always)]
    pub(super) fn frontier_node(
        &mut self,
        cpu: impl Cpu,
        position: &G,
        alpha: Value,
        ply: u32,
    ) -> Result<NodeResult, Halt> {
        compiled_for!(cpu, move || self.search_frontier(cpu, position, alpha, ply))
    }

    #[inline(always)]
    fn search_frontier(&mut self, cpu: impl Cpu, position: &G, alpha: Value, ply: u32) -> Result<NodeResult, Halt> {
        self.tick()?;
        let mut moves = MovePicker::new();
        if let Some(found) = self.cutoff_by_rules::<false>(position, Node { alpha, depth: 1, ply }, &mut moves) {
            return Ok(found);
        }
        let mut next = if G::OUTCOME_NEEDS_MOVES {
            self.rank_by_history(&mut moves, position, ply);
            moves.take_best()
        } else if self.needs_all_moves::<false>() {
            moves.fill_and_take_best(position.moves(), self.history_ranker(position, ply))
        } else {
            moves.fill_and_take_best(position.candidate_moves(), self.history_ranker(position, ply))
        };
        let picks = (moves.untried().len() / MOVES_PER_PICK).max(2);
        let mut best = NodeResult::WORST;
        while let Some(mv) = next {
            let child = self.play(position, mv, ply);
            let flip = child.turn() != position.turn();
            let floor = alpha_flipped_if(alpha, flip);
            let found = self.horizon(cpu, &child, (floor, floor.offset(1)), ply + 1)?.flipped_if(flip);
            if found.value > alpha {
                self.record_cutoff(position, Node { alpha, depth: 1, ply }, &moves);
                return Ok(found);
            }
            best = best.or(found);
            next = if moves.tried() > picks { moves.take_next() } else { moves.take_best() };
        }
        Ok(best)
    }
}
