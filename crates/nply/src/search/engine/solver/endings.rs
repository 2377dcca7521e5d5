//! Filling the table of endings by plain minimax, as the solver comes to them.
//!
//! An exact value answers every later question at the cost of one byte, where a bound in the main table takes sixteen.

use smallvec::SmallVec;

use crate::platform::cpu::{Cpu, compiled_for};
use crate::rules::values::{banked, endings_of, final_value, seen_from};
use crate::search::engine::parallel::polling::Halt;
use crate::search::engine::table::endings::Ending;
use crate::search::engine::worker::Worker;
use crate::{Game, MAX_PLIES, Value};

/// A search uses one ending for so many of its nodes. Filling them then takes about as long as the rest of it.
const NODES_PER_ENDING: u64 = 2;

impl<G: Game> Worker<'_, G> {
    pub(crate) fn use_more_endings(&self) {
        if endings_of::<G>() > 0 {
            self.table
                .endings
                .use_up_to((self.control.steady_nodes() / NODES_PER_ENDING).try_into().unwrap_or(usize::MAX));
        }
    }

    /// The number of the unfinished `position`, if the solver takes its value from the table of endings.
    #[inline(always)]
    pub(crate) fn ending_index(&self, position: &G) -> Option<usize> {
        if endings_of::<G>() > 0 { self.table.endings.index(position) } else { None }
    }

    /// The value of the unfinished `position`, which has this `index`, unless it is unfit for the table.
    #[inline(always)]
    pub(crate) fn ending_value(
        &mut self,
        cpu: impl Cpu,
        position: &G,
        index: usize,
        ply: u32,
    ) -> Result<Option<Value>, Halt> {
        Ok(match self.table.endings.get(index) {
            Ending::Gain(gain) => Some(Value::points(gain).offset(banked(position))),
            Ending::Unfit => None,
            Ending::Unsolved => compiled_for!(cpu, move || self.solve_ending(cpu, position, index, ply))?,
        })
    }

    #[inline(always)]
    fn solve_ending(&mut self, cpu: impl Cpu, position: &G, index: usize, ply: u32) -> Result<Option<Value>, Halt> {
        self.tick()?;
        let (endings, mut best) = (&self.table.endings, Some(Value::MIN).filter(|_| ply < MAX_PLIES));
        let mut children: SmallVec<[(G, usize); 8]> = SmallVec::new();
        for mv in position.candidate_moves() {
            let child = position.play(mv);
            if let Some(value) = final_value(&child, 0) {
                best = best.map(|best| best.max(seen_from(position, &child, value)));
            } else if let Some(index) = child.ending_index().filter(|&index| index < endings.count()) {
                endings.prefetch(index);
                children.push((child, index));
            } else {
                best = None;
            }
        }
        for (child, index) in &children {
            let Some(so_far) = best else { break };
            best = self.ending_value(cpu, child, *index, ply + 1)?.map(|it| so_far.max(seen_from(position, child, it)));
        }
        endings.set(index, best.map(|best| best.offset(-banked(position)).whole_points()));
        Ok(best)
    }
}
