//! Testing a game's rules.

use pyo3::prelude::*;
use serde_json::json;

use crate::arguments::{Whole, within};
use crate::errors::in_python_terms;
use crate::subject::Subject;
use crate::written::Purpose;

/// The report or, with a `message`, the failure.
#[pyfunction]
pub(crate) fn check(py: Python<'_>, position: &Bound<'_, PyAny>, games: Whole, seed: Whole) -> PyResult<String> {
    let games = within("games", games, 0..=u32::MAX)?.unwrap_or_default();
    let seed = within("seed", seed, 0..=u64::MAX)?.unwrap_or_default();
    let subject = Subject::of(position, Purpose::Check)?;
    let checked = subject.run(py, |call| Ok(subject.game.check(&subject.history, games, seed, call.stop.clone())));
    let raised = subject.bridge.written.as_ref().and_then(|written| written.rules.take_failure());
    let answer = match raised.map_or(checked, Err)? {
        Ok(report) => json!({
            "games": report.games, "positions": report.positions,
            "confirmed": report.confirmed, "undecided": report.undecided,
        }),
        Err(failure) => json!({
            "message": in_python_terms(&failure), "rule": failure.rule.to_string(),
            "detail": in_python_terms(&failure.detail), "moves": failure.moves, "position": failure.position,
        }),
    };
    Ok(answer.to_string())
}
