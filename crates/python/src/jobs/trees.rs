//! Counting, building and exporting a tree.

use std::sync::Arc;

use nply::tree::Survey;
use nply_session::erased::{AnyTree, ExportFormat, ExportStyle, Resources};
use nply_session::trees::{Columns, MAX_DRAWN_NODES, MAX_EXPORTED_NODES, Report, TreeData};
use nply_session::words::count as grouped;
use nply_terminal::embedding::{Work, survey_progress};
use pyo3::prelude::*;

use super::json;
use crate::arguments::{Whole, named, within};
use crate::call::Call;
use crate::errors::{exception, refusal};
use crate::subject::Subject;

const FORMATS: [(&str, ExportFormat); 5] = [
    ("text", ExportFormat::Text),
    ("dot", ExportFormat::Dot),
    ("json", ExportFormat::Json),
    ("html", ExportFormat::Html),
    ("svg", ExportFormat::Svg),
];

/// A count holds positions, and sees only the few bytes that refer to one in Python.
const UNSEEN_PER_BYTE: usize = 8;

fn survey(depth: Whole, resources: &Resources, call: &Arc<Call>) -> PyResult<Survey> {
    let survey = Survey::new(within("depth", depth, 0..=u32::MAX)?.unwrap_or(u32::MAX));
    let survey = survey.threads(resources.threads).memory(resources.memory).stop(call.stop.clone());
    let call = Arc::clone(call);
    Ok(if call.progress.is_wanted() {
        survey.on_progress(move |it| call.progress.report(|| survey_progress(it)))
    } else {
        survey
    })
}

#[pyfunction]
pub(crate) fn count(
    py: Python<'_>,
    subject: &Subject,
    depth: Whole,
    outcomes: bool,
    distinct: bool,
    symmetry: bool,
    cache: bool,
) -> PyResult<String> {
    if symmetry && !distinct {
        return Err(refusal("`symmetry` needs `distinct`"));
    }
    subject.run(py, |call| {
        let mut resources = subject.resources(Work::Tree)?;
        resources.memory /= if subject.game.is_interpreted() { UNSEEN_PER_BYTE } else { 1 };
        let survey = survey(depth, &resources, call)?.outcomes(outcomes).cache(cache || distinct).symmetry(symmetry);
        let root = subject.game.surveyor(&subject.history);
        let distinct = if distinct { root.distinct(&survey).map_err(exception)? } else { Vec::new() };
        let (plies, columns) = (root.count(&survey).map_err(exception)?, Columns { outcomes, ..Columns::default() });
        json(&TreeData::new(&Report { columns, plies, distinct, ..Report::default() }).plies)
    })
}

#[pyclass(frozen, module = "nply._core")]
pub(crate) struct BuiltTree {
    subject: Py<Subject>,
    tree: Box<dyn AnyTree>,
}

#[pymethods]
impl BuiltTree {
    #[new]
    fn new(py: Python<'_>, subject: Py<Subject>, depth: Whole, symmetry: bool) -> PyResult<BuiltTree> {
        let root = subject.get();
        let tree = root.run(py, |call| {
            let survey = survey(depth, &root.resources(Work::Tree)?, call)?;
            let mut tree = root.game.surveyor(&root.history).build(&survey).map_err(exception)?;
            if symmetry {
                tree.merge_symmetric();
            }
            Ok(tree)
        })?;
        Ok(BuiltTree { subject, tree })
    }

    fn bytes(&self) -> usize {
        self.tree.bytes()
    }

    fn plies(&self) -> PyResult<String> {
        json(&TreeData::new(&Report { plies: self.tree.plies().to_vec(), ..Report::default() }).plies)
    }

    fn export(&self, py: Python<'_>, format: &str, best_first: bool, trace: bool) -> PyResult<String> {
        let (subject, format) = (self.subject.get(), named("format", format, &FORMATS)?);
        let limit = if format == ExportFormat::Svg { MAX_DRAWN_NODES } else { MAX_EXPORTED_NODES };
        if let Some(beyond) = self.tree.plies().iter().find(|ply| ply.total > limit) {
            let (limit, fits) = (grouped(limit), beyond.ply - 1);
            return Err(refusal(format!("this format holds at most {limit} nodes; depth {fits} would fit")));
        }
        subject.run(py, |_| {
            let (style, mut text) = (ExportStyle { format, best_first, trace }, Vec::new());
            self.tree.duplicate().export(style, &subject.resources(Work::Tree)?).map_err(exception)?(&mut text)?;
            String::from_utf8(text).map_err(exception)
        })
    }
}
