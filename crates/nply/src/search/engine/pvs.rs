//! Principal variation search (PVS): the exact value and the best line, to a depth.
//!
//! The first move is searched with the whole window. The others get a null
//! window, to show that they are no better, and searched again if they are.

use super::node_result::{NodeResult, Trust};
use super::ordering::killers::MoveTag;
use super::ordering::move_picker::MovePicker;
use super::parallel::polling::Halt;
use super::worker::{Node, Worker};
use crate::platform::cpu::{Cpu, compiled_for};
use crate::{Game, MAX_PLIES, Value};

impl<G: Game> Worker<'_, G> {
    /// The value of `position` if it lies between the node's alpha and `beta`, else a bound.
    /// The table never cuts this search short, so the line that it leaves is whole.
    #[inline(always)]
    pub(super) fn pvs(&mut self, cpu: impl Cpu, position: &G, node: Node, beta: Value) -> Result<NodeResult, Halt> {
        let Node { depth, ply, .. } = node;
        self.clear_line(ply);
        if depth == 0 {
            return self.horizon(cpu, position, (node.alpha, beta), ply);
        }
        compiled_for!(cpu, move || {
            self.tick()?;
            let mut moves = MovePicker::new();
            if let Some(value) = self.ending::<false>(position, ply, &mut moves) {
                return Ok(NodeResult::proven(value));
            }
            if ply >= MAX_PLIES - 1 {
                return Err(Halt::TooDeep);
            }
            let key = self.key::<false>(position, ply);
            if let Some(draw) = self.repetition(key, ply) {
                return Ok(draw);
            }
            let entry = if depth > 1 { self.table.probe(key) } else { None };
            self.list_moves::<false>(&mut moves, position);
            moves.hash_move = entry.map_or(MoveTag::NONE, |entry| entry.best);
            let extended = self.extended(position, node, &mut moves);
            let found = self.pvs_moves(cpu, position, extended, beta, &mut moves)?;
            if node.alpha < found.value && found.value < beta {
                self.measure_error(position, node, found.value);
            }
            Ok(found)
        })
    }

    pub(super) fn pvs_moves(
        &mut self,
        cpu: impl Cpu,
        position: &G,
        node: Node,
        beta: Value,
        moves: &mut MovePicker<G>,
    ) -> Result<NodeResult, Halt> {
        compiled_for!(cpu, move || self.pvs_loop(cpu, position, node, beta, moves))
    }

    #[inline(always)]
    fn pvs_loop(
        &mut self,
        cpu: impl Cpu,
        position: &G,
        mut node: Node,
        beta: Value,
        moves: &mut MovePicker<G>,
    ) -> Result<NodeResult, Halt> {
        let Node { alpha: floor, depth, ply } = node;
        let is_shared = self.is_worth_sharing::<false>(position, node);
        let (mut best, mut best_tag) = (NodeResult::WORST, MoveTag::NONE);
        while let Some(mv) = self.next_move::<false>(cpu, moves, position, node, is_shared)? {
            let child = self.play(position, mv, ply);
            let mut probed = NodeResult::WORST;
            self.experience.killers_and_history.enter(ply, MoveTag::of(mv));
            if moves.tried() > 1 && depth > 1 {
                probed = match self.late_move_reduction::<true>(cpu, (position, &child), node, moves)? {
                    Some(found) => found,
                    None => self.null_window_child::<false>(cpu, position, &child, node)?,
                };
                if probed.value <= node.alpha {
                    best = best.or(probed);
                    continue;
                }
            }
            let flip = child.turn() != position.turn();
            let (alpha, child_beta) = if flip { (-beta, -node.alpha) } else { (node.alpha, beta) };
            let child_node = Node { alpha, depth: depth - 1, ply: ply + 1 };
            let mut found = self.pvs(cpu, &child, child_node, child_beta)?.flipped_if(flip);
            if probed.trust == Trust::PROVEN {
                // The null-window search may have seen past the horizon.
                found.value = found.value.max(probed.value);
            }
            best = best.or(found);
            if found.value > node.alpha {
                (node.alpha, best_tag) = (found.value, MoveTag::of(mv));
                self.extend_line(ply, mv, found.value);
            }
            if found.value >= beta {
                break;
            }
        }
        if depth > 1 {
            self.store_within(self.key::<false>(position, ply), Node { alpha: floor, ..node }, beta, best, best_tag);
        }
        Ok(best)
    }

    #[inline]
    pub(super) fn clear_line(&mut self, ply: u32) {
        if self.lines.len() <= ply as usize {
            self.lines.resize_with(ply as usize + 1, Vec::new);
        }
        self.lines[ply as usize].clear();
    }

    /// Makes the line from `ply` the move `mv` followed by the line from the next ply.
    #[inline]
    fn extend_line(&mut self, ply: u32, mv: G::Move, value: Value) {
        if let [line, rest, ..] = &mut self.lines[ply as usize..] {
            line.clear();
            line.push(mv);
            line.extend_from_slice(rest);
        }
        if ply == 0 {
            self.root_value = Some(value);
        }
    }
}
