//! The `solve` command.

use anyhow::{Result, bail};
use nply::Notation;

use super::{Command, Status};
use crate::App;

/// Not built yet
#[derive(clap::Args)]
pub(crate) struct Solve {}

impl Command for Solve {
    const NAME: &'static str = "solve";
    const EXAMPLES: &'static [&'static str] = &[""];

    fn run<G: Notation>(self, _app: &App<G>) -> Result<Status> {
        bail!("not built yet")
    }
}
