//! The `explore` command.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use nply::Side;
use nply_session::archive::{Continuation, Exploration, Listed, OpeningNames};
use nply_session::erased::{AnyGame, AnyHistory};
use nply_session::words::counted;
use serde::Serialize;

use super::command::{Command, Status};
use crate::archives::{Archives, FilterArgs};
use crate::arguments::StartArgs;
use crate::output::{self, Csv, Format, FormatArg};

/// Show what was played from a position, in any number of files of games
#[derive(clap::Args)]
pub(crate) struct Explore {
    /// The games; `-` is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    start: StartArgs,
    #[command(flatten)]
    filter: FilterArgs,
    /// List the games that have the position too, the latest first
    #[arg(long)]
    list: bool,
    /// List at most this many [default: 20 in a table, and otherwise all]
    #[arg(long, value_name = "N", requires = "list")]
    limit: Option<usize>,
    #[command(flatten)]
    format: FormatArg,
}

const TABLE_ROWS: usize = 20;

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    exploration: &'a Exploration,
    list: Option<Vec<Row<'a>>>,
}

#[derive(Serialize)]
struct Row<'a> {
    file: String,
    #[serde(flatten)]
    game: &'a Listed,
    /// For the first side.
    result: Option<String>,
}

impl Command for Explore {
    const NAME: &'static str = "explore";
    const EXAMPLES: &'static [&'static str] =
        &["games.pgn", "games.pgn saved.pgn --list", "games.pgn --player random --format json"];

    fn follows_file(&self) -> bool {
        true
    }

    fn run(self, game: &Arc<dyn AnyGame>) -> Result<Status> {
        // Where no file can change the variant, a slip in the moves is told before the long read.
        if game.start().variant().is_empty() {
            self.start.history(&**game)?;
        }
        let archives = Archives::read(&**game, &self.files, &self.filter)?;
        let game = archives.archive.games().first().map_or(Ok(Arc::clone(game)), |it| game.settled(&it.variant))?;
        let history = self.start.history(&*game)?;
        let exploration = archives.archive.explore(&history, &OpeningNames::of(&*game));
        let mut listing = if self.list { archives.archive.listing(&exploration) } else { Vec::new() };
        listing.truncate(self.limit.unwrap_or(if self.format.format == Format::Table {
            TABLE_ROWS
        } else {
            usize::MAX
        }));
        let rows = listing.iter().map(|&(game, _)| Row {
            file: archives.file_name(game),
            game,
            result: game.result.map(|result| result.verdict(Side::First).to_string()),
        });
        match self.format.format {
            Format::Json => {
                output::json(&Answer { exploration: &exploration, list: self.list.then(|| rows.collect()) })?
            }
            Format::Csv if self.list => Csv::new().rows(rows)?,
            Format::Csv if exploration.moves.is_empty() => Csv::header(Continuation::default())?,
            Format::Csv => Csv::new().rows(&exploration.moves)?,
            Format::Table => print(&history, &archives, &exploration, &listing)?,
        }
        Ok(Status::after(archives.unread))
    }
}

fn print(
    history: &AnyHistory,
    archives: &Archives,
    exploration: &Exploration,
    listing: &[(&Listed, usize)],
) -> Result<()> {
    output::line(&output::archive::moves(history, exploration))?;
    if listing.is_empty() {
        return Ok(());
    }
    let place = |_, game: &Listed| vec![archives.file_name(game), game.game.to_string()];
    output::line(&format!("\n{}\n", output::archive::games(history, listing, &["<file", "game"], &place)))?;
    if let more @ 1.. = exploration.games - listing.len() {
        output::line(&format!("{} not listed; --limit N lists more.", counted(more, "game")))?;
    }
    output::line("`play --load FILE --game N --analysis` opens one.")
}
