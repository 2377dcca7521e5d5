//! In WebAssembly a program has no arguments and no terminal. It is the engine of a static site.

use std::process::ExitCode;
use std::sync::Arc;

use nply_session::erased::AnyGame;

pub(crate) fn run_suite(_name: &'static str, _version: &'static str, games: &[Arc<dyn AnyGame>]) -> ExitCode {
    nply_web::host(games);
    ExitCode::SUCCESS
}

pub(crate) fn run_single(game: Arc<dyn AnyGame>) -> ExitCode {
    run_suite("", "", &[game])
}
