//! The two clocks of a game in play. They read no time: they are told how much has passed.

use std::collections::BTreeMap;
use std::time::Duration;

use nply::{Clock, Side};

use crate::erased::{AnyHistory, AnyRecord};
use crate::time_control::{TimeControl, is_lost_on_time, parse_seconds, seconds_text};

/// The seconds that each side has left. Only a record that has them goes on with its clocks.
const TAGS: [&str; 2] = ["FirstClock", "SecondClock"];

pub(crate) struct Clocks {
    pub(crate) control: TimeControl,
    /// Both clocks after so many plies, so that undo and redo bring them back.
    after: BTreeMap<usize, [Clock; 2]>,
    /// What the side to move has taken so far.
    pub(crate) used: Duration,
    /// Whether the side to move has lost on time.
    pub(crate) has_run_out: bool,
}

impl Clocks {
    pub(crate) fn new(control: TimeControl) -> Clocks {
        Clocks { control, after: BTreeMap::new(), used: Duration::ZERO, has_run_out: false }
    }

    /// As a saved game has left them.
    pub(super) fn of(record: &dyn AnyRecord) -> Option<Clocks> {
        let (control, history) = (TimeControl::of(record)?, record.history());
        let mut clocks = [control.clock(); 2];
        for (clock, tag) in clocks.iter_mut().zip(TAGS) {
            clock.set(parse_seconds(record.tag(tag)?).ok()?, 0);
        }
        let has_run_out = is_lost_on_time(record) && clocks[history.turn().index()].left().is_zero();
        Some(Clocks { after: [(history.plies(), clocks)].into(), has_run_out, ..Clocks::new(control) })
    }

    /// The milliseconds on both clocks after each number of plies.
    pub(super) fn past(&self) -> Vec<(usize, [u64; 2])> {
        let milliseconds = |clock: Clock| u64::try_from(clock.left().as_millis()).unwrap_or(u64::MAX);
        self.after.iter().map(|(&plies, clocks)| (plies, clocks.map(milliseconds))).collect()
    }

    /// Takes back their [`past`](Clocks::past), which a saved game lacks. The mover's time left stays as it is.
    pub(super) fn restore(&mut self, past: &[(usize, [u64; 2])], history: &AnyHistory) {
        let left = self.left(history, history.turn());
        let clock = |milliseconds| {
            let mut clock = self.control.clock();
            clock.set(Duration::from_millis(milliseconds), 0);
            clock
        };
        self.after = past.iter().map(|&(plies, left)| (plies, left.map(clock))).collect();
        self.used = self.at(history)[history.turn().index()].left().saturating_sub(left);
    }

    /// Both clocks as the turn at the end of `history` began.
    pub(crate) fn at(&self, history: &AnyHistory) -> [Clock; 2] {
        self.after.range(..=history.plies()).next_back().map_or([self.control.clock(); 2], |(_, &clocks)| clocks)
    }

    pub(crate) fn left(&self, history: &AnyHistory, side: Side) -> Duration {
        let used = if side == history.turn() { self.used } else { Duration::ZERO };
        self.at(history)[side.index()].left().saturating_sub(used)
    }

    /// Charges for the last move of `history`. A forced pass or a roll neither costs nor gains.
    pub(super) fn end_turn(&mut self, history: &AnyHistory) {
        let ply = history.plies() - 1;
        self.after.split_off(&history.plies());
        let mut clocks = self.at(history);
        if !history.is_automatic_at(ply) {
            clocks[history.turn_at(ply).index()].spend(self.used);
        }
        self.after.insert(history.plies(), clocks);
        self.begin_turn();
    }

    pub(super) fn begin_turn(&mut self) {
        (self.used, self.has_run_out) = (Duration::ZERO, false);
    }

    /// Adds them to the `record` of `history`, unless that was played out without them.
    pub(super) fn write(&self, record: &mut dyn AnyRecord, history: &AnyHistory) {
        if self.after.is_empty() && history.outcome().is_some() {
            return;
        }
        self.control.write(record, self.has_run_out.then(|| history.turn()));
        for side in Side::BOTH {
            record.set_tag(TAGS[side.index()], &seconds_text(self.left(history, side)));
        }
    }
}
