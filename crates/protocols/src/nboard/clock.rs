//! The time that each side has left, as far as a game record tells.

use std::time::Duration;

use nply::Side;

/// The main time left, by side. Increments and extensions are left unused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Clocks([Option<Duration>; 2]);

impl Clocks {
    /// The clocks of a GGF record, less the time of its moves. A clock of zero is no clock.
    pub(super) fn of_record(record: &str) -> Clocks {
        let mut clocks = Clocks::default();
        for (key, value) in record.split(']').filter_map(|property| property.split_once('[')) {
            match key.trim_start_matches(|c: char| !c.is_ascii_alphabetic()).trim_end() {
                "TI" => clocks.0 = [main_time(value); 2],
                "TB" => clocks.0[Side::First.index()] = main_time(value),
                "TW" => clocks.0[Side::Second.index()] = main_time(value),
                "B" => clocks.charge(Side::First, value),
                "W" => clocks.charge(Side::Second, value),
                _ => {}
            }
        }
        clocks
    }

    pub(super) fn left(self, side: Side) -> Option<Duration> {
        self.0[side.index()]
    }

    /// Takes off the time in `move/eval/time`, if it has one.
    pub(super) fn charge(&mut self, side: Side, item: &str) {
        let spent = item.split('/').nth(2).and_then(duration).unwrap_or_default();
        self.0[side.index()] = self.left(side).map(|left| left.saturating_sub(spent));
    }
}

fn main_time(clock: &str) -> Option<Duration> {
    clock.split(['/', ',']).next().and_then(duration).filter(|time| !time.is_zero())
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
        Clocks::of_record(record).0.map(|left| left.map(|left| left.as_secs()))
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
}
