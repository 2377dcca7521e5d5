//! Listing every position that can be reached, breadth first. Only those that have yet to be expanded are kept.

use std::collections::VecDeque;

use super::error::TablebaseError;
use super::estimate::least_positions;
use super::identity::{ensure_distinct, identity};
use super::label::Label;
use super::numbering::Numbering;
use super::retrograde::{Listing, Moves};
use super::table::Tablebase;
use super::task::Task;
use crate::Game;
use crate::platform::Stack;
use crate::platform::cpu::{compiled_for, with_cpu};

/// The most memory that a thread fills with new positions before they are numbered.
const BATCH_BYTES: usize = 1 << 20;
/// How many positions are looked up together, so that their waits for memory overlap.
const LOOK_UPS: usize = 128;
/// With this many positions found, it is worth asking whether the rest can fit.
const WORTH_AN_ESTIMATE: usize = 50_000;

pub(crate) struct Explorer<G> {
    start: G,
    frontier: VecDeque<G>,
    listing: Listing,
    batches: Vec<Batch<G>>,
    is_estimated: bool,
}

impl<G: Game> Explorer<G> {
    pub(crate) fn new(start: &G) -> Result<Explorer<G>, TablebaseError> {
        ensure_distinct(start)?;
        let mut numbering = Numbering::new();
        numbering.number(identity(start));
        let (listing, frontier) = (Listing::new(numbering, G::NO_PROGRESS_PLIES), VecDeque::from([start.clone()]));
        Ok(Explorer { start: start.clone(), frontier, listing, batches: Vec::new(), is_estimated: false })
    }

    pub(super) fn positions(&self) -> u64 {
        self.listing.numbering.len() as u64
    }

    /// How many moves it has played.
    pub(crate) fn moves(&self) -> u64 {
        self.listing.graph.moves() as u64
    }

    /// The most memory that it would use if there were no more positions.
    pub(crate) fn bytes(&self) -> u64 {
        let held = self.frontier.capacity() + self.batches.iter().map(|batch| batch.new.capacity()).sum::<usize>();
        self.listing.bytes_for(self.positions(), self.moves()) + (held * size_of::<G>()) as u64
    }

    /// Expands some more positions, and says whether any are left.
    pub(crate) fn step(&mut self, task: &Task<'_>) -> Result<bool, TablebaseError> {
        task.report(self.positions(), 0)?;
        let expanded = self.listing.numbering.len() - self.frontier.len();
        let branching = self.listing.graph.moves().div_ceil(expanded.max(1)).max(1);
        if !self.is_estimated && self.listing.numbering.len() >= WORTH_AN_ESTIMATE {
            self.is_estimated = true;
            // Late positions have fewer moves than early ones, but each has one.
            let room_for = |positions| task.ensure_room(self.listing.bytes_for(positions, positions));
            room_for(least_positions(&self.start, task, |positions| room_for(positions).is_err())?)?;
        }
        // A batch must outlast the start of a thread. A lone thread does better with one that stays in its cache.
        let batch_bytes =
            (if task.threads > 1 { BATCH_BYTES } else { BATCH_BYTES / 4 }).min(task.memory / 32 / task.threads);
        let most = (batch_bytes / (branching * (size_of::<G>() + 16))).clamp(1, expanded.max(1));
        let count = self.frontier.len().min(most * task.threads);
        let size = count.div_ceil(task.threads).max(most / 8).max(1);
        let parents: Vec<G> = self.frontier.drain(..count).collect();
        self.batches.resize_with(count.div_ceil(size), Batch::default);
        let numbering = &self.listing.numbering;
        task.share(Stack::of::<G>(), &mut self.batches.iter_mut().zip(parents.chunks(size)), &|(batch, parents)| {
            // The batches lie side by side, so writing to them in place would be false sharing.
            let mut own = std::mem::take(batch);
            own.expand(parents, numbering);
            *batch = own;
            Ok(())
        })?;
        for index in 0..self.batches.len() {
            self.absorb(index, task)?;
        }
        Ok(!self.frontier.is_empty())
    }

    /// Numbers the new children of a batch, and adds its moves to the graph.
    fn absorb(&mut self, index: usize, task: &Task<'_>) -> Result<(), TablebaseError> {
        let new = self.batches[index].new.len();
        let (wanted, capacity) = (self.frontier.len() + new, self.frontier.capacity());
        let growth = if wanted > capacity { wanted + wanted / 4 - capacity } else { 0 };
        task.ensure_room(self.bytes() + (growth * size_of::<G>()) as u64)?;
        self.frontier.try_reserve_exact(capacity + growth - self.frontier.len()).map_err(std::io::Error::from)?;
        if wanted < capacity / 2 {
            self.frontier.shrink_to(wanted + wanted / 4);
        }
        let Batch { moves, new } = &self.batches[index];
        self.listing.add(moves, &mut |place| self.frontier.push_back(new[place].clone()))
    }

    /// The table, once no position is left to expand.
    pub(crate) fn finish(self, task: &Task<'_>) -> Result<Tablebase<G>, TablebaseError> {
        let Explorer { start, listing, .. } = { self };
        Ok(Tablebase::new(start, listing.solve(task)?))
    }
}

/// One thread's share of a step.
struct Batch<G> {
    moves: Moves,
    /// The positions of the moves that have no number yet.
    new: Vec<G>,
}

impl<G> Default for Batch<G> {
    fn default() -> Batch<G> {
        Batch { moves: Moves::default(), new: Vec::new() }
    }
}

impl<G: Game> Batch<G> {
    fn expand(&mut self, parents: &[G], numbering: &Numbering) {
        self.moves.clear();
        self.new.clear();
        let (mut parents, mut children, mut identities) = (parents.iter(), Vec::new(), Vec::new());
        with_cpu!(|cpu| compiled_for!(cpu, || {
            while parents.len() > 0 {
                while children.len() < LOOK_UPS
                    && let Some(parent) = parents.next()
                {
                    self.list_children(parent, &mut children);
                }
                identities.clear();
                for child in &children {
                    let identity = identity(child);
                    numbering.prefetch(identity);
                    identities.push((identity, None));
                }
                for (identity, likely) in &mut identities {
                    *likely = numbering.likely(*identity);
                }
                for (child, &(identity, likely)) in children.drain(..).zip(&identities) {
                    let number = numbering.find(identity, likely);
                    self.moves.numbers.push(number.unwrap_or(Moves::NEW));
                    if number.is_none() {
                        self.moves.new.push(identity);
                        self.new.push(child);
                    }
                }
            }
        }));
    }

    #[inline(always)]
    fn list_children(&mut self, parent: &G, children: &mut Vec<G>) {
        let (first, Moves { marks, progress, ends, .. }) = (children.len(), &mut self.moves);
        for mv in parent.moves() {
            let child = parent.play(mv);
            marks.push((children.len() == first, child.turn() != parent.turn()));
            progress.extend(G::NO_PROGRESS_PLIES.map(|_| parent.is_progress(mv)));
            children.push(child);
        }
        if children.len() == first {
            ends.push((marks.len(), parent.outcome().map_or(Label::DRAW, |outcome| Label::of(outcome, parent.turn()))));
            marks.push((true, false));
            progress.extend(G::NO_PROGRESS_PLIES.map(|_| false));
            children.push(parent.clone());
        }
    }
}
