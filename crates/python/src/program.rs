//! The program's commands and screens, from Python.

use std::ffi::OsString;
use std::io::{self, Write};

use nply_terminal::embedding::{single_status, suite_status};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::call::catching;
use crate::position::GAMES;
use crate::subject::Subject;
use crate::written::Purpose;

/// Runs a command for a game that is written in Python, or else for the built-in ones. Returns its exit status.
#[pyfunction]
pub(crate) fn run(py: Python<'_>, start: Option<Bound<'_, PyAny>>, arguments: Vec<OsString>) -> PyResult<u8> {
    let purpose = match arguments.first().and_then(|command| command.to_str()) {
        Some("check") => Purpose::Check,
        Some("web") => Purpose::Serve,
        _ => Purpose::Search,
    };
    let words = |program: &str| [program.into()].into_iter().chain(arguments).collect();
    let status = match start.map(|start| Subject::of(&start, purpose)).transpose()? {
        None => py.detach(|| suite_status("nply", env!("CARGO_PKG_VERSION"), &GAMES, words("nply"))),
        Some(Subject { bridge, .. }) => {
            let refused =
                || PyTypeError::new_err("`run` is for a game in Python; `python -m nply` has the built-in ones");
            let rules = bridge.written.ok_or_else(refused)?.rules;
            rules.make_current_everywhere();
            let words = words(bridge.game.info().name);
            let status = catching(|| Ok(py.detach(|| single_status(bridge.game, words))));
            rules.take_failure().map_or(status, Err)?
        }
    };
    // Rust does this when its own `main` ends. A closed pipe has been seen to already.
    let _ = io::stdout().flush();
    Ok(status)
}
