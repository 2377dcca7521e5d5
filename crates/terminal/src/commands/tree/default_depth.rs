//! How deep `tree` goes when it is given no depth.

use std::time::Instant;

use nply::tree::SurveyError;
use nply_session::trees::Report;

use crate::interrupt;

/// Most runs end well short of this, since each ply takes several times as long as the last.
const SECONDS: f64 = 2.0;
/// A tree of this size is finished however slow the machine is.
const SMALL_TREE: f64 = 1e6;

/// Has `survey` fill the report to one depth after another, until the game ends or the next would take too long.
pub(super) fn deepen_for_a_second(
    report: &mut Report,
    survey: impl Fn(&mut Report, u32) -> Result<(), SurveyError>,
) -> Result<(), SurveyError> {
    let (started, blank) = (Instant::now(), report.clone());
    for depth in 1.. {
        let (began, mut deeper) = (Instant::now(), blank.clone());
        match survey(&mut deeper, depth) {
            Err(error) if depth == 1 => return Err(error),
            Ok(()) if deeper.plies.len() == depth as usize && !interrupt::happened() => *report = deeper,
            _ => break,
        }
        let mut totals = report.plies.iter().rev().map(|ply| ply.total as f64);
        let total = totals.next().unwrap_or(1.0);
        let growth = total / totals.next().unwrap_or(1.0);
        let expected = started.elapsed().as_secs_f64() + began.elapsed().as_secs_f64() * growth;
        if expected > SECONDS && total * growth > SMALL_TREE {
            break;
        }
    }
    Ok(())
}
