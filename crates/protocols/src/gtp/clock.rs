//! One side's clock: main time, then periods in each of which some moves are due.

use std::time::Duration;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PeriodClock {
    period: Duration,
    moves_per_period: u32,
    /// `None` if there is no limit.
    left: Option<Duration>,
    /// The moves due in the time left, or 0 in main time.
    moves_due: u32,
}

impl PeriodClock {
    /// The clock of `time_settings`. A period with no moves means no limit, and so does no time at all.
    pub(super) fn new(main: Duration, period: Duration, moves_per_period: u32) -> PeriodClock {
        let unlimited = if period.is_zero() { main.is_zero() } else { moves_per_period == 0 };
        if unlimited {
            return PeriodClock::default();
        }
        let mut clock = PeriodClock { period, moves_per_period, ..PeriodClock::default() };
        clock.set(main, 0);
        clock
    }

    /// What `time_left` says.
    pub(super) fn set(&mut self, left: Duration, moves_due: u32) {
        let starts_period = left.is_zero() && moves_due == 0 && !self.period.is_zero();
        (self.left, self.moves_due) =
            if starts_period { (Some(self.period), self.moves_per_period) } else { (Some(left), moves_due) };
    }

    /// The time left, and the moves due in it unless it is for the whole game.
    pub(super) fn left(&self) -> Option<(Duration, Option<u32>)> {
        Some((self.left?, Some(self.moves_due).filter(|&due| due > 0)))
    }

    /// What a move can take without loss, because a period follows the main time.
    pub(super) fn free_time(&self) -> Duration {
        let share = self.period.checked_div(self.moves_per_period).filter(|_| self.moves_due == 0);
        share.unwrap_or_default() / 2
    }

    /// Charges for a move, since a controller need not send `time_left`.
    pub(super) fn spend(&mut self, time: Duration) {
        match (self.left, self.moves_due) {
            (None, _) => {}
            (Some(_), 1) => self.set(Duration::ZERO, 0),
            (Some(left), due) => self.set(left.saturating_sub(time), due.saturating_sub(1)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn seconds(count: u64) -> Duration {
        Duration::from_secs(count)
    }

    #[test]
    fn a_period_without_moves_is_no_limit() {
        assert_eq!(PeriodClock::new(seconds(0), seconds(1), 0).left(), None);
        assert_eq!(PeriodClock::new(seconds(60), seconds(0), 0).left(), Some((seconds(60), None)));
    }

    #[test]
    fn periods_follow_the_main_time_and_each_other() {
        let mut clock = PeriodClock::new(seconds(5), seconds(10), 2);
        let after = [4, 1, 3, 3].map(|spent| {
            clock.spend(seconds(spent));
            clock.left().map(|(left, due)| (left.as_secs(), due))
        });
        assert_eq!(after, [(1, None), (10, Some(2)), (7, Some(1)), (10, Some(2))].map(Some));
    }
}
