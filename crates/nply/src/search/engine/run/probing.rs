//! Settling the targets that a tablebase or a book holds.

use super::root_state::RootState;
use super::{Goal, Run};
use crate::search::engine::parallel::polling::Halt;
use crate::search::engine::parallel::workers::Workers;
use crate::search::engine::tablebase_probe::TablebaseProbe;
use crate::{Bounds, Game, MAX_PLIES, Value};

/// The most that is spent on the distances of wins that a table proves without them.
const DISTANCE_NODES: u64 = 4_000_000;

impl<G: Game> Run<'_, '_, G> {
    /// Takes the values and the best moves that the book has proven. Their lines are completed at the end.
    pub(super) fn consult_book(&mut self) {
        let Some(book) = &self.workers.leader.book else { return };
        self.booked = book.proof(self.root).filter(|_| !self.outcome_only);
        for target in self.targets.iter_mut().filter(|target| !target.is_settled) {
            if let Some(entry) = book.proof(&target.position) {
                target.narrow(Bounds::exactly(entry.score.value()), Some(entry.moves[0]));
            }
        }
        if self.is_done() {
            self.depth = self.depth.max(1);
            self.report();
        }
    }

    /// Settles the targets that `tablebases` hold.
    pub(super) fn consult(&mut self, tablebases: &TablebaseProbe<'_, G>) {
        let is_past = self.workers.leader.repetitions().is_some();
        let order = (self.offset() == 0 && (self.is_seeded || is_past)).then_some(self.moves.as_slice());
        let (mut is_news, mut prober) = (false, None);
        for target in self.targets.iter_mut().filter(|target| !target.is_settled && !target.line.is_empty()) {
            let (position, countdown) = (&target.position, target.countdown);
            let exact = tablebases.value(position, 0, countdown);
            let Some(value) = exact.or_else(|| tablebases.win_in_time(position, countdown)) else { continue };
            let line = tablebases.line(std::slice::from_ref(self.root), position, countdown, order);
            if line.is_empty() {
                continue;
            }
            is_news = true;
            if exact.is_some() {
                target.settle(value, line);
                continue;
            }
            // A loser that puts off the next progress need not put off the end, so its move proves no distance.
            let least = Value::ZERO.offset(value.0.signum());
            let bounds = if value > least { Bounds { lower: least, upper: value } } else { Bounds::at_most(least) };
            target.narrow(bounds, line.first().copied());
            (target.estimate, target.line, target.is_settled) = (value, line, true);
            if self.goal == Goal::Solve && !self.outcome_only {
                let prober = prober.get_or_insert_with(|| self.workers.probing(tablebases, DISTANCE_NODES));
                if let Ok(measured) = with_distance(prober, target.clone()) {
                    *target = measured;
                }
            }
        }
        if is_news && self.is_done() {
            self.depth = self.depth.max(1);
            self.report();
        }
    }
}

/// A table knows how far the next progress is, and how far the end is without the rule. A search finds the rest.
fn with_distance<G: Game>(workers: &mut Workers<'_, G>, mut target: RootState<G>) -> Result<RootState<G>, Halt> {
    while workers.deepen_mate_search(&mut target, u32::MAX)? {}
    if target.is_solved() {
        workers.complete_line(&mut target, None, false, MAX_PLIES)?;
    }
    Ok(target)
}
