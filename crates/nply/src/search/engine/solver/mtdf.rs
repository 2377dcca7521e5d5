//! MTD(f) and mate search: closing in on the true value, by one null-window search after another.

use crate::rules::values::seen_from;
use crate::search::engine::node_result::Trust;
use crate::search::engine::parallel::polling::Halt;
use crate::search::engine::parallel::workers::Workers;
use crate::search::engine::run::root_state::RootState;
use crate::search::engine::worker::Pass;
use crate::{Bounds, Game, MAX_PLIES, Value};

impl<G: Game> Workers<'_, G> {
    /// Finds the value of a game that must end. Below [`Trust::PROVEN`] that is only a better estimate.
    pub(crate) fn mtdf(&mut self, target: &mut RootState<G>, trust: Trust, outcome_only: bool) -> Result<(), Halt> {
        let mut bounds = target.bounds;
        let slack = if trust == Trust::PROVEN { 0 } else { G::TUNING.pruning.probcut_step };
        // How many answers in a row were above (positive) or not above (negative).
        let mut streak = 0i32;
        while bounds.upper.0 - bounds.lower.0 > slack && !(outcome_only && has_sign(bounds)) {
            let alpha = match (G::HAS_MARGIN && !outcome_only, trust) {
                (true, Trust::PROVEN) => next_margin(bounds, target.estimate, streak),
                (true, _) => next_guess(bounds, target.estimate, streak, slack),
                (false, _) => next_distance(bounds, target.estimate),
            };
            let value = self.ask(target, alpha, trust)?;
            if value > alpha {
                (bounds.lower, streak) = (value, streak.max(0) + 1);
            } else {
                (bounds.upper, streak) = (value, streak.min(0) - 1);
            }
            if G::HAS_MARGIN && !outcome_only {
                target.estimate = value;
            }
        }
        if G::HAS_MARGIN && !outcome_only {
            target.estimate = Value((bounds.lower.0 + bounds.upper.0) / 2);
        }
        Ok(())
    }

    /// Looks a little further for a win or for a loss, in a game whose positions repeat.
    /// Returns false if there is nothing left to look for within `horizon` plies.
    ///
    /// "Is there a win within N plies?" has the same answer however the position
    /// was reached, and its search cannot go round a cycle for ever.
    pub(crate) fn deepen_mate_search(&mut self, target: &mut RootState<G>, horizon: u32) -> Result<bool, Halt> {
        let Bounds { lower, upper } = target.bounds;
        let is_open = |edge: Value| edge.plies().is_some_and(|plies| plies <= horizon.min(MAX_PLIES - 2));
        let (may_win, may_lose) = (upper > Value::ZERO && is_open(upper), lower < Value::ZERO && is_open(lower));
        // Most of the effort goes to the likelier result, and neither is ever dropped.
        let odds = if target.estimate >= Value::ZERO { [1, 4] } else { [4, 1] };
        let seeks_win = may_win && (!may_lose || odds[0] * target.effort[0] <= odds[1] * target.effort[1]);
        if target.is_solved() || !(may_win || may_lose) {
            return Ok(false);
        }
        let nodes_before = self.nodes();
        let result = self.ask(target, if seeks_win { upper.offset(-1) } else { lower }, Trust::PROVEN);
        target.effort[usize::from(!seeks_win)] += self.nodes() - nodes_before;
        result.map(|_| true)
    }

    /// Asks whether the value is above `alpha`, and notes what that shows.
    fn ask(&mut self, target: &mut RootState<G>, alpha: Value, trust: Trust) -> Result<Value, Halt> {
        let reply = self.test(&target.position, alpha, target.pass(trust))?;
        let value = reply.found.value;
        let best = reply.line.first().copied();
        if let Some(mv) = best {
            target.prefer(mv);
        }
        let bound = if value > alpha { Bounds::at_least(value) } else { Bounds::at_most(value) };
        target.narrow(if reply.found.trust == Trust::PROVEN { bound } else { Bounds::UNKNOWN }, best);
        Ok(value)
    }

    /// Extends a solved target's line to the end of the game, or to so many `plies`. With an `order`,
    /// the first move is the first in it that is as good as the best.
    pub(crate) fn complete_line(
        &mut self,
        target: &mut RootState<G>,
        order: Option<&[G::Move]>,
        outcome_only: bool,
        plies: u32,
    ) -> Result<(), Halt> {
        let (mut position, mut countdown, mut value) = (target.position.clone(), target.countdown, target.value());
        for ply in 0..plies as usize {
            if ply > 0 && self.leader.ending_at(&position, countdown).is_some() {
                break;
            }
            if let Some(tablebases) = self.leader.oracle_for(&position, countdown) {
                target.line.truncate(ply);
                target.line.extend(tablebases.line(&[], &position, countdown, None));
                break;
            }
            let Some(any_move) = position.candidate_moves().next() else { break };
            let mv = if ply == 0 && order.is_none() {
                target.line[0]
            } else if let Some(entry) = self.leader.book.as_ref().and_then(|book| book.proof(&position)) {
                let preferred = order.filter(|_| ply == 0).unwrap_or_default();
                *preferred.iter().find(|mv| entry.moves.contains(mv)).unwrap_or(&entry.moves[0])
            } else if outcome_only && value < Value::ZERO {
                any_move
            } else {
                let alpha = if outcome_only && value > Value::ZERO { Value::ZERO } else { value.offset(-1) };
                let order = order.filter(|_| ply == 0);
                let pass = Pass { trust: Trust::PROVEN, countdown, first_move: None, order };
                let reply = self.test(&position, alpha, pass)?;
                match reply.line.first() {
                    Some(&mv) if outcome_only || reply.found.value >= value => mv,
                    _ => break,
                }
            };
            target.line.truncate(ply);
            target.line.push(mv);
            let child = position.play(mv);
            value = seen_from(&position, &child, value).delayed(-1);
            (countdown, position) = (countdown.after(&position, mv), child);
        }
        Ok(())
    }
}

