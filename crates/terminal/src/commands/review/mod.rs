//! The `review` command.

mod assess;
mod assessment;
mod graph;
mod report;
mod rows;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use nply::record::Record;
use nply::{Engine, Notation};

pub(crate) use assess::{Effort, assess};
pub(crate) use assessment::{Assessment, Judgement};
pub(crate) use report::report;

use super::{Command, Status};
use crate::options::{EngineArgs, StartArgs, parse_time};
use crate::output::{self, Csv, Format, FormatArg};
use crate::{App, describe, interrupt, records};

/// Go through a game: each move's loss, the better move and the turning point
#[derive(clap::Args)]
pub(crate) struct Review {
    /// The games to review; `-` is standard input
    #[arg(value_name = "FILE", conflicts_with_all = ["position", "moves"])]
    file: Option<PathBuf>,
    /// Review only this game of the file, counting from 1
    #[arg(long, value_name = "N", requires = "file")]
    game: Option<usize>,
    /// Look this many plies ahead at each move; 0 only replays and checks the games
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// Think this long about each move [default: 100ms]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time: Option<Duration>,
    #[command(flatten)]
    start: StartArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    format: FormatArg,
}

impl Command for Review {
    const NAME: &'static str = "review";
    const EXAMPLES: &'static [&'static str] =
        &["saved.pgn", "games.pgn --game 3 --time 500ms", "games.pgn --depth 0", "saved.pgn --depth 8 --format json"];

    fn run<G: Notation>(self, app: &App<G>) -> Result<Status> {
        let effort = match (self.depth, self.time) {
            (None, None) => Effort::default(),
            (depth, time) => Effort { depth, time },
        };
        let engine = self.engine.engine(app)?;
        let mut reviewer = Reviewer { app, engine, effort, format: self.format.format, csv: Csv::new(), printed: 0 };
        match (&self.file, self.game) {
            (Some(path), None) => return reviewer.review_file(path),
            (Some(path), Some(number)) => reviewer.review(&records::load(app, path, self.game)?, number, false)?,
            (None, _) if self.start.moves.is_none() && self.start.position.is_none() => {
                bail!("there is no game to review: name a FILE (`-` for standard input), or give --moves")
            }
            (None, _) => reviewer.review(&Record::new(self.start.history(app)?, ["", ""]), 1, false)?,
        }
        Ok(Status::Done)
    }
}

struct Reviewer<'a, G: Notation> {
    app: &'a App<G>,
    engine: Engine<G>,
    effort: Effort,
    format: Format,
    csv: Csv,
    /// How many games have been printed.
    printed: usize,
}

impl<G: Notation> Reviewer<'_, G> {
    fn only_replays(&self) -> bool {
        self.effort.depth == Some(0)
    }

    /// Reviews every game that can be read, and reports the others.
    fn review_file(&mut self, path: &Path) -> Result<Status> {
        records::with_games(self.app, path, |games| {
            let mut games = games.zip(1..).peekable();
            let mut unread = 0;
            while let Some((game, number)) = games.next().filter(|_| !interrupt::happened()) {
                match records::checked(game, path, number) {
                    Ok(record) => self.review(&record, number, number > 1 || games.peek().is_some())?,
                    Err(error) => {
                        output::note(&format!("error: {error}"));
                        unread += 1;
                    }
                }
            }
            match self.printed + unread {
                0 => return Err(records::no_games::<G>(path)),
                all @ 2.. if self.format == Format::Table => {
                    let done = if self.only_replays() { "replayed" } else { "reviewed" };
                    let (printed, all) = (output::count(self.printed as u64), output::counted(all, "game"));
                    output::line(&format!("\n{printed} of {all} {done}"))?;
                }
                _ => {}
            }
            Ok(if unread > 0 { Status::BadInput } else { Status::Done })
        })
    }

    fn review(&mut self, record: &Record<G>, number: usize, is_one_of_many: bool) -> Result<()> {
        let assessment = if self.only_replays() {
            Assessment::unjudged(&record.history)
        } else {
            let spinner = output::spinner();
            let mut progress =
                |done: usize, total: usize| spinner.set_message(format!("game {number}: {done} of {total} moves"));
            assess(&mut self.engine, &record.history, self.effort, &interrupt::watch(), &mut progress)?
        };
        match self.format {
            Format::Json => output::json(&rows::game_object(number, record, &assessment))?,
            Format::Csv => self.csv.rows(rows::move_rows(number, record, &assessment))?,
            Format::Table => output::line(&self.text(record, &assessment, is_one_of_many.then_some(number)))?,
        }
        self.printed += 1;
        Ok(())
    }

    fn text(&self, record: &Record<G>, assessment: &Assessment<G>, number: Option<usize>) -> String {
        let label = number.map(|number| format!("Game {number}. ")).unwrap_or_default();
        let review = if self.only_replays() { report::headline(record) } else { report(record, assessment) + "\n" };
        let gap = if self.printed > 0 { "\n" } else { "" };
        format!("{gap}{label}{review}\n{}", describe::exports(self.app, &record.history))
    }
}
