//! The `analyze` command.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use nply::Query;
use nply_session::answers::{Analyzed, WithMoves};
use nply_session::describe;
use nply_session::erased::{self, AnyAnalysis, AnyEngine, AnyGame, AnyHistory, Report, Resources};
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
    /// Visit about this many positions (for mcts and uct, playouts)
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Score every move
    #[arg(long)]
    all: bool,
    /// How to search [default: pvs, and with it mcts if the game has no evaluation]
    #[arg(long, value_enum)]
    algorithm: Option<Algorithm>,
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
    Uct,
}

impl Command for Analyze {
    const NAME: &'static str = "analyze";
    const EXAMPLES: &'static [&'static str] =
        &["", "--time 500ms --all", "--depth 6 --algorithm alphabeta --format json"];

    fn run(self, game: &Arc<dyn AnyGame>) -> Result<Status> {
        let history = self.start.history(&**game)?;
        let resources = self.engine.resources(&**game)?;
        let mut engine = game.engine(&resources);
        let analysis = self.search(&**game, &mut *engine, &resources, &history)?;
        let caveat = match analysis.playouts {
            0 if engine.has_evaluation() => "an estimate, not proven".to_owned(),
            0 => "not proven; the game has no evaluation, so every open line counts as 0".to_owned(),
            _ => format!("not proven: {} of playouts", describe::playout_meaning(game.info().has_margin)),
        };
        let (answer, moves) = (Analyzed::new(&analysis), Analyzed::moves(&analysis));
        match self.format.format {
            Format::Table => scores::print(history.mover(), &analysis, &caveat)?,
            Format::Csv if !moves.is_empty() => Csv::new().rows(moves)?,
            Format::Csv => Csv::new().rows([answer])?,
            Format::Json => output::json(&WithMoves { answer, moves: self.all.then_some(moves) })?,
        }
        Ok(Status::Done)
    }
}

impl Analyze {
    fn search(
        &self,
        game: &dyn AnyGame,
        engine: &mut dyn AnyEngine,
        resources: &Resources,
        history: &AnyHistory,
    ) -> Result<AnyAnalysis> {
        let (query, spinner) = (self.query(), output::spinner());
        let report = &mut |so_far: &dyn Report| spinner.set_message(scores::progress(so_far));
        let algorithm = match self.algorithm {
            Some(Algorithm::Minimax) => erased::Algorithm::Minimax,
            Some(Algorithm::Negamax) => erased::Algorithm::Negamax,
            Some(Algorithm::Alphabeta) => erased::Algorithm::Alphabeta,
            Some(Algorithm::Mcts) => erased::Algorithm::Mcts,
            Some(Algorithm::Uct) => erased::Algorithm::Uct,
            // The textbook value knows nothing of the game's past.
            _ if query.is_depth_only() => return Ok(engine.search_alone(history, &query, Some(report))?),
            Some(Algorithm::Pvs) => return Ok(engine.search_by_pvs(history, &query, Some(report))?),
            None => return Ok(engine.search(history, &query, Some(report))?),
        };
        Ok(game.search_by(algorithm, history, &query, resources, Some(report))?)
    }

    fn query(&self) -> Query {
        // A depth does not bound playouts.
        let is_bounded = self.nodes.is_some()
            || (self.depth.is_some() && !matches!(self.algorithm, Some(Algorithm::Mcts | Algorithm::Uct)));
        let time = self.time.or((!is_bounded).then_some(DEFAULT_TIME));
        limits(self.depth, self.nodes, time).all_moves(self.all).stop(interrupt::watch())
    }
}
