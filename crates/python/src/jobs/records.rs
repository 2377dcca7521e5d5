//! Reading games, and reviewing them.

use std::path::PathBuf;

use nply_session::erased::AnyRecord;
use nply_session::review::{Assessment, Effort, ReviewedGame, annotations, assess};
use nply_terminal::embedding::{self, Work};
use pyo3::prelude::*;

use super::json;
use crate::arguments::{Whole, seconds, within};
use crate::errors::exception;
use crate::subject::Subject;

/// What a `Record` is made of.
#[derive(IntoPyObject)]
pub(crate) struct RecordParts {
    /// The JSON of a review that judges no move.
    summary: String,
    start: Py<PyAny>,
    moves: Vec<Py<PyAny>>,
    position: Py<PyAny>,
    tags: Vec<(String, String)>,
    warning: Option<String>,
    text: String,
}

pub(super) fn parts(py: Python<'_>, subject: &Subject, record: &dyn AnyRecord, number: usize) -> PyResult<RecordParts> {
    py.check_signals()?;
    let (bridge, history) = (&subject.bridge, record.history());
    bridge.enter(|| {
        let mut summary = ReviewedGame::new(number, record, &history, &Assessment::unjudged(&history));
        summary.moves.clear();
        Ok(RecordParts {
            summary: json(&summary)?,
            start: bridge.position(py, history.until(0))?,
            moves: bridge.moves(py, &history, 0)?,
            position: bridge.position(py, history.clone())?,
            tags: record.tags().into_iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),
            warning: record.warning().map(str::to_owned),
            text: record.to_string(),
        })
    })
}

/// The games that can be read, and why the others cannot.
#[pyfunction]
pub(crate) fn read_games(
    py: Python<'_>,
    subject: &Subject,
    path: PathBuf,
    any_variant: bool,
) -> PyResult<(Vec<RecordParts>, Vec<String>)> {
    let game = if any_variant { &subject.bridge.game } else { &subject.game };
    let games = subject.run(py, |call| embedding::read_games(&**game, &path, &call.stop).map_err(exception))?;
    let (mut records, mut errors) = (Vec::new(), Vec::new());
    for (record, number) in games.into_iter().zip(1..) {
        match record {
            Ok(record) => records.push(parts(py, subject, &*record, number)?),
            Err(error) => errors.push(format!("{error:#}")),
        }
    }
    Ok((records, errors))
}

/// Reviews the moves that led to the subject, as a game with these `tags`.
#[pyfunction]
pub(crate) fn review(
    py: Python<'_>,
    subject: &Subject,
    tags: Vec<(String, String)>,
    depth: Whole,
    time: Option<f64>,
    from_ply: Whole,
) -> PyResult<String> {
    let effort = match (within("depth", depth, 1..=u32::MAX)?, seconds(time)?) {
        (None, None) => Effort::default(),
        (depth, time) => Effort { depth, time },
    };
    let (from_ply, history) = (within("from_ply", from_ply, 1..=usize::MAX)?, &subject.history);
    subject.run(py, |call| {
        let mut record = subject.game.record(history, ["", ""]);
        tags.iter().for_each(|(name, value)| record.set_tag(name, value));
        let mut known = Assessment::unjudged(history);
        known.given_plies = from_ply.map_or_else(|| annotations::given_plies(&*record), |ply| ply - 1);
        let mut engine = subject.game.engine(&subject.resources(Work::Search)?);
        let progress = &mut |done, total| call.progress.report(|| format!("{done} of {total} moves"));
        let assessment = assess(&mut *engine, history, known, effort, &call.stop, progress).map_err(exception)?;
        json(&ReviewedGame::new(1, &*record, history, &assessment))
    })
}
