//! The `analyze` command.

use std::time::Duration;

use anyhow::Result;
use nply::players::Mcts;
use nply::{Analysis, Notation, Query, ScoredMove, Textbook};
use serde_json::{Value as Json, json};

use super::{Command, Status};
use crate::options::{EngineArgs, StartArgs, limits, parse_time};
use crate::output::{self, Csv, Format, FormatArg};
use crate::{App, interrupt, scores};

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

    fn run<G: Notation>(self, app: &App<G>) -> Result<Status> {
        let history = self.start.history(app)?;
        let analysis = self.search(app, history.position())?;
        let moves = || analysis.moves.iter().map(move_object);
        match self.format.format {
            Format::Table => scores::print(history.position(), &analysis, "an estimate, not proven")?,
            Format::Csv if !analysis.moves.is_empty() => Csv::new().rows(moves())?,
            Format::Csv => Csv::new().rows([object(&analysis)])?,
            Format::Json => {
                let moves = json!({ "moves": self.all.then(|| moves().collect::<Json>()) });
                output::json(&output::joined([object(&analysis), moves]))?;
            }
        }
        Ok(Status::Done)
    }
}

impl Analyze {
    fn search<G: Notation>(&self, app: &App<G>, position: &G) -> Result<Analysis<G>> {
        let query = self.query();
        let spinner = output::spinner();
        let report = |analysis: &Analysis<G>| spinner.set_message(scores::progress(analysis));
        let textbook = match self.algorithm {
            Algorithm::Minimax => Textbook::minimax(),
            Algorithm::Negamax => Textbook::negamax(),
            Algorithm::Alphabeta => Textbook::alphabeta(),
            Algorithm::Pvs => return Ok(self.engine.engine(app)?.search_with(position, &query, report)?),
            Algorithm::Mcts => {
                let mcts = Mcts::new().memory(self.engine.memory()).seed(self.engine.seed_or_random());
                return Ok(mcts.search_with(position, &query, report)?);
            }
        };
        let textbook = textbook.evaluator(self.engine.evaluator(app)?);
        Ok(self.engine.seed.into_iter().fold(textbook, Textbook::seed).search(position, &query)?)
    }

    fn query(&self) -> Query {
        // A depth does not bound playouts.
        let is_bounded = self.nodes.is_some() || (self.depth.is_some() && self.algorithm != Algorithm::Mcts);
        let time = self.time.or((!is_bounded).then_some(DEFAULT_TIME));
        limits(self.depth, self.nodes, time).all_moves(self.all).stop(interrupt::watch())
    }
}

fn object<G: Notation>(analysis: &Analysis<G>) -> Json {
    output::joined([scores::effort(analysis), scores::score(analysis.score), scores::proof(analysis.score, None)])
}

fn move_object<G: Notation>(scored: &ScoredMove<G>) -> Json {
    let named = json!({ "move": G::move_text(scored.mv) });
    output::joined([named, scores::score(scored.score), scores::proof(scored.score, None)])
}
