//! ABDADA: how threads divide one tree.
//!
//! Every thread searches the same root and marks the large positions that it
//! is in. A thread that finds a move marked takes another first, and the table
//! carries the results across. The marks only steer: no answer depends on them.

use std::sync::atomic::Ordering::Relaxed;

use super::found::Found;
use super::polling::Halt;
use super::worker::{Node, Worker};
use crate::Game;

impl<G: Game> Worker<'_, G> {
    /// Whether there are other threads, and the tree below `position` is large enough to divide.
    #[inline(always)]
    pub(super) fn is_worth_sharing<const SOLVE: bool>(&self, position: &G, node: Node) -> bool {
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
    pub(super) fn is_busy<const SOLVE: bool>(&self, position: &G, mv: G::Move, ply: u32) -> bool {
        let key = self.key::<SOLVE>(&self.play(position, mv, ply - 1), ply);
        self.busy_marks.is_some_and(|busy_marks| busy_marks.mark(key).load(Relaxed) == key)
    }

    /// Marks `position` if it is worth sharing, and says whether it did. Then [`leave`](Self::leave) must follow.
    #[inline(always)]
    pub(super) fn enter<const SOLVE: bool>(&mut self, key: u64, position: &G, node: Node) -> bool {
        let Some(busy_marks) = self.busy_marks.filter(|_| self.is_worth_sharing::<SOLVE>(position, node)) else {
            return false;
        };
        busy_marks.mark(key).store(key, Relaxed);
        self.shared_path.push((key, node, self.trust));
        true
    }

    /// Removes the mark. If the search was cut short because another thread
    /// answered this very position, returns that answer.
    pub(super) fn leave(&mut self, key: u64, result: Result<Found, Halt>) -> Option<Found> {
        self.shared_path.pop();
        if let Some(busy_marks) = self.busy_marks {
            let _ = busy_marks.mark(key).compare_exchange(key, 0, Relaxed, Relaxed);
        }
        match (result, self.overtaken) {
            (Err(Halt::Overtaken), Some((place, found))) if place as usize == self.shared_path.len() => Some(found),
            _ => None,
        }
    }

    /// Gives up the work below the first position on the way here that the table now answers.
    pub(super) fn check_overtaken(&mut self) -> Result<(), Halt> {
        self.overtaken = (0..).zip(&self.shared_path).find_map(|(place, &(key, node, trust))| {
            // `self.trust` may be lower just now, for a search that only orders moves.
            let entry = self.table.probe(key).filter(|entry| self.is_textbook() || entry.trust >= trust)?;
            Some((place, self.table_cutoff(&entry, node)?))
        });
        if self.overtaken.is_some() { Err(Halt::Overtaken) } else { Ok(()) }
    }
}
