//! One side's clock, and how much of it a move may take.

use std::time::Duration;

use crate::Query;

/// The time is shared among at most this many moves: those further off may never be played.
const MOST_MOVES: u32 = 30;
/// How many times its share a move may take to finish what it has begun.
const OVERRUN: u32 = 4;
/// The most that is kept back for a busy machine.
const RESERVE: Duration = Duration::from_millis(100);
/// Enough to look at each move, where the lag would leave nothing.
const GLANCE: Duration = Duration::from_millis(1);

/// The time that one side has for its moves.
///
/// Give it to a player with [`Thinking::with_clock`](crate::Thinking::with_clock), or to a search with
/// [`limit`](Clock::limit).
///
/// ```
/// # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/doctests/nim.rs")); }
/// # use {nim::Nim, nply::Side};
/// use std::time::Duration;
/// use nply::{Clock, Engine, Game, Query};
///
/// let mut clock = Clock::new(Duration::from_secs(60)).increment(Duration::from_secs(1));
/// let position = Nim { stones: 10, turn: Side::First };
/// let analysis = Engine::new().search(&position, &clock.limit(Query::new(), position.plies_left()))?;
/// let is_in_time = clock.spend(analysis.elapsed);
/// assert!(is_in_time && analysis.best() == Some(2));
/// # Ok::<(), nply::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
#[doc(alias("time control", "time management"))]
pub struct Clock {
    left: Duration,
    increment: Duration,
    lag: Duration,
    /// The moves due in the time left, or 0 if it is for the rest of the game.
    moves_due: u32,
    /// The time that follows, and the moves due in it.
    overtime: Option<(Duration, u32)>,
}

/// What one move may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Share {
    /// What it should take on average.
    pub(crate) soft: Duration,
    pub(crate) hard: Duration,
}

impl Clock {
    /// A clock with `time` for the whole game.
    pub fn new(time: Duration) -> Clock {
        Clock { left: time, increment: Duration::ZERO, lag: Duration::ZERO, moves_due: 0, overtime: None }
    }

    /// Adds `time` after each move.
    #[doc(alias = "Fischer")]
    pub fn increment(self, time: Duration) -> Clock {
        Clock { increment: time, ..self }
    }

    /// Once the main time has gone, gives `time` for every so many `moves`; with 0, once for the rest of the game.
    #[doc(alias = "byo-yomi")]
    pub fn overtime(self, time: Duration, moves: u32) -> Clock {
        Clock { overtime: (!time.is_zero()).then_some((time, moves)), ..self }
    }

    /// Allows for `time` that each move loses outside the search, as on its way to another program.
    #[doc(alias = "move overhead")]
    pub fn lag(self, time: Duration) -> Clock {
        Clock { lag: time, ..self }
    }

    /// The time left, without any overtime that is still to come.
    pub fn left(&self) -> Duration {
        self.left
    }

    /// Sets the time `left`, for so many moves of an overtime; with 0, it is main time.
    pub fn set(&mut self, left: Duration, moves_due: u32) {
        (self.left, self.moves_due) = (left, moves_due);
    }

    /// Charges for a move that took `time`, and says whether that was in time. The clock never goes below zero.
    pub fn spend(&mut self, time: Duration) -> bool {
        if let Some(overtime) = self.in_overtime().filter(|_| time > self.left) {
            let rest = time - std::mem::replace(self, overtime).left;
            return self.spend(rest);
        }
        let is_in_time = time <= self.left;
        self.left = self.left.saturating_sub(time).saturating_add(self.increment);
        match (self.moves_due, self.overtime) {
            (1, Some((time, moves))) => self.set(time, moves),
            (due, _) => self.moves_due = due.saturating_sub(1),
        }
        is_in_time
    }

    /// `query` for one move, in a game that has at most so many [plies left](crate::Game::plies_left).
    ///
    /// The search aims at an even share of the time: the soft limit. It goes on for longer while its best move
    /// changes, but never past a hard limit that leaves time for the other moves. The query's own limits still
    /// hold, and it asks for [the move only](Query::move_only).
    pub fn limit(&self, query: Query, plies_left: Option<u32>) -> Query {
        query.within(self.share(plies_left))
    }

    pub(crate) fn share(&self, plies_left: Option<u32>) -> Share {
        let own = self.share_of_left(plies_left);
        match self.in_overtime() {
            Some(overtime) if self.left <= self.lag => overtime.share(plies_left),
            // Periods come again and again, so running into them costs nothing.
            Some(period) if period.moves_due > 0 => {
                let free = period.share(plies_left).soft;
                Share { soft: own.soft.max(free), hard: own.hard.max(free) }
            }
            _ => own,
        }
    }

