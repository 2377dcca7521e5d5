//! The native half of the Python package, `nply._core`. The public half is in `python/nply`.
//!
//! It only converts: a position becomes a [`Subject`](subject::Subject), a job of `session` runs on that, and the
//! answer goes back as the program's JSON.
#![cfg(feature = "extension")]

mod arguments;
mod bridge;
mod call;
#[path = "../../cli/main.rs"]
#[expect(dead_code, reason = "only its list of games is used here")]
mod cli;
mod errors;
mod interpreter;
mod jobs;
mod position;
mod program;
mod progress;
mod subject;
mod thread_state;
mod values;
mod written;

#[pyo3::pymodule(gil_used = true)]
mod _core {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::jobs::checking::check;
    #[pymodule_export]
    use crate::jobs::playing::{choose, play_match};
    #[pymodule_export]
    use crate::jobs::records::{read_games, review};
    #[pymodule_export]
    use crate::jobs::searching::{analyze, solve};
    #[pymodule_export]
    use crate::jobs::trees::{BuiltTree, count};
    #[pymodule_export]
    use crate::position::{Position, game, games};
    #[pymodule_export]
    use crate::program::run;
    #[pymodule_export]
    use crate::subject::Subject;

    #[pymodule_export]
    const LEGIBLE_NODES: u64 = nply_session::trees::LEGIBLE_NODES;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let before_exit = wrap_pyfunction!(crate::interpreter::before_exit, module)?;
        module.py().import("atexit")?.call_method1("register", (before_exit,)).map(drop)
    }
}
