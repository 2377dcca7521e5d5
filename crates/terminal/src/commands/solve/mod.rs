//! The `solve` command.

mod problems;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use nply::{Analysis, Engine, Notation, Score, Value};
use serde_json::{Value as Json, json};

use super::{Command, Status};
use crate::options::{EngineArgs, StartArgs, limits, parse_time};
use crate::output::{self, Csv, Format, FormatArg};
use crate::{App, describe, files, interrupt, scores};

/// Where positions repeat, a draw cannot be proven, so a solve needs some end.
const TIME_IF_POSITIONS_REPEAT: Duration = Duration::from_secs(30);

/// Prove who wins with best play, and by how much or how soon
#[derive(clap::Args)]
pub(crate) struct Solve {
    /// Solve each line of this file: a position or a list of moves. `-` is standard input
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

    fn run<G: Notation>(self, app: &App<G>) -> Result<Status> {
        let mut engine = self.engine.engine(app)?;
        if let Some(path) = &self.file {
            return self.solve_file(app, &mut engine, path);
        }
        let history = self.start.history(app)?;
        let analysis = self.solve(&mut engine, history.position(), "")?;
        match self.format.format {
            Format::Table => scores::print(history.position(), &analysis, "an estimate: the result is unknown")?,
            _ => self.print_data(&analysis, json!({}), &mut Csv::new())?,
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
    fn solve<G: Notation>(&self, engine: &mut Engine<G>, position: &G, label: &str) -> Result<Analysis<G>> {
        let query = limits(None, None, self.time.or(G::REPEATS.then_some(TIME_IF_POSITIONS_REPEAT)));
        let query = query.all_moves(self.all).outcome_only(self.outcome_only).stop(interrupt::watch());
        let spinner = output::spinner();
        let report = |analysis: &Analysis<G>| spinner.set_message(format!("{label}{}", scores::progress(analysis)));
        Ok(engine.solve_with(position, &query, report)?)
    }

    fn solve_file<G: Notation>(&self, app: &App<G>, engine: &mut Engine<G>, path: &Path) -> Result<Status> {
        let problems = problems::read(app, path)?;
        let (mut totals, mut csv) = (Totals::default(), Csv::new());
        let is_table = self.format.format == Format::Table;
        if is_table {
            output::line(&row(["line", "result", "best", "nodes", "time", "line of play"]))?;
        }
        for problem in problems.into_iter().take_while(|_| !interrupt::happened()) {
            let place = format!("{}, line {}", files::name(path), problem.line);
            let posed = match problem.content {
                Ok(posed) => posed,
                Err(reason) => {
                    output::note(&format!("error: {place}: {reason}"));
                    totals.bad_lines += 1;
                    continue;
                }
            };
            let analysis = self.solve(engine, &posed.position, &format!("line {}: ", problem.line))?;
            if is_table {
                print_row(problem.line, &analysis)?;
            } else {
                self.print_data(&analysis, json!({ "file_line": problem.line, "expected": posed.expected }), &mut csv)?;
            }
            if let Some(expected) = posed.expected.filter(|&expected| contradicts(analysis.score, expected)) {
                output::note(&format!("{place}: expected {expected:+}, but found {}", analysis.score));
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
    fn print_data<G: Notation>(&self, analysis: &Analysis<G>, source: Json, csv: &mut Csv) -> Result<()> {
        let proof = |score: Score| scores::proof(score, Some("unknown"));
        let object = output::joined([proof(analysis.score), scores::effort(analysis), source.clone()]);
        let move_object = |text: Option<String>, score| output::joined([json!({ "move": text }), proof(score)]);
        let moves = analysis.moves.iter().map(|scored| move_object(Some(G::move_text(scored.mv)), scored.score));
        if self.format.format == Format::Json {
            output::json(&output::joined([object, json!({ "moves": self.all.then(|| moves.collect::<Json>()) })]))
        } else if self.all {
            let finished = analysis.moves.is_empty().then(|| move_object(None, analysis.score));
            csv.rows(moves.chain(finished).map(|row| output::joined([row, source.clone()])))
        } else {
            csv.rows([object])
        }
    }
}

/// Whether `score` proves that the margin is not `expected`.
fn contradicts(score: Score, expected: i32) -> bool {
    match (score.margin(), score.verdict()) {
        (Some(margin), _) => margin != expected,
        (None, Some(_)) => score.value().cmp(&Value::ZERO) != expected.cmp(&0),
        (None, None) => false,
    }
}

/// Fixed widths, so that each row can be printed as soon as it is known.
fn row([line, result, best, nodes, time, play]: [&str; 6]) -> String {
    format!("{line:>5}  {result:<11}  {best:<5}  {nodes:>14}  {time:>9}  {play}").trim_end().to_owned()
}

fn print_row<G: Notation>(line: usize, analysis: &Analysis<G>) -> Result<()> {
    let result = analysis.score.verdict().map_or("unknown".to_owned(), |_| analysis.score.to_string());
    let best = analysis.best().map_or("-".to_owned(), G::move_text);
    let (nodes, time) = (output::count(analysis.nodes), output::time(analysis.elapsed));
    let play = describe::moves::<G>(&analysis.line);
    output::line(&row([&line.to_string(), &result, &best, &nodes, &time, &play]))?;
    scores::print_moves(analysis)
}

impl Totals {
    fn add<G: Notation>(&mut self, analysis: &Analysis<G>) {
        *if analysis.score.verdict().is_some() { &mut self.solved } else { &mut self.unknown } += 1;
        self.nodes += analysis.nodes;
        self.time += analysis.elapsed;
    }

    fn text(&self) -> String {
        let mishaps = [(self.unknown, "unknown"), (self.wrong, "not as expected"), (self.bad_lines, "unreadable")];
        let mishaps = mishaps.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!(", {count} {what}"));
        let (nodes, time) = (output::count(self.nodes), output::time(self.time));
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
