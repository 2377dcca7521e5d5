//! The time that each side has left, as far as a game record tells.

use std::time::Duration;

use nply::Side;

/// What NBoard grants after the main time, and leaves out of its records.
const USUAL_OVERTIME: Duration = Duration::from_secs(120);

/// By side. Increments are left unused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Clocks([Option<TimeLeft>; 2]);

/// The time that one side has left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TimeLeft {
    pub(super) main: Duration,
    pub(super) overtime: Duration,
}

impl Clocks {
    /// The clocks of a GGF record, less the time of its moves. A clock of zero is no clock.
    pub(super) fn of_record(record: &str) -> Clocks {
        let mut clocks = Clocks::default();
        for (key, value) in record.split(']').filter_map(|property| property.split_once('[')) {
            match key.trim_start_matches(|c: char| !c.is_ascii_alphabetic()).trim_end() {
                "TI" => clocks.0 = [clock(value); 2],
                "TB" => clocks.0[Side::First.index()] = clock(value),
                "TW" => clocks.0[Side::Second.index()] = clock(value),
                "B" => clocks.charge(Side::First, value),
                "W" => clocks.charge(Side::Second, value),
                _ => {}
            }
        }
        clocks
    }

    pub(super) fn left(self, side: Side) -> Option<TimeLeft> {
        self.0[side.index()]
    }

    /// Takes off the time in `move/eval/time`, if it has one.
    pub(super) fn charge(&mut self, side: Side, item: &str) {
        let spent = item.split('/').nth(2).and_then(duration).unwrap_or_default();
        if let Some(TimeLeft { main, overtime }) = &mut self.0[side.index()] {
            *overtime = overtime.saturating_sub(spent.saturating_sub(*main));
            *main = main.saturating_sub(spent);
        }
    }
}

/// Reads `main/increment/overtime`.
fn clock(text: &str) -> Option<TimeLeft> {
    let part = |index: usize| duration(text.split('/').nth(index)?.split(',').next()?);
    Some(TimeLeft { main: part(0).filter(|time| !time.is_zero())?, overtime: part(2).unwrap_or(USUAL_OVERTIME) })
}

/// Reads `4.5`, `15:00` or `1:00:00`.
fn duration(text: &str) -> Option<Duration> {
    let seconds = text.split(':').try_fold(0.0, |sum, part| Some(60.0 * sum + part.trim().parse::<f64>().ok()?))?;
    Duration::try_from_secs_f64(seconds).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds_left(record: &str) -> [Option<u64>; 2] {
        Clocks::of_record(record).0.map(|left| left.map(|left| left.main.as_secs()))
    }

    #[test]
    fn the_moves_of_a_record_use_up_its_clocks() {
        assert_eq!(
            seconds_left("(;TI[05:00//02:00]PB[a//9]B[F5//10] W[d6/-1.5/1:00]B[C3/2];)"),
            [Some(290), Some(240)]
        );
        assert_eq!(seconds_left("(;TB[1:00:00]TW[5]B[F5]W[D6//9];)"), [Some(3600), Some(0)]);
        assert_eq!(seconds_left("(;TI[0:00]B[F5//1];)"), [None, None]);
        assert_eq!(seconds_left("(;TB[inf]TW[-1]B[F5//NaN];)"), [None, None]);
    }

    #[test]
    fn overtime_is_the_records_own_or_else_two_minutes() {
        let overtime = |record: &str| Clocks::of_record(record).left(Side::First).unwrap().overtime.as_secs();
        assert_eq!(["(;TI[5:00]B[F5//301];)", "(;TI[5:00//0:30]B[F5//310];)"].map(overtime), [119, 20]);
    }
}
