//! What a command is.

use std::sync::Arc;

use anyhow::Result;
use clap::{Args, FromArgMatches};
use nply_session::erased::AnyGame;

/// How a command ended, from best to worst. An `Err` counts as bad input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Done,
    /// A check failed, or an expected score was not found.
    Failed,
    /// Some input was bad, and has been reported.
    BadInput,
}

impl Status {
    /// Of a command that reported so many games or files as `unread`.
    pub(super) fn after(unread: usize) -> Status {
        if unread > 0 { Status::BadInput } else { Status::Done }
    }
}

/// The arguments of a command. The type's doc comment is the command's help.
pub(super) trait Command: Args + FromArgMatches {
    const NAME: &'static str;
    /// Arguments, to follow the command's name and the game, that work in any game.
    const EXAMPLES: &'static [&'static str];

    /// What the long help says above the examples, given the program's games.
    fn appendix(_games: &[Arc<dyn AnyGame>]) -> Option<String> {
        None
    }

    /// Whether a file may choose the variant, if no argument does.
    fn follows_file(&self) -> bool {
        false
    }

    fn run(self, game: &Arc<dyn AnyGame>) -> Result<Status>;
}
