//! Whose clock runs, and what follows when it runs out.

use std::time::Duration;

use nply::{Clock, Side};
use serde::Serialize;

use super::command::Event;
use crate::play::{Clocks, Computer, Decision, GameSession, Turn};
use crate::time_control::TimeControl;

/// Both clocks, as a front end draws them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct ClockView {
    /// The seconds left, by side.
    pub left: [f64; 2],
    /// The index of the side whose clock runs.
    pub running: Option<usize>,
}

impl ClockView {
    /// `1:00:00`, `0:59` or, in the last ten seconds, `0:09.4`. It is rounded up, so only an empty clock shows zero.
    pub fn text(&self, side: Side) -> String {
        let tenths = Duration::from_secs_f64(self.left[side.index()]).as_micros().div_ceil(100_000);
        match tenths.div_ceil(10) {
            _ if tenths < 100 => format!("0:0{}.{}", tenths / 10, tenths % 10),
            seconds @ ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
            seconds => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
        }
    }
}

impl GameSession {
    /// Gives both sides a full clock, in this game and in each new one.
    pub fn set_time_control(&mut self, control: TimeControl) {
        self.clocks = Some(Clocks::new(control));
    }

    pub fn time_control(&self) -> Option<TimeControl> {
        self.clocks.as_ref().map(|clocks| clocks.control)
    }

    /// Lets `time` pass on the clock that runs, if one does. Call it before each command, and to move the clocks on show.
    ///
    /// A person may lose by it. A computer is charged in the end with the time of its [`Decision`] instead.
    pub fn elapse(&mut self, time: Duration) -> Vec<Event> {
        let (is_running, is_human) = (self.running_clock().is_some(), matches!(self.turn(), Turn::Human));
        self.clocks.iter_mut().filter(|_| is_running).for_each(|it| it.used = it.used.saturating_add(time));
        let is_empty = self.clocks.as_ref().is_some_and(|it| it.left(self.history(), self.history().turn()).is_zero());
        if is_running && is_human && is_empty { self.lose_on_time() } else { Vec::new() }
    }

    pub fn lost_on_time(&self) -> Option<Side> {
        self.clocks.as_ref().filter(|clocks| clocks.has_run_out).map(|_| self.history().turn())
    }

    /// The computer that could [think](Computer::ponder) now, while a person does.
    pub fn waiting_computer(&self) -> Option<Computer> {
        let is_waiting = self.study().is_none() && matches!(self.turn(), Turn::Human);
        self.seating().computer(!self.history().turn()).filter(|_| is_waiting).cloned()
    }

    pub(super) fn clock_view(&self) -> Option<ClockView> {
        let clocks = self.clocks.as_ref()?;
        let left = Side::BOTH.map(|side| clocks.left(self.history(), side).as_secs_f64());
        Some(ClockView { left, running: self.running_clock().map(Side::index) })
    }

    /// That of the side to move, as its turn began.
    pub(super) fn movers_clock(&self) -> Option<Clock> {
        Some(self.clocks.as_ref()?.at(self.history())[self.history().turn().index()])
    }

    /// Puts the time of `decision` on the mover's clock.
    pub(super) fn charge(&mut self, decision: &Decision) {
        self.clocks.iter_mut().for_each(|clocks| clocks.used = decision.time);
    }

    pub(super) fn lose_on_time(&mut self) -> Vec<Event> {
        self.clocks.iter_mut().for_each(|clocks| clocks.has_run_out = true);
        vec![Event::LostOnTime]
    }

    /// The game waits while the analysis board is open, and a forced pass or a roll takes no time.
    fn running_clock(&self) -> Option<Side> {
        let is_thinking = || self.study().is_none() && matches!(self.turn(), Turn::Human | Turn::Computer(_));
        (self.clocks.is_some() && is_thinking()).then(|| self.history().turn())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_empty_clock_shows_zero() {
        let text = |seconds| ClockView { left: [seconds; 2], running: None }.text(Side::First);
        let texts = [0.0, 0.001, 9.9, 9.95, 59.2, 3600.0].map(text);
        assert_eq!(texts, ["0:00.0", "0:00.1", "0:09.9", "0:10", "1:00", "1:00:00"]);
    }
}
