//! The `book` command.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use nply::book::BookError;
use nply::record::decode_text;
use nply_session::erased::{AnyBook, AnyGame, BookFile, BookLoss, BookPlan};
use nply_session::limits::{limits, parse_time};
use nply_session::words;
use serde::Serialize;

use super::command::{Command, Status};
use crate::arguments::{EngineArgs, StartArgs};
use crate::files::{self, OutputFile, OverwriteArg};
use crate::interrupt;
use crate::output::{self, FormatArg};

/// Work out an opening book, for `--book`
///
/// The book holds all the best moves of every position in the first plies, reduced by symmetry. Each is marked as
/// proven, or as estimated if the search met its limit first.
#[derive(clap::Args)]
pub(crate) struct Book {
    /// How many plies of a game the book covers
    #[arg(long, value_name = "N")]
    depth: u32,
    /// Prove every position, and go on from the proofs that the file has. Where a position takes more than --nodes
    /// or --time, the book goes deeper
    #[arg(long)]
    solve: bool,
    /// Where to write the book
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    overwrite: OverwriteArg,
    /// Search each position for about this many nodes [default: 1000000, unless --time or --solve is given]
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
        let is_empty = self.depth == 0 || history.legal_moves().is_empty();
        ensure!(
            !is_empty || !files::has_content(&self.output),
            "the book would be empty, since the depth is 0 or the game is over; {} stays as it is",
            files::name(&self.output)
        );
        let mut file = OutputFile::checked(&self.output, self.overwrite.overwrite, &|| {
            let old = read(&**game, &self.output)?;
            ensure!(
                self.solve || old.lies_within(&history, self.depth),
                "it is a book from another start, or a deeper one"
            );
            Ok(())
        })?;
        let goes_on = self.solve && !self.overwrite.overwrite && files::has_content(&self.output);
        let resources = self.engine.with_book(&**game, goes_on.then_some(&self.output))?;
        let query = limits(None, self.nodes, self.time).stop(interrupt::watch());
        let started = Instant::now();
        let spinner = output::spinner();
        let report = |finished: usize, total: usize| spinner.set_message(format!("{finished} of {total} positions"));
        let plan = BookPlan { plies: self.depth, solves: self.solve, query };
        let book = game.build_book(&history, plan, &resources, &report).map_err(with_advice)?;
        drop(spinner);

        // Part of a book must not take the place of a whole one.
        if interrupt::happened() && !goes_on && files::has_content(&self.output) {
            file = OutputFile::new(&self.output.with_added_extension("partial"), self.overwrite.overwrite);
        }
        if !self.overwrite.overwrite && files::has_content(file.path()) && !file.has_changed() {
            keep_what_is_lost(&mut file, &**game, &book)?;
        }
        file.replace(&|out| out.write_all(book.text.as_bytes()))?;
        let printed = print_summary(&book, file.path(), started.elapsed(), self.format);
        file.finish().and(printed).map(|()| Status::Done)
    }
}

fn read(game: &dyn AnyGame, path: &Path) -> Result<Box<dyn AnyBook>> {
    Ok(game.read_book(&decode_text(&files::read(path)?))?)
}

/// Has `file` keep both books, unless the `new` one holds all that the old one does. Only the searches can show that.
fn keep_what_is_lost(file: &mut OutputFile, game: &dyn AnyGame, new: &BookFile) -> Result<()> {
    let new = game.read_book(&new.text)?;
    match read(game, file.path()).map(|old| old.loss_to(&*new)) {
        Ok(BookLoss::Nothing) => {}
        Ok(BookLoss::Estimates) => file.rename_old(),
        Ok(BookLoss::PositionsOrProofs) => file.rename_new("holds positions or proofs that the new book lacks"),
        Err(_) => file.rename_new("is not a book for this game"),
    }
    Ok(())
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
