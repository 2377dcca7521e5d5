//! The recursion that does nearly all the work: "is this position's value above alpha?"
//!
//! It is alpha-beta with a window of no width. With `SOLVE` it looks to the end
//! of the game, and without, to a depth.

use super::found::{Found, alpha_flipped_if};
use super::history::MoveTag;
use super::move_list::MoveList;
use super::polling::Halt;
use super::worker::{
    Question, Worker, answer_by_bounds, answer_by_distance, answer_despite_repetitions, answer_directly,
};
use crate::cpu::Cpu;
use crate::{Game, MAX_PLIES};

impl<G: Game> Worker<'_, G> {
    /// Answers `question` about `position`, with the kind of search that suits the distance left.
    #[inline(always)]
    pub(super) fn scout<const SOLVE: bool>(
        &mut self,
        cpu: impl Cpu,
        position: &G,
        question: Question,
    ) -> Result<Found, Halt> {
        let Question { alpha, depth, ply } = question;
        if SOLVE && is_shallow(position) && self.repetitions().is_none() {
            self.solve_shallow(cpu, position, alpha, ply).map(Found::proven)
        } else if !SOLVE && depth == 0 {
            self.leaf(position, ply)
        } else if !SOLVE && depth == 1 {
            self.scout_frontier(cpu, position, alpha, ply)
        } else {
            cpu.run(
                #[inline(always)]
                move || self.scout_node::<SOLVE>(cpu, position, question),
            )
        }
    }

    /// Answers `question` about `parent` as far as its move to `child` can.
    #[inline(always)]
    pub(super) fn scout_child<const SOLVE: bool>(
        &mut self,
        cpu: impl Cpu,
        parent: &G,
        child: &G,
        question: Question,
    ) -> Result<Found, Halt> {
        let flip = child.turn() != parent.turn();
        Ok(self.scout::<SOLVE>(cpu, child, question.for_child::<SOLVE>(flip))?.flipped_if(flip))
    }

    #[inline(always)]
    fn scout_node<const SOLVE: bool>(
        &mut self,
        cpu: impl Cpu,
        position: &G,
        question: Question,
    ) -> Result<Found, Halt> {
        self.tick()?;
        if let Some(found) = self.answer_by_rules(position, question) {
            return Ok(found);
        }
        if question.ply >= MAX_PLIES {
            return Err(Halt::TooDeep);
        }
        let key = self.key(position, question.ply);
        let entry = self.table.probe(key);
        if let Some(found) = entry.and_then(|entry| self.recall(&entry, question)) {
            return Ok(found);
        }
        let nodes_before = self.meter.nodes;
        if let Some(found) = self.probcut::<SOLVE>(cpu, position, question)? {
            return Ok(found);
        }

        let mut moves = MoveList::new();
        self.list_moves::<SOLVE>(&mut moves, position, entry.map_or(MoveTag::NONE, |entry| entry.best));
        let is_shared = self.enter::<SOLVE>(key, position, question);
        let result = self.scout_moves::<SOLVE>(cpu, position, question, &mut moves, is_shared);
        if is_shared && let Some(from_another_thread) = self.leave(key, result) {
            return Ok(from_another_thread);
        }
        let found = result?;
        let best = moves.last_tried().filter(|_| found.value > question.alpha).map_or(MoveTag::NONE, MoveTag::of);
        self.remember(key, question, found, best, self.meter.nodes - nodes_before);
        Ok(found)
    }

    /// Tries `moves` until one is above alpha.
    #[inline(always)]
    pub(super) fn scout_moves<const SOLVE: bool>(
        &mut self,
        cpu: impl Cpu,
        position: &G,
        question: Question,
        moves: &mut MoveList<G>,
        is_shared: bool,
    ) -> Result<Found, Halt> {
        let mut best = Found::WORST;
        while let Some(mv) = self.next_move::<SOLVE>(cpu, moves, position, question, is_shared)? {
            let child = position.play(mv);
            if !SOLVE && let Some(found) = self.dismiss_late_move(cpu, position, &child, question, moves.tried())? {
                best = best.or(found);
                continue;
            }
            let found = self.scout_child::<SOLVE>(cpu, position, &child, question)?;
            if found.value > question.alpha {
                if !SOLVE || moves.is_ranked_by_history {
                    self.refutations.record(position.turn(), question.ply, MoveTag::of(mv), moves.failed());
                }
                return Ok(found);
            }
            best = best.or(found);
        }
        Ok(best)
    }

    /// The answer, if the game is over or its hooks settle the question.
    #[inline(always)]
    pub(super) fn answer_by_rules(&self, position: &G, question: Question) -> Option<Found> {
        let Question { alpha, ply, .. } = question;
        let mut value = self.final_value(position, ply).or_else(|| answer_by_distance::<G>(alpha, ply));
        if value.is_none() && !self.is_textbook() {
            value = if self.repetitions().is_some() {
                answer_despite_repetitions(position, alpha, ply)
            } else if let Some(bound) = answer_by_bounds(position, alpha, ply) {
                Some(bound)
            } else {
                answer_directly(position, alpha, ply)
            };
        }
        value.map(Found::proven)
    }
}

impl Question {
    /// The same question a ply later, and for the other side if `flip`.
    #[inline(always)]
    pub(super) fn for_child<const SOLVE: bool>(self, flip: bool) -> Question {
        let depth = if SOLVE { super::entry::TO_END } else { self.depth - 1 };
        Question { alpha: alpha_flipped_if(self.alpha, flip), depth, ply: self.ply + 1 }
    }
}

/// Whether the game has asked for `position` to be solved without the table.
#[inline(always)]
pub(super) fn is_shallow<G: Game>(position: &G) -> bool {
    G::SHALLOW_PLIES > 0 && position.plies_left().is_some_and(|plies| plies <= G::SHALLOW_PLIES)
}
