//! Frontier nodes and the shallow solver: the last plies, where the table would cost more than it saves.

use super::cutoffs::{bounds_cutoff, direct_cutoff, mate_distance_cutoff};
use super::found::{Found, alpha_flipped_if};
use super::killers::MoveTag;
use super::move_picker::MovePicker;
use super::polling::Halt;
use super::worker::{Node, Worker};
use crate::cpu::Cpu;
use crate::game::final_value;
use crate::{Game, MAX_PLIES, Value};

impl<G: Game> Worker<'_, G> {
    /// A null-window search to the end of the game, with the moves in the game's own order.
    #[inline(always)]
    pub(super) fn solve_shallow(&mut self, cpu: impl Cpu, position: &G, alpha: Value, ply: u32) -> Result<Value, Halt> {
        self.tick()?;
        if let Some(value) = direct_cutoff(position, alpha, ply) {
            return Ok(value);
        }
        cpu.run(
            #[inline(always)]
            move || {
                let mut moves = position.candidate_moves();
                let Some(mut mv) = moves.next() else {
                    return Ok(final_value(position, ply).unwrap_or(Value::ZERO));
                };
                if let Some(value) = mate_distance_cutoff::<G>(alpha, ply) {
                    return Ok(value);
                }
                if let Some(value) = bounds_cutoff(position, alpha, ply) {
                    return Ok(value);
                }
                if ply >= MAX_PLIES {
                    return Err(Halt::TooDeep);
                }
                let mut best = Value::MIN;
                loop {
                    let child = position.play(mv);
                    let flip = child.turn() != position.turn();
                    let value = self.solve_shallow(cpu, &child, alpha_flipped_if(alpha, flip), ply + 1)?;
                    best = best.max(if flip { -value } else { value });
                    if best > alpha {
                        return Ok(best);
                    }
                    let Some(next) = moves.next() else { return Ok(best) };
                    mv = next;
                }
            },
        )
    }

    /// A null-window search one ply before the horizon.
    #[inline(always)]
    pub(super) fn frontier_node(&mut self, cpu: impl Cpu, position: &G, alpha: Value, ply: u32) -> Result<Found, Halt> {
        cpu.run(
            #[inline(always)]
            move || {
                self.tick()?;
                let (mut moves, node) = (MovePicker::new(), Node { alpha, depth: 1, ply });
                if let Some(found) = self.cutoff_by_rules::<false>(position, node, &mut moves) {
                    return Ok(found);
                }
                self.list_moves::<false>(&mut moves, position, MoveTag::NONE);
                self.rank_by_history(&mut moves, position, ply);
                let mut best = Found::WORST;
                while let Some(mv) = moves.take_best() {
                    let child = position.play(mv);
                    let flip = child.turn() != position.turn();
                    let floor = alpha_flipped_if(alpha, flip);
                    let found = self.horizon(cpu, &child, (floor, floor.offset(1)), ply + 1)?.flipped_if(flip);
                    if found.value > alpha {
                        self.killers_and_history.record(position.turn(), ply, MoveTag::of(mv), moves.failed());
                        return Ok(found);
                    }
                    best = best.or(found);
                }
                Ok(best)
            },
        )
    }
}
