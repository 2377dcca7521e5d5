//! The `engine` command.

use anyhow::{Result, bail};
use nply::Notation;

use super::{Command, Status};
use crate::App;

/// Not built yet
#[derive(clap::Args)]
pub(crate) struct Engine {}

impl Command for Engine {
    const NAME: &'static str = "engine";
    const EXAMPLES: &'static [&'static str] = &[""];

    fn run<G: Notation>(self, _app: &App<G>) -> Result<Status> {
        bail!("not built yet")
    }
}

pub(crate) struct Protocols<G>(std::marker::PhantomData<G>);

impl<G> Default for Protocols<G> {
    fn default() -> Self {
        Protocols(std::marker::PhantomData)
    }
}

/// What the crate exports from here.
pub(crate) mod api {}
