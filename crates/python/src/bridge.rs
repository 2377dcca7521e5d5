//! Positions and moves between `session`, where they have no type, and Python.

use std::sync::Arc;

use nply::{Clock, Error, Stop};
use nply_session::erased::{AnyGame, AnyHistory, AnyPlayer, Listener, Move, Resources};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::call::{ask, catching};
use crate::errors::refusal;
use crate::position::{self, Position};
use crate::values::estimate_of;
use crate::written::WrittenGame;

#[derive(Clone)]
pub(crate) struct Bridge {
    /// In any variant.
    pub(crate) game: Arc<dyn AnyGame>,
    /// `None` for a built-in game.
    pub(crate) written: Option<WrittenGame>,
}

impl Bridge {
    /// All that touches a game must be done within this.
    pub(crate) fn enter<T>(&self, work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
        catching(|| self.within(work))
    }

    /// The same, where exceptions are caught already.
    pub(crate) fn within<T>(&self, work: impl FnOnce() -> T) -> T {
        match &self.written {
            Some(written) => written.rules.as_current(work),
            None => work(),
        }
    }

    pub(crate) fn position(&self, py: Python<'_>, history: AnyHistory) -> PyResult<Py<PyAny>> {
        match &self.written {
            Some(written) => Ok(written.state(&history, history.plies()).object(py).clone().unbind()),
            None => Ok(Py::new(py, Position { game: Arc::clone(&self.game), history })?.into_any()),
        }
    }

    /// The moves of `history` from this `ply` on.
    pub(crate) fn moves(&self, py: Python<'_>, history: &AnyHistory, ply: usize) -> PyResult<Vec<Py<PyAny>>> {
        let object = |(ply, text): (usize, String)| match &self.written {
            Some(written) => written.state(history, ply).move_with_text(py, &text),
            None => Ok(PyString::new(py, &text).into_any().unbind()),
        };
        (ply..).zip(history.move_texts_after(ply)).map(object).collect()
    }

    pub(crate) fn play(&self, history: &mut AnyHistory, mv: &Bound<'_, PyAny>) -> PyResult<()> {
        let Some(written) = &self.written else { return position::play(history, mv) };
        let text = written.state(history, history.plies()).text_of_move(mv)?.to_owned();
        play_exactly(history, &text)
    }

    /// `resources` with an evaluation that is written in Python, and so on one thread.
    pub(crate) fn evaluating(&self, resources: Resources, evaluation: Option<&Arc<Py<PyAny>>>) -> Resources {
        let Some(evaluation) = evaluation.cloned() else { return resources };
        let (bridge, most) = (self.clone(), self.game.info().max_points);
        let function =
            move |history| ask(|py| estimate_of(&evaluation.bind(py).call1((bridge.position(py, history)?,))?, most));
        Resources { weights: Some(self.game.evaluator(Arc::new(function))), threads: 1, ..resources }
    }
}

/// Plays the move that has this very text.
pub(crate) fn play_exactly(history: &mut AnyHistory, text: &str) -> PyResult<()> {
    let mv = history.legal_moves().into_iter().find(|mv| mv.text == text);
    history.play(&mv.ok_or_else(|| refusal(Error::IllegalMove(text.to_owned())))?).map_err(refusal)
}

/// A function from a position to a move.
pub(crate) struct WrittenPlayer {
    pub(crate) bridge: Bridge,
    pub(crate) function: Arc<Py<PyAny>>,
    pub(crate) name: String,
}

impl AnyPlayer for WrittenPlayer {
    fn choose(&mut self, history: &AnyHistory, _: &Stop, _: Option<Clock>, _: Listener<'_>) -> Result<Move, Error> {
        let mut after = history.clone();
        ask(|py| {
            let mv = self.function.bind(py).call1((self.bridge.position(py, history.clone())?,))?;
            self.bridge.play(&mut after, &mv).inspect_err(|error| {
                let _ = error.add_note(py, format!("That is the move of the player {}.", nply::printable(&self.name)));
            })
        });
        Ok(after.move_at(history.plies()))
    }

    /// Nothing can stop it in time.
    fn can_lose_on_time(&self) -> bool {
        true
    }
}
