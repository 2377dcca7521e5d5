//! The `analyze` command.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use nply::Query;
use nply_session::answers::{Analyzed, WithMoves};
use nply_session::door::{self, AnyAnalysis, AnyGame, AnyHistory, Report};
use nply_session::limits::{limits, parse_time};

use super::command::{Command, Status};
use crate::arguments::{EngineArgs, StartArgs};
use crate::interrupt;
use crate::output::{self, Csv, Format, FormatArg, scores};

const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// Find the best move, its score and the expected line
#[derive(clap::Args)]
pub(crate) struct Analyze {
    /// Look this many plies ahead. On its own it gives exactly the textbook value
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// Think this long [default: 1s, if no other limit is given]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time: Option<Duration>,
    /// Visit about this many positions (for mcts, playouts)
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Score every move
    #[arg(long)]
    all: bool,
    /// How to search
    #[arg(long, value_enum, default_value_t = Algorithm::Pvs)]
    algorithm: Algorithm,
    #[command(flatten)]
    start: StartArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    format: FormatArg,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
enum Algorithm {
    Minimax,
    Negamax,
    Alphabeta,
    Pvs,
    Mcts,
}

impl Command for Analyze {
    const NAME: &'static str = "analyze";
    const EXAMPLES: &'static [&'static str] =
        &["", "--time 500ms --all", "--depth 6 --algorithm alphabeta --format json"];

    fn run(self, game: &Arc<dyn AnyGame>) -> Result<Status> {
        let history = self.start.history(&**game)?;
        let analysis = self.search(&**game, &history)?;
        let (answer, moves) = (Analyzed::new(&analysis), Analyzed::moves(&analysis));
        match self.format.format {
            Format::Table => scores::print(history.mover(), &analysis, "an estimate, not proven")?,
            Format::Csv if !moves.is_empty() => Csv::new().rows(moves)?,
            Format::Csv => Csv::new().rows([answer])?,
            Format::Json => output::json(&WithMoves { answer, moves: self.all.then_some(moves) })?,
        }
        Ok(Status::Done)
    }
}

impl Analyze {
    fn search(&self, game: &dyn AnyGame, history: &AnyHistory) -> Result<AnyAnalysis> {
        let (resources, query) = (self.engine.resources(game)?, self.query());
        let spinner = output::spinner();
        let report = &mut |so_far: &dyn Report| spinner.set_message(scores::progress(so_far));
        // The textbook value knows nothing of the game's past.
        let is_textbook = self.depth.is_some() && self.time.is_none() && self.nodes.is_none();
        let history = if is_textbook { history.alone() } else { history.searchable() };
        let algorithm = match self.algorithm {
            Algorithm::Minimax => door::Algorithm::Minimax,
            Algorithm::Negamax => door::Algorithm::Negamax,
            Algorithm::Alphabeta => door::Algorithm::Alphabeta,
            Algorithm::Mcts => door::Algorithm::Mcts,
            Algorithm::Pvs => return Ok(game.engine(&resources).search(&history, &query, Some(report))?),
        };
        Ok(game.search_by(algorithm, &history, &query, &resources, Some(report))?)
    }

    fn query(&self) -> Query {
        // A depth does not bound playouts.
        let is_bounded = self.nodes.is_some() || (self.depth.is_some() && self.algorithm != Algorithm::Mcts);
        let time = self.time.or((!is_bounded).then_some(DEFAULT_TIME));
        limits(self.depth, self.nodes, time).all_moves(self.all).stop(interrupt::watch())
    }
}
