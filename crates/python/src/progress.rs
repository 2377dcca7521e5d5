//! A line of progress, for standard error or for a function.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyBool;

use crate::call::locked;

/// Who wants the progress.
#[derive(Clone, Default)]
pub(crate) enum Audience {
    #[default]
    Nobody,
    StandardError,
    Function(Arc<Py<PyAny>>),
}

impl Audience {
    pub(crate) fn new(given: Option<Bound<'_, PyAny>>) -> PyResult<Audience> {
        let Some(given) = given else { return Ok(Audience::Nobody) };
        match given.cast::<PyBool>() {
            Ok(wanted) => Ok(if wanted.is_true() { Audience::StandardError } else { Audience::Nobody }),
            Err(_) if given.is_callable() => Ok(Audience::Function(Arc::new(given.unbind()))),
            Err(_) => Err(PyTypeError::new_err("`progress` is True, or a function that takes a line of text")),
        }
    }
}

/// Any thread may report. Only the latest line is shown, by the caller's thread.
pub(crate) struct Progress {
    audience: Audience,
    unshown: Mutex<Option<String>>,
    has_written: AtomicBool,
}

impl Progress {
    pub(crate) fn new(audience: Audience) -> Progress {
        Progress { audience, unshown: Mutex::new(None), has_written: AtomicBool::new(false) }
    }

    pub(crate) fn is_wanted(&self) -> bool {
        !matches!(self.audience, Audience::Nobody)
    }

    pub(crate) fn report(&self, line: impl FnOnce() -> String) {
        if self.is_wanted() {
            let line = line();
            *locked(&self.unshown) = Some(line);
        }
    }

    pub(crate) fn show(&self, py: Python<'_>) -> PyResult<()> {
        let Some(line) = locked(&self.unshown).take() else { return Ok(()) };
        if let Audience::Function(function) = &self.audience {
            return function.call1(py, (line,)).map(drop);
        }
        self.has_written.store(true, Ordering::Relaxed);
        write(py, &format!("\r{line:<79.79}"))
    }

    pub(crate) fn finish(&self, py: Python<'_>, has_succeeded: bool) -> PyResult<()> {
        if has_succeeded {
            self.show(py)?;
        }
        if self.has_written.load(Ordering::Relaxed) { write(py, "\n") } else { Ok(()) }
    }
}

/// Through Python, so that a notebook shows it.
fn write(py: Python<'_>, text: &str) -> PyResult<()> {
    let stream = py.import("sys")?.getattr("stderr")?;
    stream.call_method1("write", (text,))?;
    stream.call_method0("flush").map(drop)
}
