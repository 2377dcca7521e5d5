//! What a job is about: a game, a position in it, and the options that all jobs share.

use std::path::PathBuf;
use std::sync::Arc;

use nply_session::board::board_svg;
use nply_session::erased::{AnyGame, AnyHistory, Resources};
use nply_terminal::embedding::{MAX_THREADS, Options, Work};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::arguments::{self, Whole, within};
use crate::bridge::{Bridge, play_exactly};
use crate::call::{Call, catching};
use crate::errors::{exception, refusal, shown};
use crate::position::Position;
use crate::progress::{Audience, Progress};
use crate::values::package;
use crate::written::{Purpose, WrittenGame};

#[pyclass(frozen, module = "nply._core")]
pub(crate) struct Subject {
    pub(crate) bridge: Bridge,
    /// In the variant of the position.
    pub(crate) game: Arc<dyn AnyGame>,
    pub(crate) history: AnyHistory,
    options: Options,
    evaluation: Option<Arc<Py<PyAny>>>,
    audience: Audience,
}

#[pymethods]
impl Subject {
    #[new]
    #[pyo3(signature = (
        position, moves=Vec::new(), /, *,
        threads=None, memory=None, seed=None, weights=None, tablebases=Vec::new(), no_book=false, evaluation=None,
        progress=None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        position: &Bound<'_, PyAny>,
        moves: Vec<Bound<'_, PyAny>>,
        threads: Whole,
        memory: Option<Bound<'_, PyAny>>,
        seed: Whole,
        weights: Option<PathBuf>,
        tablebases: Vec<PathBuf>,
        no_book: bool,
        evaluation: Option<Py<PyAny>>,
        progress: Option<Bound<'_, PyAny>>,
    ) -> PyResult<Subject> {
        if weights.is_some() && evaluation.is_some() {
            return Err(refusal("give `weights` or an `evaluation`, not both"));
        }
        let (threads, seed) = (within("threads", threads, 1..=MAX_THREADS)?, within("seed", seed, 0..=u64::MAX)?);
        let options = Options { threads, memory: arguments::memory(memory)?, seed, weights, tablebases, no_book };
        let (evaluation, audience) = (evaluation.map(Arc::new), Audience::new(progress)?);
        let mut subject = Subject { options, evaluation, audience, ..Subject::of(position, Purpose::Search)? };
        let Subject { bridge, history, .. } = &mut subject;
        bridge.enter(|| moves.iter().try_for_each(|mv| bridge.play(history, mv)))?;
        Ok(subject)
    }

    /// The moves with these `texts`, as a line from the position or from an earlier `ply` of its game.
    #[pyo3(signature = (texts, ply=None))]
    fn line(&self, py: Python<'_>, texts: Vec<String>, ply: Option<usize>) -> PyResult<Vec<Py<PyAny>>> {
        self.bridge.enter(|| {
            let mut line = self.history.until(ply.unwrap_or(usize::MAX));
            let from = line.plies();
            texts.iter().try_for_each(|text| play_exactly(&mut line, text))?;
            self.bridge.moves(py, &line, from)
        })
    }

    fn svg(&self) -> PyResult<Option<String>> {
        self.bridge.enter(|| Ok(board_svg(&self.history)))
    }
}

impl Subject {
    /// With no options.
    pub(crate) fn of(position: &Bound<'_, PyAny>, purpose: Purpose) -> PyResult<Subject> {
        let (bridge, history) = if let Ok(position) = position.cast::<Position>() {
            let Position { game, history } = position.get();
            (Bridge { game: Arc::clone(game), written: None }, history.clone())
        } else if position.is_instance(package(position.py())?.game.bind(position.py()))? {
            let (game, written) = catching(|| WrittenGame::new(position, purpose))?;
            let history = game.start();
            (Bridge { game, written: Some(written) }, history)
        } else {
            let reason = "a position comes from `nply.game`, or is an instance of a subclass of `nply.Game`";
            return Err(PyTypeError::new_err(format!("{reason}; {} is neither", shown(position))));
        };
        let game = bridge.enter(|| bridge.game.settled(history.variant()).map_err(refusal))?;
        Ok(Subject { bridge, game, history, options: Options::default(), evaluation: None, audience: Audience::Nobody })
    }

    pub(crate) fn resources(&self, work: Work) -> PyResult<Resources> {
        let mut resources = self.options.resources(&*self.game, work).map_err(exception)?;
        if let Some(written) = &self.bridge.written {
            resources.memory = written.rules.share_memory(resources.memory);
        }
        Ok(self.bridge.evaluating(resources, self.evaluation.as_ref()))
    }

    /// Runs long `work`.
    pub(crate) fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Arc<Call>) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        self.run_evaluating(py, false, work)
    }

    /// The same, where a player `has_evaluation` that is written in Python.
    pub(crate) fn run_evaluating<T: Send>(
        &self,
        py: Python<'_>,
        has_evaluation: bool,
        work: impl FnOnce(&Arc<Call>) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let calls_python = has_evaluation || self.evaluation.is_some() || self.bridge.written.is_some();
        Call::run(py, Progress::new(self.audience.clone()), calls_python, |call| self.bridge.within(|| work(call)))
    }
}
