//! ABDADA: how threads divide one tree.
//!
//! Every thread searches the same root and marks the large positions that it
//! is in. A thread that finds a move marked takes another first, and the table
//! carries the results across. The marks only steer: no answer depends on them.

use std::sync::atomic::Ordering::Relaxed;

use super::polling::Halt;
use crate::Game;
use crate::search::engine::node_result::NodeResult;
use crate::search::engine::worker::{Node, Worker};

impl<G: Game> Worker<'_, G> {
    /// Whether there are other threads, and the tree below `position` is large enough to divide.
    #[inline(always)]
    pub(crate) fn is_worth_sharing<const SOLVE: bool>(&self, position: &G, node: Node) -> bool {
        if self.busy_marks.is_none() {
            return false;
        }
        if !SOLVE {
            return node.depth >= G::TUNING.schedule.shared_depth;
        }
        let to_deadline = node.alpha.plies().map(|plies| plies.saturating_sub(node.ply));
        match position.plies_left().into_iter().chain(to_deadline).min() {
            Some(plies) => plies >= G::SHALLOW_PLIES + G::TUNING.schedule.shared_plies,
            None => node.ply <= G::TUNING.schedule.shared_from_root,
        }
    }

    /// Whether another thread is in the position after `mv`, which is at `ply`.
    #[inline(never)]
    pub(crate) fn is_busy<const SOLVE: bool>(&self, position: &G, mv: G::Move, ply: u32) -> bool {
        let key = self.key::<SOLVE>(&self.play(position, mv, ply - 1), ply);
        self.busy_marks.is_some_and(|busy_marks| busy_marks.mark(key).load(Relaxed) == key)
    }

    /// Does `search` with `position` marked, if it is worth sharing; `search` is told which.
    /// If another thread answers for the position meanwhile, that is the answer.
    #[inline(always)]
    pub(crate) fn marked<const SOLVE: bool>(
        &mut self,
        key: u64,
        position: &G,
        node: Node,
        search: impl FnOnce(&mut Self, bool) -> Result<NodeResult, Halt>,
    ) -> Result<NodeResult, Halt> {
        let busy_marks = self.busy_marks.filter(|_| self.is_worth_sharing::<SOLVE>(position, node));
        if let Some(busy_marks) = busy_marks {
            busy_marks.mark(key).store(key, Relaxed);
            self.shared_path.push((key, node, self.trust));
        }
        let result = search(self, busy_marks.is_some());
        let Some(busy_marks) = busy_marks else { return result };
        self.shared_path.pop();
        let _ = busy_marks.mark(key).compare_exchange(key, 0, Relaxed, Relaxed);
        match (result, self.overtaken) {
            (Err(Halt::Overtaken), Some((place, found))) if place as usize == self.shared_path.len() => Ok(found),
            _ => result,
        }
    }

    /// Gives up the work below the first position on the way here that the table now answers.
    pub(crate) fn check_overtaken(&mut self) -> Result<(), Halt> {
        self.overtaken = (0..).zip(&self.shared_path).find_map(|(place, &(key, node, trust))| {
            // `self.trust` may be lower just now, for a search that only orders moves.
            let entry = self.table.probe(key).filter(|entry| self.is_textbook() || entry.trust >= trust)?;
            Some((place, self.table_cutoff(&entry, node)?))
        });
        if self.overtaken.is_some() { Err(Halt::Overtaken) } else { Ok(()) }
    }
}
