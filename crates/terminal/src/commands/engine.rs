//! The `engine` command.

use std::io;
use std::time::Duration;

use anyhow::Result;
use nply::Notation;

use super::{Command, Status};
use crate::App;
use crate::app::Listing;
use crate::options::{EngineArgs, parse_time};
use crate::protocols::{self, Limits, Session};

/// Be the engine of a GUI, on standard input and output
#[derive(clap::Args)]
pub(crate) struct Engine {
    /// `gtp`, or a protocol that the game adds; --help lists them
    #[arg(long, value_name = "NAME")]
    protocol: String,
    /// Never look further ahead than this
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// Never think longer about a move [default: 200ms, unless there is a clock or a depth]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time: Option<Duration>,
    #[command(flatten)]
    engine: EngineArgs,
}

impl Command for Engine {
    const NAME: &'static str = "engine";
    const EXAMPLES: &'static [&'static str] = &["--protocol gtp", "--protocol gtp --time 2s --threads 1"];

    fn appendix(games: &[Listing]) -> Option<String> {
        let added = games.iter().flat_map(|game| game.protocols.iter().map(|&protocol| (protocol, game.name)));
        let lines =
            [("gtp", "every game")].into_iter().chain(added).map(|(name, game)| format!("  {name:<8}  In {game}\n"));
        Some(format!("Protocols:\n{}", lines.collect::<String>()))
    }

    fn run<G: Notation>(self, app: &App<G>) -> Result<Status> {
        let limits = Limits { depth: self.depth, time: self.time };
        let mut output = io::stdout();
        let session = Session::new(self.engine.engine(app)?, limits, Box::new(io::stdin()), &mut output)?;
        protocols::serve(app, &self.protocol, session)?;
        Ok(Status::Done)
    }
}
