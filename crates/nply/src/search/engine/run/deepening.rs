//! Iterative deepening with aspiration windows: one step of it.

use super::root_state::RootState;
use crate::search::engine::node_result::Trust;
use crate::search::engine::parallel::polling::Halt;
use crate::search::engine::parallel::workers::Workers;
use crate::search::engine::worker::Pass;
use crate::{Bounds, Game, Value};

impl<G: Game> Workers<'_, G> {
    /// Searches `target` to `depth`, with its moves in `order` if one is given.
    pub(crate) fn deepen(
        &mut self,
        target: &mut RootState<G>,
        depth: u32,
        order: Option<&[G::Move]>,
    ) -> Result<(), Halt> {
        // Once the end of the game is in sight, only a search of every move can prove it.
        let is_decided = target.estimate.plies().is_some();
        let is_end_in_sight = match target.position.plies_left() {
            Some(plies) => depth >= plies && !self.leader.hands_over(),
            None => target.has_whole_line(),
        };
        let guesses = self.leader.is_selective() && !is_decided && !is_end_in_sight;
        let trust = if guesses { Trust::PLAY } else { Trust::FULL_WIDTH };

        // A narrow window around the last value is quicker, and is widened if the value falls outside.
        let mut width = self.leader.timed.aspiration_window as i32;
        let mut window = if depth < 4 || is_decided {
            (Value::MIN, Value::MAX)
        } else {
            (aspiration_edge(target.estimate, -width), aspiration_edge(target.estimate, width))
        };
        loop {
            let pass = Pass { order, ..target.pass(trust) };
            let reply =
                self.search(&target.position, depth, window, pass).inspect_err(|_| self.keep_progress(target))?;
            let (value, best) = (reply.found.value, reply.line.first().copied());
            if !reply.line.is_empty() && !target.has_verdict() {
                target.line.clone_from(&reply.line);
            }
            if value <= window.0 && window.0 > Value::MIN {
                window.0 = aspiration_edge(value, -width);
            } else if value >= window.1 && window.1 < Value::MAX {
                window.1 = aspiration_edge(value, width);
            } else {
                // A full-width search sees every win and loss that is no further than its depth.
                let is_in_reach = value.plies().is_some_and(|plies| plies <= depth);
                let needed = if is_in_reach { Trust::FULL_WIDTH } else { Trust::PROVEN };
                if reply.found.trust >= needed {
                    target.line.clone_from(&reply.line);
                    target.narrow(Bounds::exactly(value), best);
                } else if reply.found.trust >= Trust::FULL_WIDTH && !G::HAS_MARGIN && !is_in_reach {
                    let later = Value::win_in(depth + 1);
                    target.narrow(Bounds { lower: -later, upper: later }, best);
                }
                (target.estimate, target.depth) = (value, depth);
                return Ok(());
            }
            width *= 2;
        }
    }

    /// Of the moves that are as good as the best at the target's depth, picks the first in `order`.
    pub(crate) fn break_tie(&mut self, target: &mut RootState<G>, order: &[G::Move]) -> Result<(), Halt> {
        let window = (target.estimate.offset(-1), target.estimate.offset(1));
        let pass = Pass { first_move: None, order: Some(order), ..target.pass(Trust::FULL_WIDTH) };
        let reply = self.search(&target.position, target.depth, window, pass)?;
        // A move that only looks as good at this depth cannot stand for a proven one.
        let needs_proof = target.is_solved() && target.estimate.plies().is_none();
        if !reply.line.is_empty() && (reply.found.trust == Trust::PROVEN || !needs_proof) {
            target.line = reply.line;
        }
        Ok(())
    }

    /// An unfinished pass starts with the old best move, so any move that it prefers is better informed.
    fn keep_progress(&self, target: &mut RootState<G>) {
        if let Some(value) = self.leader.root_value.filter(|_| !self.leader.is_textbook() && !target.has_verdict()) {
            target.line.clone_from(&self.leader.lines[0]);
            target.estimate = value;
        }
    }
}

/// The edge of a window `width` hundredths from `value`; wide open once that is no longer an estimate.
fn aspiration_edge(value: Value, width: i32) -> Value {
    match value.offset(width) {
        edge if edge.plies().is_none() && value.plies().is_none() => edge,
        _ if width > 0 => Value::MAX,
        _ => Value::MIN,
    }
}
