//! Building a tree: first count it, so that it is refused early or reserved exactly, then fill it in.

use super::arena::Slot;
use super::layer::reserve;
use super::{Ply, Survey, SurveyError, Tree};
use crate::platform::Stack;
use crate::platform::cpu::{Cpu, compiled_for, with_cpu};
use crate::{Game, Stop, Value};

/// The slots beside the nodes below the root: the root's, and the one that ends the arena.
const EXTRA_SLOTS: u64 = 2;

impl Survey {
    /// Builds the tree. One that is too large is refused before any of it is made.
    pub fn build<G: Game>(&self, root: &G) -> Result<Tree<G>, SurveyError> {
        let plies = self.count_to_build(root)?;
        let len = (plies.last().map_or(0, |ply| ply.total) + EXTRA_SLOTS) as usize;
        let mut slots = Vec::new();
        reserve(&mut slots, len)?;
        slots.resize(len, Slot { mv: None, first_child: len as u32 - 1, value: Value::ZERO, marks: 0 });
        let mut free: Vec<usize> = plies.iter().map(|ply| 1 + (ply.total - ply.nodes) as usize).collect();
        Stack::of::<G>().run(plies.len() as u32, || {
            with_cpu!(|cpu| Filler { cpu, slots: &mut slots, stop: &self.stop }.fill(root, 0, &mut free));
        })?;
        if self.stop.is_stopped() {
            return Err(SurveyError::Stopped { plies });
        }
        Ok(Tree { root: root.clone(), slots, plies, is_backed_up: false, means: Vec::new(), is_merged: false })
    }

    /// The exact size of a tree that fits. An estimate keeps this from counting far past the limit.
    fn count_to_build<G: Game>(&self, root: &G) -> Result<Vec<Ply>, SurveyError> {
        let by_memory = ((self.memory / Tree::<G>::NODE_BYTES) as u64).saturating_sub(EXTRA_SLOTS);
        let by_nodes = self.max_nodes.min(u64::from(u32::MAX) - EXTRA_SLOTS);
        let limit = by_memory.min(by_nodes);

        let rough = self.rough_estimate(root)?;
        let too_deep = rough.iter().find(|row| row.total.low > 2.0 * limit as f64);
        let plies = self.clone().cache(false).depth(too_deep.map_or(self.depth, |row| row.ply - 1)).count(root)?;
        if self.stop.is_stopped() {
            return Err(SurveyError::Stopped { plies });
        }
        let fits = plies.iter().take_while(|ply| ply.total <= limit).count() as u32;
        let nodes = match too_deep {
            None if fits as usize == plies.len() => return Ok(plies),
            None => plies.last().map_or(0.0, |ply| ply.total as f64),
            Some(row) => self.fair_total(root)?.max(row.total.low),
        };
        Err(if by_nodes < by_memory {
            SurveyError::TooManyNodes { nodes, limit, fits }
        } else {
            let bytes = (nodes + EXTRA_SLOTS as f64) * Tree::<G>::NODE_BYTES as f64;
            SurveyError::TooLarge { bytes, extrapolated: false, fits }
        })
    }
}

/// A depth-first walk meets the nodes of each ply in order, so it can lay them out with no positions stored.
struct Filler<'a, C, M> {
    cpu: C,
    slots: &'a mut [Slot<M>],
    stop: &'a Stop,
}

impl<C: Cpu, M: Copy> Filler<'_, C, M> {
    /// Fills in all below slot `index`. `free` has the next free slot of each deeper ply.
    fn fill<G: Game<Move = M>>(&mut self, position: &G, index: usize, free: &mut [usize]) {
        let Some((next, deeper)) = free.split_first_mut() else { return };
        self.slots[index].first_child = *next as u32;
        compiled_for!(self.cpu, || {
            for mv in position.moves() {
                self.slots[*next].mv = Some(mv);
                if !deeper.is_empty() && !self.stop.is_stopped() {
                    self.fill(&position.play(mv), *next, deeper);
                }
                *next += 1;
            }
        });
    }
}
