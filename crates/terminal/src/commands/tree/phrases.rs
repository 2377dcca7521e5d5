//! Large numbers, long waits and refusals, in words.

use anyhow::anyhow;
use nply::tree::{Estimate, Interval, Progress, SurveyError};
use nply_session::words::{self, size};

/// `24,571,056`, or `2.12e54`.
pub(super) fn number(number: f64) -> String {
    if number < 1e9 { words::count(number.round() as u64) } else { format!("{number:.2e}") }
}

pub(super) fn interval(interval: Interval) -> String {
    if interval.low == interval.high {
        return "exact".to_owned();
    }
    format!("{} to {}", number(interval.low.floor()), number(interval.high.ceil()))
}

/// `45 s`, `3 min` or `2.40e12 years`.
fn wait(seconds: f64) -> String {
    let units = [("years", 31_557_600.0), ("days", 86_400.0), ("h", 3600.0), ("min", 60.0)];
    let (unit, length) = units.into_iter().find(|(_, length)| seconds >= 2.0 * length).unwrap_or(("s", 1.0));
    format!("{} {unit}", number((seconds / length).ceil()))
}

/// How far a survey has come, in a line.
pub fn progress(progress: Progress) -> String {
    // The depth of a survey to the end of the game means nothing to a reader.
    let stage = if progress.ply > nply::MAX_PLIES { "all plies".to_owned() } else { format!("ply {}", progress.ply) };
    let Some(left) = progress.seconds_left.map(wait) else { return stage };
    let in_all = progress.seconds_left_in_all.map(wait).filter(|in_all| *in_all != left);
    let in_all = in_all.map(|in_all| format!("; about {in_all} to the last ply")).unwrap_or_default();
    format!("{stage}: {:.0}%, {left} left{in_all}", 100.0 * progress.fraction)
}

/// The error in the command's own terms. `memory` is less than was `asked` if the machine has less.
pub(super) fn refusal(error: SurveyError, depth: Option<u32>, memory: usize, asked: Option<usize>) -> anyhow::Error {
    let request = depth.map_or_else(|| "the whole tree".to_owned(), |depth| format!("depth {depth}"));
    let about = |amount: f64| if amount > Estimate::CEILING { "more than" } else { "about" };
    match error {
        SurveyError::TooLarge { bytes, extrapolated, fits, .. } => anyhow!(
            "{request} would need {} {} of memory{}, and {} {}; depth {fits} would fit",
            about(bytes),
            size(bytes),
            if extrapolated { " if the positions go on multiplying as they have" } else { "" },
            if asked.is_some_and(|asked| asked > memory) { "this machine can spare" } else { "--memory allows" },
            size(memory as f64),
        ),
        SurveyError::TooManyNodes { nodes, limit, fits, .. } => anyhow!(
            "{request} has {} {} nodes, and the limit is {}; depth {fits} would fit",
            about(nodes),
            number(nodes),
            words::count(limit),
        ),
        other => other.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::{size, wait};

    #[test]
    fn sizes_and_waits_take_a_fitting_unit() {
        assert_eq!([0.0, 1023.0, 1024.0, 5.5e6, 3.1e55].map(size), ["0 B", "1023 B", "1.0 KB", "5.2 MB", "3.1e55 B"]);
        assert_eq!([0.2, 119.0, 180.0, 1e20].map(wait), ["1 s", "119 s", "3 min", "3.17e12 years"]);
    }
}
