//! The times in a GGF record, which are all that NBoard tells of the clocks.

use std::time::Duration;

use nply::Clock;

/// What NBoard grants after the main time, and leaves out of its records.
const USUAL_OVERTIME: Duration = Duration::from_secs(120);

/// Each side's clock, less the time of its moves. A clock of zero is no clock.
pub(super) fn clocks_of(record: &str) -> [Option<Clock>; 2] {
    let mut clocks = [None; 2];
    for (key, value) in record.split(']').filter_map(|property| property.split_once('[')) {
        match key.trim_start_matches(|c: char| !c.is_ascii_alphabetic()).trim_end() {
            "TI" => clocks = [clock(value); 2],
            "TB" => clocks[0] = clock(value),
            "TW" => clocks[1] = clock(value),
            "B" => charge(&mut clocks[0], value),
            "W" => charge(&mut clocks[1], value),
            _ => {}
        }
    }
    clocks
}

/// Takes off the time in `move/eval/time`, if it has one.
pub(super) fn charge(clock: &mut Option<Clock>, item: &str) {
    if let Some((clock, time)) = clock.as_mut().zip(item.split('/').nth(2).and_then(duration)) {
        clock.spend(time);
    }
}

/// The value of `TI` for so much time `left` and no overtime. Only a short time has a fraction.
pub(super) fn clock_text(left: Duration) -> String {
    match left.as_secs() {
        0..10 => format!("0:{:06.3}//0:00", left.as_secs_f64().max(0.001)),
        seconds => format!("{}:{:02}//0:00", seconds / 60, seconds % 60),
    }
}

/// Reads `main/increment/overtime`. Increments are left unused.
fn clock(text: &str) -> Option<Clock> {
    let part = |index: usize| duration(text.split('/').nth(index)?.split(',').next()?);
    Some(Clock::new(part(0).filter(|time| !time.is_zero())?).overtime(part(2).unwrap_or(USUAL_OVERTIME), 0))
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
        clocks_of(record).map(|clock| clock.map(|clock| clock.left().as_secs()))
    }

    #[test]
    fn the_moves_of_a_record_use_up_its_clocks() {
        assert_eq!(
            seconds_left("(;TI[05:00//02:00]PB[a//9]B[F5//10] W[d6/-1.5/1:00]B[C3/2];)"),
            [Some(290), Some(240)]
        );
        assert_eq!(seconds_left("(;TB[1:00:00]TW[5//0]B[F5]W[D6//9];)"), [Some(3600), Some(0)]);
        assert_eq!(seconds_left("(;TI[0:00]B[F5//1];)"), [None, None]);
        assert_eq!(seconds_left("(;TB[inf]TW[-1]B[F5//NaN];)"), [None, None]);
    }

    #[test]
    fn overtime_is_the_records_own_or_else_two_minutes() {
        let left = ["(;TI[5:00]B[F5//301];)", "(;TI[5:00//0:30]B[F5//310];)"].map(|record| seconds_left(record)[0]);
        assert_eq!(left, [Some(119), Some(20)]);
    }

    #[test]
    fn a_clock_is_read_as_it_is_written() {
        for left in [Duration::from_millis(250), Duration::from_secs(754)] {
            assert_eq!(clock(&clock_text(left)), Some(Clock::new(left)));
        }
    }
}
