//! Sides, outcomes and estimates, to and from Python.

use nply::{Outcome, Side, Value};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyInt;

use crate::errors::{refusal, shown, wrong_type};

/// What this crate uses of the package's Python half.
pub(crate) struct Package {
    sides: [Py<PyAny>; 2],
    outcome: Py<PyAny>,
    pub(crate) game: Py<PyAny>,
    pub(crate) describe: Py<PyAny>,
    pub(crate) added_bytes: Py<PyAny>,
}

pub(crate) fn package(py: Python<'_>) -> PyResult<&Package> {
    static PACKAGE: PyOnceLock<Package> = PyOnceLock::new();
    PACKAGE.get_or_try_init(py, || {
        let get = |module: &str, name: &str| py.import(module)?.getattr(name).map(Bound::unbind);
        Ok(Package {
            sides: [get("nply._game", "FIRST")?, get("nply._game", "SECOND")?],
            outcome: get("nply._game", "Outcome")?,
            game: get("nply._game", "Game")?,
            describe: get("nply._inspection", "describe")?,
            added_bytes: get("nply._inspection", "added_bytes")?,
        })
    })
}

pub(crate) fn side_object(py: Python<'_>, side: Side) -> PyResult<Py<PyAny>> {
    Ok(package(py)?.sides[side.index()].clone_ref(py))
}

/// The side that `value` is, if it is `FIRST` or `SECOND` itself.
pub(crate) fn exact_side(value: &Bound<'_, PyAny>) -> PyResult<Option<Side>> {
    let sides = &package(value.py())?.sides;
    Ok(Side::BOTH.into_iter().find(|side| value.is(&sides[side.index()])))
}

/// The same, or its index. `True` could mean either.
pub(crate) fn side_of(value: &Bound<'_, PyAny>) -> PyResult<Option<Side>> {
    let by_index = || Side::BOTH.get(value.cast_exact::<PyInt>().ok()?.extract::<usize>().ok()?).copied();
    Ok(exact_side(value)?.or_else(by_index))
}

pub(crate) fn outcome_object(py: Python<'_>, outcome: Outcome) -> PyResult<Py<PyAny>> {
    let winner = outcome.winner().map(|side| side_object(py, side)).transpose()?;
    package(py)?.outcome.call1(py, (winner, outcome.margin(Side::First).map(i32::abs)))
}

/// What the method `outcome` has returned, in a game that `has_margin` or has none.
pub(crate) fn outcome_of(value: &Bound<'_, PyAny>, has_margin: bool) -> PyResult<Option<Outcome>> {
    let py = value.py();
    if value.is_none() {
        return Ok(None);
    }
    let wrong = || wrong_type("`outcome`", "None, nply.DRAW, nply.win(side) or nply.by_margin(side, lead)", value);
    if !value.is_instance(package(py)?.outcome.bind(py))? {
        return Err(wrong());
    }
    let winner = value.getattr(intern!(py, "winner"))?;
    let winner = if winner.is_none() { None } else { Some(side_of(&winner)?.ok_or_else(wrong)?) };
    let margin: Option<i64> = value.getattr(intern!(py, "margin"))?.extract().map_err(|_| wrong())?;
    let most = i64::from(Value::MAX_POINTS);
    let reason = match (winner, margin, has_margin) {
        (None, None | Some(0), true) => return Ok(Some(Outcome::by_margin(Side::First, 0))),
        (_, None, false) => return Ok(Some(winner.map_or(Outcome::DRAW, Outcome::win))),
        (Some(side), Some(lead), true) if (1..=most).contains(&lead) => {
            return Ok(Some(Outcome::by_margin(side, lead as i32)));
        }
        (_, Some(_), false) => "a game with margins must set `has_margin = True`".to_owned(),
        (_, None, true) => "with `has_margin`, a win is `nply.by_margin(side, lead)`".to_owned(),
        (_, Some(_), true) => format!("a winner's margin is from 1 to {most}"),
    };
    Err(refusal(format!("`outcome` returned {}, but {reason}", shown(value))))
}

/// What an evaluation has returned, in a game whose estimates go up to `most` points.
pub(crate) fn estimate_of(value: &Bound<'_, PyAny>, most: u32) -> PyResult<Value> {
    let points: f64 = value.extract().map_err(|_| wrong_type("an evaluation", "a number", value))?;
    // To cut it down in silence would make good and better positions look alike.
    if points.abs() <= f64::from(most) {
        return Ok(Value::hundredths((100.0 * points).round() as i32));
    }
    Err(refusal(format!("the evaluation gave {points}, but in this game it must be from -{most} to {most} points")))
}
