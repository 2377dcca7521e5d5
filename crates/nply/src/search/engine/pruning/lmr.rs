//! Late move reductions (LMR): a move that is ranked low must do well in a shorter search to earn a full one.

use crate::Game;
use crate::platform::cpu::Cpu;
use crate::search::engine::node_result::{NodeResult, Trust};
use crate::search::engine::parallel::polling::Halt;
use crate::search::engine::worker::{Node, Worker};

/// An even number of plies, since evaluations often favour whoever moved last.
const REDUCTION: u32 = 2;
/// Below this depth, the shorter search would see no reply.
const LEAST_DEPTH: u32 = REDUCTION + 2;

impl<G: Game> Worker<'_, G> {
    /// What the move to `child` is worth, if it is late and a shorter search finds it no better than alpha.
    /// It is the last of the `tried` moves of `parent`.
    #[inline(always)]
    pub(crate) fn late_move_reduction(
        &mut self,
        cpu: impl Cpu,
        parent: &G,
        child: &G,
        node: Node,
        tried: usize,
    ) -> Result<Option<NodeResult>, Halt> {
        if tried <= G::TUNING.pruning.early_moves || node.depth < LEAST_DEPTH || !self.may_guess(node) {
            return Ok(None);
        }
        let shorter = Node { depth: node.depth - REDUCTION, ..node };
        let found = self.null_window_child::<false>(cpu, parent, child, shorter)?;
        let trust = if found.trust == Trust::PROVEN { found.trust } else { found.trust.min(self.trust) };
        Ok((found.value <= node.alpha).then_some(NodeResult { trust, ..found }))
    }
}
