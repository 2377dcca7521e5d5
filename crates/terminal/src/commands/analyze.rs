//! The `analyze` command.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use nply_session::answers::{Analyzed, WithMoves};
use nply_session::describe;
use nply_session::erased::{Algorithm, AnyAnalysis, AnyEngine, AnyGame, AnyHistory, Report};
use nply_session::limits::{analysis_plan, parse_time};

use super::command::{Command, Status};
use crate::arguments::{EngineArgs, StartArgs};
use crate::interrupt;
use crate::output::{self, Csv, Format, FormatArg, scores};

/// Find the best move, its score and the expected line
#[derive(clap::Args)]
pub(crate) struct Analyze {
    /// Look this many plies ahead, or with dice decisions. On its own it gives exactly the textbook value
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// Think this long [default: 1s, if no other limit is given]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time: Option<Duration>,
    /// Visit about this many positions (for mcts, uct and puct, playouts)
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Score every move
    #[arg(long)]
    all: bool,
    /// Score the best N moves, which costs less than --all
    #[arg(long, value_name = "N", conflicts_with = "all", value_parser = clap::value_parser!(u32).range(1..))]
    lines: Option<u32>,
    /// How to search. With dice, pvs prunes by Star1 [default: pvs; with it mcts if the game has no evaluation; or what the weights name]
    #[arg(long, value_parser = algorithms())]
    algorithm: Option<Algorithm>,
    /// Take the proofs of this file, made by `book --solve`
    #[arg(long, value_name = "FILE", conflicts_with = "no_book")]
    book: Option<PathBuf>,
    #[command(flatten)]
    start: StartArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    format: FormatArg,
}

fn algorithms() -> impl TypedValueParser<Value = Algorithm> {
    let by_name = HashMap::from(Algorithm::NAMED);
    PossibleValuesParser::new(Algorithm::NAMED.map(|(name, _)| name)).map(move |name| by_name[name.as_str()])
}

impl Command for Analyze {
    const NAME: &'static str = "analyze";
    const EXAMPLES: &'static [&'static str] =
        &["", "--time 500ms --all", "--lines 3", "--depth 6 --algorithm alphabeta --format json"];

    fn run(self, game: &Arc<dyn AnyGame>) -> Result<Status> {
        let history = self.start.history(&**game)?;
        let mut engine = game.engine(&self.engine.with_book(&**game, self.book.as_deref())?);
        let analysis = self.search(&mut *engine, &history)?;
        let caveat = match analysis.playouts {
            0 if engine.has_evaluation() => "an estimate, not proven".to_owned(),
            0 if game.info().has_chance => {
                "not proven; the game has no evaluation, so every open line is even".to_owned()
            }
            0 => "not proven; the game has no evaluation, so every open line counts as 0".to_owned(),
            _ => format!("not proven: {} of playouts", describe::playout_meaning(game.info())),
        };
        let (answer, moves) = (Analyzed::new(&analysis), Analyzed::moves(&analysis));
        match self.format.format {
            Format::Table => scores::print(history.mover(), &analysis, &caveat)?,
            Format::Csv if !moves.is_empty() => Csv::new().rows(moves)?,
            Format::Csv => Csv::new().rows([answer])?,
            Format::Json => {
                output::json(&WithMoves { answer, moves: (self.all || self.lines.is_some()).then_some(moves) })?
            }
        }
        Ok(Status::Done)
    }
}

impl Analyze {
    fn search(&self, engine: &mut dyn AnyEngine, history: &AnyHistory) -> Result<AnyAnalysis> {
        let (how, query) = analysis_plan(self.algorithm, self.depth, self.nodes, self.time);
        let query = query.all_moves(self.all).stop(interrupt::watch());
        let query = self.lines.into_iter().fold(query, |query, lines| query.lines(lines as usize));
        let spinner = output::spinner();
        let report = &mut |so_far: &dyn Report| spinner.set_message(scores::progress(so_far));
        Ok(engine.search(how, history, &query, Some(report))?)
    }
}
