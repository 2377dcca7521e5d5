//! The `review` command.

use anyhow::{Result, bail};
use nply::Notation;

use super::{Command, Status};
use crate::App;

/// Not built yet
#[derive(clap::Args)]
pub(crate) struct Review {}

impl Command for Review {
    const NAME: &'static str = "review";
    const EXAMPLES: &'static [&'static str] = &[""];

    fn run<G: Notation>(self, _app: &App<G>) -> Result<Status> {
        bail!("not built yet")
    }
}

pub(crate) struct RecordFormats<G>(std::marker::PhantomData<G>);

impl<G> Default for RecordFormats<G> {
    fn default() -> Self {
        RecordFormats(std::marker::PhantomData)
    }
}