fn has_sign(bounds: Bounds) -> bool {
    bounds.lower > Value::ZERO || bounds.upper < Value::ZERO
}

/// The next margin to ask about. Two questions next to a right guess prove it;
/// after a `streak` of answers the same way, the steps lengthen.
fn next_margin(bounds: Bounds, guess: Value, streak: i32) -> Value {
    let (lower, upper) = (bounds.lower.whole_points(), bounds.upper.whole_points());
    let step = (1 << (streak.abs() - 3).clamp(0, 10)) - 1;
    let step = step.min((upper - lower - 1) / 2);
    let above = match streak {
        1.. => lower + step,
        0 => guess.offset(-50).whole_points(),
        _ => upper - 1 - step,
    };
    Value::points(above.min(upper - 1).max(lower)).offset(50)
}

/// As [`next_margin`], for a pass whose answers are guesses, and tell little beyond what was asked.
fn next_guess(bounds: Bounds, guess: Value, streak: i32, step: i32) -> Value {
    let alpha = guess.offset(streak.signum() * (step << ((streak.abs() - 1).clamp(0, 8) / 2)));
    let middle = bounds.lower.offset((bounds.upper.0 - bounds.lower.0) / 2);
    if (bounds.lower..bounds.upper).contains(&alpha) { alpha } else { middle }
}

/// The next distance to ask about: first who wins, then how soon, by halving.
fn next_distance(bounds: Bounds, guess: Value) -> Value {
    let Bounds { lower, upper } = bounds;
    match (has_sign(bounds), lower.plies(), upper.plies()) {
        (false, ..) if upper > Value::ZERO && (guess >= Value::ZERO || lower == Value::ZERO) => Value::ZERO,
        (false, ..) => Value::ZERO.offset(-1),
        (true, Some(_), Some(_)) => lower.offset((upper.0 - lower.0) / 2),
        // A game's own bound may say who wins, but not when.
        _ if lower > Value::ZERO => upper.offset(-1),
        _ => lower,
    }
}
