//! The `solve` command.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use nply::{Error, Score, Value, Verdict};
use nply_session::answers::{Solved, WithMoves};
use nply_session::erased::{Algorithm, AnyAnalysis, AnyEngine, AnyGame, AnyHistory, Report};
use nply_session::limits::{TIME_IF_POSITIONS_REPEAT, limits, parse_time};
use nply_session::{describe, words};
use serde::Serialize;

use super::command::{Command, Status};
use super::tablebase;
use crate::arguments::{EngineArgs, StartArgs};
use crate::output::{self, Csv, Format, FormatArg, scores};
use crate::{files, interrupt};

/// Prove who wins with best play, and by how much or how soon; with dice, how likely
#[derive(clap::Args)]
pub(crate) struct Solve {
    /// Solve each problem of this file: a position, a list of moves, or a game of PDN, PGN or SGF. `-` is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "moves"])]
    file: Option<PathBuf>,
    /// Solve every move
    #[arg(long)]
    all: bool,
    /// Prove only win, draw or loss, which is quicker
    #[arg(long)]
    outcome_only: bool,
    /// Give up on a position after this long [default: never; 30s if positions can repeat]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time: Option<Duration>,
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

impl Command for Solve {
    const NAME: &'static str = "solve";
    const EXAMPLES: &'static [&'static str] =
        &["--time 10s", "--all --outcome-only --time 10s", "--file problems.txt --format csv"];

    fn follows_file(&self) -> bool {
        self.file.is_some()
    }

    fn run(self, game: &Arc<dyn AnyGame>) -> Result<Status> {
        if let Some(path) = &self.file {
            return self.solve_file(&**game, path);
        }
        let mut engine = self.engine(&**game)?;
        let history = self.start.history(&**game)?;
        let analysis = self.solve(&mut *engine, &history, "")?;
        match self.format.format {
            Format::Table => {
                let caveat = if engine.has_evaluation() {
                    "an estimate: the result is unknown"
                } else {
                    "the result is unknown, and the game has no evaluation; `analyze` estimates it"
                };
                scores::print(history.mover(), &analysis, caveat)?
            }
            _ => self.print_data(&analysis, None, &mut Csv::new())?,
        }
        Ok(Status::Done)
    }
}

#[derive(Default)]
struct Totals {
    solved: usize,
    unknown: usize,
    wrong: usize,
    bad_lines: usize,
    nodes: u64,
    time: Duration,
}

impl Solve {
    /// With dice, solving is building a tablebase, and gets as much memory.
    fn engine(&self, game: &dyn AnyGame) -> Result<Box<dyn AnyEngine>> {
        let mut resources = self.engine.with_book(game, self.book.as_deref())?;
        if game.info().has_chance {
            resources.memory = self.engine.machine.memory_or(tablebase::DEFAULT_MEMORY);
        }
        Ok(game.engine(&resources))
    }

    fn solve(&self, engine: &mut dyn AnyEngine, position: &AnyHistory, label: &str) -> Result<AnyAnalysis> {
        let query = limits(None, None, self.time.or(position.info().repeats.then_some(TIME_IF_POSITIONS_REPEAT)));
        let query = query.all_moves(self.all).outcome_only(self.outcome_only).stop(interrupt::watch());
        let spinner = output::spinner();
        let report = &mut |so_far: &dyn Report| spinner.set_message(format!("{label}{}", scores::progress(so_far)));
        engine.search(Algorithm::Solve, position, &query, Some(report)).map_err(|error| match error {
            Error::Tablebase(error) => tablebase::with_advice(error, &self.engine.machine),
            other => other.into(),
        })
    }

