//! The `play` command.

use anyhow::{Result, bail};
use nply::Notation;

use super::{Command, Status};
use crate::App;

/// Not built yet
#[derive(clap::Args)]
pub(crate) struct Play {}

impl Command for Play {
    const NAME: &'static str = "play";
    const EXAMPLES: &'static [&'static str] = &[""];

    fn run<G: Notation>(self, _app: &App<G>) -> Result<Status> {
        bail!("not built yet")
    }
}

/// Offers `games` (name and description). Gives the index of the one chosen and the options for `play`.
pub(crate) fn menu(_games: &[(&str, &str)]) -> Result<Option<(usize, Vec<String>)>> {
    Ok(None)
}
