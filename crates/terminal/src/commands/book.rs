//! The `book` command.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail, ensure};
use nply::book::BookError;
use nply::record::decode_text;
use nply_session::door::{AnyGame, BookFile};
use nply_session::limits::{limits, parse_time};
use nply_session::words;
use serde::Serialize;

use super::command::{Command, Status};
use crate::arguments::{EngineArgs, StartArgs};
use crate::output::{self, FormatArg};
use crate::{files, interrupt};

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

    fn run(self, game: &Arc<dyn AnyGame>) -> Result<Status> {
        let history = self.start.history(&**game)?;
        files::ensure_writable(&self.output)?;
        ensure_replaceable(&**game, &self.output)?;
        let resources = self.engine.resources(&**game)?;
        let query = limits(None, self.nodes, self.time).stop(interrupt::watch());
        let started = Instant::now();
        let spinner = output::spinner();
        let report = |finished: usize, total: usize| spinner.set_message(format!("{finished} of {total} positions"));
        let book = game.build_book(&history, self.depth, query, &resources, &report).map_err(with_advice)?;
        drop(spinner);

        // Part of a book must not take the place of a whole one.
        let spares_file = interrupt::happened() && self.output.is_file();
        ensure!(
            spares_file || book.positions > 0 || !files::has_content(&self.output),
            "the book would be empty, since the depth is 0 or the game is over; {} stays as it is",
            files::name(&self.output)
        );
        let path = if spares_file { self.output.with_added_extension("partial") } else { self.output };
        files::replace(&path, |file| file.write_all(book.text.as_bytes()))?;
        print_summary(&book, &path, started.elapsed(), self.format)?;
        Ok(Status::Done)
    }
}

/// A book may take the place of one for the same game, even a damaged one, and of no other file.
fn ensure_replaceable(game: &dyn AnyGame, path: &Path) -> Result<()> {
    if !files::has_content(path) {
        return Ok(());
    }
    match game.read_book(&decode_text(&files::read(path)?)) {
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

#[derive(Serialize)]
struct Summary {
    positions: u64,
    proven: u64,
    estimated: u64,
    complete: bool,
    output: String,
    seconds: f64,
}

fn print_summary(book: &BookFile, path: &Path, elapsed: Duration, format: FormatArg) -> Result<()> {
    let &BookFile { positions, proven, .. } = book;
    let (estimated, complete, output) = (positions - proven, !interrupt::happened(), path.to_string_lossy().into());
    format.print(&Summary { positions, proven, estimated, complete, output, seconds: elapsed.as_secs_f64() }, || {
        format!(
            "{} {} to {} in {}: {} proven, {} estimated",
            if complete { "Wrote" } else { "Interrupted. Wrote only" },
            words::counted(positions, "position"),
            files::name(path),
            words::time(elapsed),
            words::count(proven),
            words::count(estimated),
        )
    })
}
