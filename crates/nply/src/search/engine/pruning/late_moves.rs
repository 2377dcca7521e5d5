//! Late moves: a quiet move that is ranked low must do well in a shorter search to earn a full one (LMR),
//! or near the horizon gets none.

use crate::Game;
use crate::platform::cpu::Cpu;
use crate::search::engine::node_result::NodeResult;
use crate::search::engine::ordering::move_picker::MovePicker;
use crate::search::engine::parallel::polling::Halt;
use crate::search::engine::worker::{Node, Worker};

impl<G: Game> Worker<'_, G> {
    /// What the move to `child` is worth, if it is late and a shorter search finds it no better than alpha.
    /// It is the last that was taken from the `moves` of `parent`.
    #[inline(always)]
    pub(crate) fn late_move_reduction<const IS_PRINCIPAL: bool>(
        &mut self,
        cpu: impl Cpu,
        (parent, child): (&G, &G),
        node: Node,
        moves: &MovePicker<G>,
    ) -> Result<Option<NodeResult>, Halt> {
        let (tried, timed) = (moves.tried() as u32, &self.timed);
        if node.depth < 3 || tried <= timed.early_moves || moves.is_last_noisy() || !self.may_guess(node) {
            return Ok(None);
        }
        let hundredths = timed.reduction + timed.reduction_growth * log2(node.depth) * log2(tried) / 256;
        // The shorter search still sees a reply.
        let plies = (hundredths / 100).saturating_sub(IS_PRINCIPAL.into()).min(node.depth - 2);
        if plies == 0 {
            return Ok(None);
        }
        let found = self.null_window_child::<false>(cpu, parent, child, Node { depth: node.depth - plies, ..node })?;
        Ok((found.value <= node.alpha).then(|| self.shortened(found)))
    }

    /// Late move pruning: after how many moves at `node` a quiet one is skipped. Only a game
    /// that has shown noisy moves says of the others that they are quiet.
    #[inline(always)]
    pub(crate) fn moves_worth_searching(&self, node: Node) -> usize {
        let strength = if self.experience.has_noisy_moves() { self.timed.late_move_pruning } else { 0 };
        let depth = node.depth.min(64);
        (600 * depth * depth).checked_div(strength).filter(|_| node.ply > 1).map_or(usize::MAX, |moves| moves as usize)
    }
}

/// About log₂, in sixteenths: the exponent of a float, and the top of its fraction.
#[inline(always)]
fn log2(number: u32) -> u32 {
    ((number as f32).to_bits() >> 19) - 127 * 16
}
