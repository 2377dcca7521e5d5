//! The `rules` command.

use std::sync::Arc;

use anyhow::Result;
use nply_session::describe;
use nply_session::erased::AnyGame;
use nply_session::play::narration;

use super::command::{Command, Status};
use crate::output;

/// Say how the game is played
#[derive(clap::Args)]
pub(crate) struct Rules {}

impl Command for Rules {
    const NAME: &'static str = "rules";
    const EXAMPLES: &'static [&'static str] = &[""];

    fn run(self, game: &Arc<dyn AnyGame>) -> Result<Status> {
        output::paragraphs(&[vec![narration::title(game.info())], describe::rules(&game.start())].concat())?;
        Ok(Status::Done)
    }
}
