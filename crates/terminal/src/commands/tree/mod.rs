//! The `tree` command.

use anyhow::{Result, bail};
use nply::Notation;

use super::{Command, Status};
use crate::App;

/// Not built yet
#[derive(clap::Args)]
pub(crate) struct Tree {}

impl Command for Tree {
    const NAME: &'static str = "tree";
    const EXAMPLES: &'static [&'static str] = &[""];

    fn run<G: Notation>(self, _app: &App<G>) -> Result<Status> {
        bail!("not built yet")
    }
}
