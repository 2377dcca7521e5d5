//! Null-move pruning: if a shorter search is above alpha even after a pass, some move surely is.

use crate::Game;
use crate::platform::cpu::Cpu;
use crate::search::engine::node_result::NodeResult;
use crate::search::engine::ordering::killers::MoveTag;
use crate::search::engine::parallel::polling::Halt;
use crate::search::engine::worker::{Node, Worker};

impl<G: Game> Worker<'_, G> {
    /// The likely result at `node`, whose evaluation is above alpha, if the game has a null move that holds.
    #[inline(always)]
    pub(crate) fn null_move(&mut self, cpu: impl Cpu, position: &G, node: Node) -> Result<Option<NodeResult>, Halt> {
        // A no-progress rule has no count for a move that does not exist.
        if node.depth < 2 || self.is_counting() {
            return Ok(None);
        }
        let Some(passed) = position.null_move() else { return Ok(None) };
        self.experience.killers_and_history.enter(node.ply, MoveTag::NONE);
        let shorter = Node { depth: node.depth.saturating_sub(2 + node.depth / 4).max(1), ..node };
        let value = self.null_window_child::<false>(cpu, position, &passed, shorter)?.value;
        // A win after a pass is no win.
        Ok((value > node.alpha).then(|| self.guess(if value.plies().is_some() { node.alpha.offset(1) } else { value })))
    }
}
