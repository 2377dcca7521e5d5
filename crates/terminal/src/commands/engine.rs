//! The `engine` command.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use nply_protocols::{Ceilings, GTP, Service, protocols_of};
use nply_session::erased::AnyGame;
use nply_session::limits::parse_time;

use super::command::{Command, Status};
use crate::arguments::EngineArgs;
use crate::output::OutputError;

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
    /// Think on the opponent's time
    #[arg(long)]
    ponder: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

impl Command for Engine {
    const NAME: &'static str = "engine";
    const EXAMPLES: &'static [&'static str] = &["--protocol gtp", "--protocol gtp --time 2s --threads 1"];

    fn appendix(games: &[Arc<dyn AnyGame>]) -> Option<String> {
        let mut text = format!("Protocols:\n  {:<8}  In every game\n", GTP.name);
        for game in games {
            for protocol in protocols_of(&**game).iter().filter(|protocol| protocol.name != GTP.name) {
                text += &format!("  {:<8}  In {}\n", protocol.name, game.info().name);
            }
        }
        Some(text)
    }

    fn run(self, game: &Arc<dyn AnyGame>) -> Result<Status> {
        game.info().ensure_no_dice("`engine`")?;
        let (protocols, asked) = (protocols_of(&**game), self.protocol);
        let Some(protocol) = protocols.iter().find(|protocol| protocol.name.eq_ignore_ascii_case(&asked)) else {
            let names: Vec<&str> = protocols.iter().map(|protocol| protocol.name).collect();
            bail!("{} has no protocol `{asked}`; it has: {}", game.info().name, names.join(", "))
        };
        let (engine, mut output) = (game.engine(&self.engine.resources(&**game)?), io::stdout());
        let ceilings = Ceilings { depth: self.depth, time: self.time };
        let make_engine = |game: &dyn AnyGame| Some(game.engine(&self.engine.resources(game).ok()?));
        let mut service = Service::new(engine, ceilings, Box::new(io::stdin()), &mut output)?;
        service.set_pondering(self.ponder);
        service.allow_variants(&make_engine);
        (protocol.serve)(&**game, &mut service)?;
        service.finish().map_err(OutputError)?;
        Ok(Status::Done)
    }
}
