//! When a search for a move ends before its time is up: the move is certain, or the soft limit has come.

use super::lines::Reach;
use super::root_state::RootState;
use super::{Goal, Run};
use crate::search::engine::parallel::polling::Halt;
use crate::{Game, Value};

impl<G: Game> Run<'_, '_, G> {
    /// Whether to leave it at the depth that has just been finished, before which the root `was_won` or not.
    pub(super) fn has_thought_enough(&mut self, was_won: bool) -> Result<bool, Halt> {
        if self.is_done() {
            return Ok(false);
        }
        // The pass after one that finds a win is full width, so it has confirmed it.
        let is_win_confirmed = was_won && self.is_won() && self.takes_any_win();
        if is_win_confirmed || (self.query.ends_when_certain() && self.has_no_choice()?) {
            return Ok(true);
        }
        let Some(mut pace) = self.pace.take() else { return Ok(false) };
        let so_far = self.analysis();
        let time = pace.time_after(so_far.best());
        self.pace = Some(pace);
        // The next depth takes at least as long as all before it.
        Ok(so_far.elapsed >= time / 2)
    }

    pub(super) fn is_won(&self) -> bool {
        self.targets[0].estimate > Value::ZERO && self.targets[0].estimate.plies().is_some()
    }

    /// Whether a win is enough without the shortest way to it. Where positions repeat, that could go round in circles.
    pub(super) fn takes_any_win(&self) -> bool {
        self.goal == Goal::Search && self.query.ends_when_certain() && !G::HAS_MARGIN && !G::REPEATS
    }

    /// Whether there is one move, or just one that a search half as deep does not find to lose. That is then the best.
    fn has_no_choice(&mut self) -> Result<bool, Halt> {
        if self.moves.len() == 1 || G::HAS_MARGIN || self.depth < 2 {
            return Ok(self.moves.len() == 1);
        }
        let (depth, mut standing) = (self.depth / 2, None);
        for &mv in &self.moves {
            let (child, countdown) = (self.root.play(mv), self.targets[0].countdown.after(self.root, mv));
            let ending = self.workers.leader.ending_at(&child, countdown);
            let (target, least) = (&mut RootState::new(child, countdown, ending), Value::loss_in(depth + 1));
            let loses = self.workers.falls_short(self.root, target, least, Reach::Depth(depth), false)?;
            if !loses && standing.replace(mv).is_some() {
                return Ok(false);
            }
        }
        Ok(standing.inspect(|&mv| self.targets[0].prefer(mv)).is_some())
    }
}