    fn share_of_left(&self, plies_left: Option<u32>) -> Share {
        let to_the_end = plies_left.map_or(MOST_MOVES, |plies| (plies / 2 + 2).min(MOST_MOVES));
        let moves = if self.moves_due > 0 { self.moves_due } else { to_the_end };
        let in_hand = (self.left - RESERVE.min(self.left / 4)).saturating_sub(self.lag);
        let coming = |each: Duration| each.saturating_mul(moves - 1);
        let even = in_hand.saturating_add(coming(self.increment)).saturating_sub(coming(self.lag)) / moves;
        let even = even.max(GLANCE.min(self.left / 256));
        let most = if moves == 1 { in_hand - in_hand / 8 } else { in_hand / 2 };
        let hard = even.saturating_mul(OVERRUN).min(most);
        Share { soft: even.min(hard), hard }
    }

    /// The clock as its overtime begins, if it is in the main time and has any.
    fn in_overtime(&self) -> Option<Clock> {
        let (left, moves_due) = self.overtime.filter(|_| self.moves_due == 0)?;
        Some(Clock { left, moves_due, overtime: self.overtime.filter(|_| moves_due > 0), ..*self })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const fn seconds(count: u64) -> Duration {
        Duration::from_secs(count)
    }

    #[test]
    fn the_increment_comes_after_the_move() {
        let mut clock = Clock::new(seconds(5)).increment(seconds(2));
        let after = [5, 1, 4].map(|spent| (clock.spend(seconds(spent)), clock.left().as_secs()));
        assert_eq!(after, [(true, 2), (true, 3), (false, 2)]);
    }

    #[test]
    fn periods_follow_the_main_time_and_each_other() {
        let mut clock = Clock::new(seconds(5)).overtime(seconds(10), 2);
        let after = [4, 3, 3, 3, 8].map(|spent| (clock.spend(seconds(spent)), clock.left().as_secs(), clock.moves_due));
        assert_eq!(after, [(true, 1, 0), (true, 8, 1), (true, 10, 2), (true, 7, 1), (false, 10, 2)]);
    }

    #[test]
    fn an_overtime_without_moves_comes_once() {
        let mut clock = Clock::new(seconds(5)).overtime(seconds(10), 0);
        let after = [6, 9, 1].map(|spent| (clock.spend(seconds(spent)), clock.left().as_secs()));
        assert_eq!(after, [(true, 9), (true, 0), (false, 0)]);
    }

    #[test]
    fn a_move_gets_more_with_an_increment_near_the_end_or_before_a_period() {
        let (clock, millis) =
            (Clock::new(seconds(60)), |share: Share| [share.soft, share.hard].map(|it| it.as_millis()));
        assert_eq!(millis(clock.share(None)), [1996, 7986]);
        assert_eq!(millis(clock.increment(seconds(1)).share(None)), [2963, 11853]);
        assert_eq!(millis(clock.share(Some(4))), [14975, 29950]);
        assert_eq!(millis(clock.overtime(seconds(10), 1).share(None)), [8662, 8662]);
    }

    #[test]
    fn the_largest_times_do_not_overflow() {
        let mut clock = Clock::new(Duration::MAX).increment(Duration::MAX).overtime(Duration::MAX, u32::MAX);
        assert!(clock.share(Some(u32::MAX)).hard < Duration::MAX && clock.spend(Duration::MAX));
    }

    proptest! {
        #[test]
        fn a_player_that_always_takes_its_hard_limit_is_never_late(
            micros in prop_oneof![0..2000u64, 0..100_000_000u64],
            increment in prop_oneof![Just(0), 0..2_000_000u64],
            overtime in prop::option::of((1..5_000_000u64, 0..5u32)),
            plies_left in prop::option::of(0..200u32),
        ) {
            let mut clock = Clock::new(Duration::from_micros(micros)).increment(Duration::from_micros(increment));
            if let Some((micros, moves)) = overtime {
                clock = clock.overtime(Duration::from_micros(micros), moves);
            }
            for _ in 0..500 {
                let Share { soft, hard } = clock.share(plies_left);
                prop_assert!(soft <= hard && clock.spend(hard), "{clock:?}");
            }
        }

        #[test]
        fn the_lag_is_kept_for_every_move(millis in 500..100_000u64, lag in 1..5u64) {
            let lag = Duration::from_millis(lag);
            let mut clock = Clock::new(Duration::from_millis(millis)).lag(lag);
            for plies_left in (0..=60).rev().step_by(2) {
                prop_assert!(clock.spend(clock.share(Some(plies_left)).hard + lag), "{clock:?}");
            }
        }
    }
}
