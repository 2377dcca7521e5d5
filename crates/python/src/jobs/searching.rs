//! Analysing and solving.

use nply::tablebase::TablebaseError;
use nply::{Error, Query};
use nply_session::answers::{Analyzed, Solved, WithMoves};
use nply_session::erased::{Algorithm, AnyAnalysis, Report};
use nply_session::limits::{TIME_IF_POSITIONS_REPEAT, analysis_plan, limits};
use nply_terminal::embedding::{Work, search_progress};
use pyo3::prelude::*;

use super::json;
use crate::arguments::{Whole, named, seconds, within};
use crate::errors::{exception, refusal};
use crate::subject::Subject;

#[pyfunction]
pub(crate) fn analyze(
    py: Python<'_>,
    subject: &Subject,
    limits: (Whole, Whole, Option<f64>),
    all: bool,
    lines: Whole,
    algorithm: Option<&str>,
) -> PyResult<String> {
    let (depth, nodes) = (within("depth", limits.0, 0..=u32::MAX)?, within("nodes", limits.1, 0..=u64::MAX)?);
    let algorithm = algorithm.map(|name| named("algorithm", name, &Algorithm::NAMED)).transpose()?;
    let (how, query) = analysis_plan(algorithm, depth, nodes, seconds(limits.2)?);
    let query = within("lines", lines, 1..=usize::MAX)?.into_iter().fold(query.all_moves(all), Query::lines);
    let analysis = search(py, subject, how, query)?;
    let moves = (all || lines.is_some()).then(|| Analyzed::moves(&analysis));
    json(&WithMoves { answer: Analyzed::new(&analysis), moves })
}

#[pyfunction]
pub(crate) fn solve(
    py: Python<'_>,
    subject: &Subject,
    time: Option<f64>,
    all: bool,
    outcome_only: bool,
) -> PyResult<String> {
    let time = seconds(time)?.or(subject.game.info().repeats.then_some(TIME_IF_POSITIONS_REPEAT));
    let query = limits(None, None, time).all_moves(all).outcome_only(outcome_only);
    let analysis = search(py, subject, Algorithm::Solve, query)?;
    json(&WithMoves { answer: Solved::new(&analysis), moves: all.then(|| Solved::moves(&analysis)) })
}

fn search(py: Python<'_>, subject: &Subject, how: Algorithm, query: Query) -> PyResult<AnyAnalysis> {
    subject.run(py, |call| {
        let resources = subject.resources(if how == Algorithm::Solve { Work::Solve } else { Work::Search })?;
        let report = &mut |so_far: &dyn Report| call.progress.report(|| search_progress(so_far));
        let query = query.stop(call.stop.clone());
        let mut engine = subject.game.engine(&resources);
        engine.search(how, &subject.history, &query, Some(report)).map_err(|error| match error {
            // Its bytes leave out what Python holds.
            Error::Tablebase(TablebaseError::TooLarge { .. }) => {
                refusal("the positions do not fit in `memory`; give more, start later, or set a `time` for an estimate")
            }
            other => exception(other),
        })
    })
}
