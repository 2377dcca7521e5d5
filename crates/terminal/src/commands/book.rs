//! The `book` command.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail, ensure};
use nply::Notation;
use nply::book::{BookError, Builder, Entry};
use nply::record::decode_text;
use serde_json::json;

use super::{Command, Status};
use crate::options::{EngineArgs, StartArgs, limits, parse_time};
use crate::output::{self, Format, FormatArg};
use crate::{App, files, interrupt};

/// Work out an opening book, for `play --book`
///
/// The book holds all the best moves of every position in the first plies, reduced by symmetry. Each is marked as
/// proven, or as estimated if the search met its limit first.
#[derive(clap::Args)]
pub(crate) struct Book {
    /// How many plies of a game the book covers
    #[arg(long, value_name = "N")]
    depth: u32,
    /// Where to write the book
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// Search each position for about this many nodes [default: 1000000, unless --time is given]
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Search each position for at most this long, such as 500ms or 10s
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time: Option<Duration>,
    #[command(flatten)]
    start: StartArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    format: FormatArg,
}

impl Command for Book {
    const NAME: &'static str = "book";
    const EXAMPLES: &'static [&'static str] =
        &["--depth 3 --output opening.book", "--depth 2 --time 1s --output opening.book"];

    fn run<G: Notation>(self, app: &App<G>) -> Result<Status> {
        let history = self.start.history(app)?;
        files::ensure_writable(&self.output)?;
        ensure_replaceable::<G>(&self.output)?;
        let builder = Builder::new(self.depth).evaluator(self.engine.evaluator(app)?);
        let builder = builder.threads(self.engine.threads()).memory(self.engine.memory());
        let builder = builder.query(limits(None, self.nodes, self.time).stop(interrupt::watch()));
        let started = Instant::now();
        let spinner = output::spinner();
        let report = |finished: usize, total: usize| spinner.set_message(format!("{finished} of {total} positions"));
        let book = builder.build_with(history.position(), report).map_err(with_advice)?;
        drop(spinner);

        // Part of a book must not take the place of a whole one.
        let spares_file = interrupt::happened() && self.output.is_file();
        ensure!(
            spares_file || !book.entries().is_empty() || !files::has_content(&self.output),
            "the book would be empty, since the depth is 0 or the game is over; {} stays as it is",
            files::name(&self.output)
        );
        let path = if spares_file { self.output.with_added_extension("partial") } else { self.output };
        files::replace(&path, |file| write!(file, "{book}"))?;
        print_summary(book.entries(), &path, started.elapsed(), self.format.format)?;
        Ok(Status::Done)
    }
}

/// A book may take the place of one for the same game, even a damaged one, and of no other file.
fn ensure_replaceable<G: Notation>(path: &Path) -> Result<()> {
    if !files::has_content(path) {
        return Ok(());
    }
    match decode_text(&files::read(path)?).parse::<nply::book::Book<G>>() {
        Ok(_) | Err(BookError::Damaged(_)) => Ok(()),
        Err(error) => bail!("will not replace {}: {error}", files::name(path)),
    }
}

fn with_advice(error: BookError) -> anyhow::Error {
    match error {
        BookError::TooLarge { plies, .. } => anyhow!("{error}; use --depth {} or less, or more --memory", plies - 1),
        other => other.into(),
    }
}

fn print_summary<G: Notation>(entries: &[Entry<G>], path: &Path, elapsed: Duration, format: Format) -> Result<()> {
    let positions = entries.len() as u64;
    let proven = entries.iter().filter(|entry| entry.score.is_proven()).count() as u64;
    let summary = json!({
        "positions": positions,
        "proven": proven,
        "estimated": positions - proven,
        "complete": !interrupt::happened(),
        "output": path.to_string_lossy(),
        "seconds": elapsed.as_secs_f64(),
    });
    match format {
        Format::Json => output::json(&summary),
        Format::Csv => output::Csv::new().rows([summary]),
        Format::Table => output::line(&format!(
            "{} {} to {} in {}: {} proven, {} estimated",
            if interrupt::happened() { "Interrupted. Wrote only" } else { "Wrote" },
            output::counted(positions, "position"),
            files::name(path),
            output::time(elapsed),
            output::count(proven),
            output::count(positions - proven),
        )),
    }
}
