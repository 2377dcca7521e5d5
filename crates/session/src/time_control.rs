//! A game's time control, as people write it and as a saved game keeps it.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use nply::{Clock, Side, printable};

use crate::erased::AnyRecord;

const TAG: &str = "TimeControl";
const TIME_FORFEIT: &str = "time forfeit";
/// Over eleven days.
const MOST_SECONDS: f64 = 1e6;

/// Each side's time for the game, and what it gains with each move: `60+1`, in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    time: Duration,
    increment: Duration,
}

impl TimeControl {
    /// A side's clock at the start.
    pub fn clock(self) -> Clock {
        Clock::new(self.time).increment(self.increment)
    }

    /// The one that `record` states, if it is of this kind.
    pub(crate) fn of(record: &dyn AnyRecord) -> Option<TimeControl> {
        record.tag(TAG)?.parse().ok()
    }

    /// States it in `record`, with the side that has lost on time if one has.
    pub fn write(self, record: &mut dyn AnyRecord, loser: Option<Side>) {
        record.set_tag(TAG, &self.to_string());
        if let Some(side) = loser {
            record.set_tag("Result", ["0-1", "1-0"][side.index()]);
            record.set_tag("Termination", TIME_FORFEIT);
        }
    }
}

pub(crate) fn is_lost_on_time(record: &dyn AnyRecord) -> bool {
    record.early_end() == Some(TIME_FORFEIT)
}

impl FromStr for TimeControl {
    type Err = String;

    fn from_str(text: &str) -> Result<TimeControl, String> {
        let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
        let explained =
            |reason: String| format!("{reason}; write the seconds for the game and for each move, like 60+1");
        let [time, increment] = [time, increment].map(|part| parse_seconds(part).map_err(explained));
        match time? {
            Duration::ZERO => Err(explained("the time for the game must be at least 0.001".to_owned())),
            time if time.as_secs_f64() > MOST_SECONDS => Err(format!("the time is at most {MOST_SECONDS} seconds")),
            time => match increment? {
                it if it.as_secs_f64() > MOST_SECONDS => {
                    Err(format!("the increment is at most {MOST_SECONDS} seconds"))
                }
                increment => Ok(TimeControl { time, increment }),
            },
        }
    }
}

/// As PGN's tag has it: `60+1`, or `60` with no increment.
impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&seconds_text(self.time))?;
        if self.increment.is_zero() { Ok(()) } else { write!(f, "+{}", seconds_text(self.increment)) }
    }
}

/// Reads `60` or `0.25`, to the nearest millisecond.
pub(crate) fn parse_seconds(text: &str) -> Result<Duration, String> {
    match text.trim().parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => Ok(Duration::from_millis((1000.0 * seconds).round() as u64)),
        _ if text.trim().is_empty() => Err("a number is missing".to_owned()),
        _ => Err(format!("`{}` is not a number of seconds", printable(text))),
    }
}

pub(crate) fn seconds_text(time: Duration) -> String {
    (time.as_millis() as f64 / 1000.0).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_written_as_pgn_has_it() {
        let written = |text: &str| text.parse::<TimeControl>().unwrap().to_string();
        assert_eq!(["60+1", "60+0", " 0.5 + .01", "300"].map(written), ["60+1", "60", "0.5+0.01", "300"]);
    }

    #[test]
    fn a_mistake_is_named() {
        for (text, cause) in [
            ("0", "at least 0.001"),
            ("0.0001+1", "at least 0.001"),
            ("1e99+nan", "time is at most 1000000 seconds"),
            ("1+inf", "increment is at most"),
            ("1+nan", "`nan` is not a number of seconds"),
            ("-5", "`-5` is not"),
            ("1:00+1", "`1:00` is not"),
            ("1+2+3", "`2+3` is not"),
            ("60+", "missing"),
        ] {
            let message = text.parse::<TimeControl>().unwrap_err();
            assert!(message.contains(cause), "{text}: {message}");
        }
    }
}