    fn solve_file(&self, game: &dyn AnyGame, path: &Path) -> Result<Status> {
        let text = files::text(&files::read(path)?, path)?;
        let mut problems = game.read_problems(&text).peekable();
        // The engine, with the variant that it is for.
        let mut last: Option<(String, Box<dyn AnyEngine>)> = None;
        ensure!(problems.peek().is_some(), "{} holds no position and no list of moves", files::name(path));
        let (mut totals, mut csv) = (Totals::default(), Csv::new());
        let is_table = self.format.format == Format::Table;
        if is_table {
            output::line(&row(["line", "result", "best", "nodes", "time", "line of play"]))?;
        }
        for problem in problems.take_while(|_| !interrupt::happened()) {
            let place = format!("{}, line {}", files::name(path), problem.line);
            if problem.is_title {
                output::note(&format!("{place}: skipped as a title"));
                continue;
            }
            let (position, expected) = match (problem.position, problem.expected) {
                (Ok(position), Ok(expected)) => (position, expected),
                (Err(reason), _) | (_, Err(reason)) => {
                    output::note(&format!("error: {place}: {reason}"));
                    totals.bad_lines += 1;
                    continue;
                }
            };
            let (_, engine) = match last.take().filter(|(variant, _)| variant == position.variant()) {
                Some(known) => last.insert(known),
                None => {
                    let game = game.settled(position.variant())?;
                    last.insert((position.variant().to_owned(), self.engine(&*game)?))
                }
            };
            let analysis = self.solve(&mut **engine, &position, &format!("line {}: ", problem.line))?;
            if is_table {
                print_row(problem.line, &analysis)?;
            } else {
                self.print_data(&analysis, Some(Source { file_line: problem.line, expected }), &mut csv)?;
            }
            let own =
                analysis.score.is_proven().then(|| game.problem_score(&position, analysis.score.value())).flatten();
            if let Some(expected) = expected.filter(|&expected| contradicts(analysis.score, own, expected)) {
                let own = own.map(|own| format!(", which scores {own:+}")).unwrap_or_default();
                output::note(&format!("{place}: expected {expected:+}, but found {}{own}", analysis.score));
                totals.wrong += 1;
            } else if let Some(verdict) = problem.verdict.filter(|&verdict| is_other(analysis.score, verdict)) {
                let mover = position.mover();
                output::note(&format!("{place}: expected a {verdict} for {mover}, but found {}", analysis.score));
                totals.wrong += 1;
            }
            totals.add(&analysis);
        }
        // JSON and CSV keep standard output to one kind of row.
        if is_table {
            output::line(&totals.text())?
        } else {
            output::note(&totals.text())
        }
        Ok(totals.status())
    }

    /// Prints a position's JSON object, or its CSV rows, with the keys of `source` added.
    fn print_data(&self, analysis: &AnyAnalysis, source: Option<Source>, csv: &mut Csv) -> Result<()> {
        let (answer, moves) = (Sourced { answer: Solved::new(analysis), source }, Solved::moves(analysis));
        if self.format.format == Format::Json {
            output::json(&WithMoves { answer, moves: self.all.then_some(moves) })
        } else if self.all {
            let finished = moves.is_empty().then(|| Solved::no_move(analysis));
            csv.rows(moves.into_iter().chain(finished).map(|answer| Sourced { answer, source }))
        } else {
            csv.rows([answer])
        }
    }
}

/// Where in a file a problem stands, and the score that it gives.
#[derive(Clone, Copy, Serialize)]
struct Source {
    file_line: usize,
    expected: Option<i32>,
}

#[derive(Serialize)]
struct Sourced<T> {
    #[serde(flatten)]
    answer: T,
    #[serde(flatten)]
    source: Option<Source>,
}

/// Whether `score` proves that `expected` is wrong. `own` is the game's own way to write it, if that is no margin.
fn contradicts(score: Score, own: Option<i32>, expected: i32) -> bool {
    match (own.or(score.margin()), score.verdict()) {
        (Some(margin), _) => margin != expected,
        (None, Some(_)) => score.value().cmp(&Value::ZERO) != expected.cmp(&0),
        (None, None) => false,
    }
}

fn is_other(score: Score, expected: Verdict) -> bool {
    score.verdict().is_some_and(|found| found != expected)
}

/// Fixed widths, so that each row can be printed as soon as it is known.
fn row([line, result, best, nodes, time, play]: [&str; 6]) -> String {
    format!("{line:>5}  {result:<11}  {best:<5}  {nodes:>14}  {time:>9}  {play}").trim_end().to_owned()
}

fn print_row(line: usize, analysis: &AnyAnalysis) -> Result<()> {
    let result = if analysis.score.is_estimate() { "unknown".to_owned() } else { analysis.score.to_string() };
    let best = analysis.best().map_or("-", |mv| &mv.text);
    let (nodes, time) = (words::count(analysis.nodes), words::time(analysis.elapsed));
    let play = describe::moves(&analysis.line);
    output::line(&row([&line.to_string(), &result, best, &nodes, &time, &play]))?;
    scores::print_moves(analysis)
}

impl Totals {
    fn add(&mut self, analysis: &AnyAnalysis) {
        *if analysis.score.is_estimate() { &mut self.unknown } else { &mut self.solved } += 1;
        self.nodes += analysis.nodes;
        self.time += analysis.elapsed;
    }

    fn text(&self) -> String {
        let mishaps = [(self.unknown, "unknown"), (self.wrong, "not as expected"), (self.bad_lines, "unreadable")];
        let mishaps = mishaps.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!(", {count} {what}"));
        let (nodes, time) = (words::count(self.nodes), words::time(self.time));
        format!("Total: {} solved{}; {nodes} nodes in {time}", self.solved, mishaps.collect::<String>())
    }

    fn status(&self) -> Status {
        match (self.bad_lines, self.wrong) {
            (0, 0) => Status::Done,
            (0, _) => Status::Failed,
            _ => Status::BadInput,
        }
    }
}
