//! The `review` command.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use nply_session::door::{AnyEngine, AnyGame, AnyHistory, AnyRecord};
use nply_session::limits::parse_time;
use nply_session::review::{Assessment, Effort, ReviewedGame, ReviewedMove, assess};
use nply_session::{describe, words};
use serde::Serialize;

use super::command::{Command, Status};
use crate::arguments::{EngineArgs, StartArgs};
use crate::output::review::{headline, report};
use crate::output::{self, Csv, Format, FormatArg};
use crate::{interrupt, records};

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

    fn follows_file(&self) -> bool {
        self.file.is_some()
    }

    fn run(self, game: &Arc<dyn AnyGame>) -> Result<Status> {
        let effort = match (self.depth, self.time) {
            (None, None) => Effort::default(),
            (depth, time) => Effort { depth, time },
        };
        let (game, format) = (&**game, self.format.format);
        let mut reviewer =
            Reviewer { game, arguments: &self.engine, engine: None, effort, format, csv: Csv::new(), printed: 0 };
        match (&self.file, self.game) {
            (Some(path), None) => return reviewer.review_file(path),
            (Some(path), Some(number)) => reviewer.review(&*records::load(game, path, self.game)?, number, false)?,
            (None, _) if self.start.moves.is_none() && self.start.position.is_none() => {
                bail!("there is no game to review: name a FILE (`-` for standard input), or give --moves")
            }
            (None, _) => reviewer.review(&*game.record(&self.start.history(game)?, ["", ""]), 1, false)?,
        }
        Ok(Status::Done)
    }
}

/// A CSV row: a move, with its game's number and margin.
#[derive(Serialize)]
struct Row<'a> {
    game: usize,
    #[serde(flatten)]
    mv: &'a ReviewedMove,
    final_margin: Option<i32>,
}

struct Reviewer<'a> {
    game: &'a dyn AnyGame,
    arguments: &'a EngineArgs,
    /// With the variant that it is for.
    engine: Option<(String, Box<dyn AnyEngine>)>,
    effort: Effort,
    format: Format,
    csv: Csv,
    /// How many games have been printed.
    printed: usize,
}

impl Reviewer<'_> {
    fn only_replays(&self) -> bool {
        self.effort.depth == Some(0)
    }

    /// Reviews every game that can be read, and reports the others.
    fn review_file(&mut self, path: &Path) -> Result<Status> {
        records::with_games(self.game, path, |games| {
            let mut games = games.zip(1..).peekable();
            let mut unread = 0;
            while let Some((game, number)) = games.next().filter(|_| !interrupt::happened()) {
                match records::checked(game, path, number) {
                    Ok(record) => self.review(&*record, number, number > 1 || games.peek().is_some())?,
                    Err(error) => {
                        output::note(&format!("error: {error}"));
                        unread += 1;
                    }
                }
            }
            match self.printed + unread {
                0 => return Err(records::no_games(self.game, path)),
                all @ 2.. if self.format == Format::Table => {
                    let done = if self.only_replays() { "replayed" } else { "reviewed" };
                    let (printed, all) = (words::count(self.printed as u64), words::counted(all, "game"));
                    output::line(&format!("\n{printed} of {all} {done}"))?;
                }
                _ => {}
            }
            Ok(if unread > 0 { Status::BadInput } else { Status::Done })
        })
    }

    fn review(&mut self, record: &dyn AnyRecord, number: usize, is_one_of_many: bool) -> Result<()> {
        let (players, history) = (record.players(), &record.history());
        let (variant, mut engine) = match self.engine.take().filter(|(variant, _)| variant == history.variant()) {
            Some(known) => known,
            None => {
                let game = self.game.settled(history.variant())?;
                (history.variant().to_owned(), game.engine(&self.arguments.resources(&*game)?))
            }
        };
        let assessment = if self.only_replays() {
            Assessment::unjudged(history)
        } else {
            let spinner = output::spinner();
            let mut progress =
                |done: usize, total: usize| spinner.set_message(format!("game {number}: {done} of {total} moves"));
            assess(&mut *engine, history, self.effort, &interrupt::watch(), &mut progress)?
        };
        self.engine = Some((variant, engine));
        let data = || ReviewedGame::new(number, players, history, &assessment);
        match self.format {
            Format::Json => output::json(&data())?,
            Format::Csv => {
                let ReviewedGame { game, moves, final_margin, .. } = data();
                self.csv.rows(moves.iter().map(|mv| Row { game, mv, final_margin }))?;
            }
            Format::Table => output::line(&self.text(players, history, &assessment, is_one_of_many.then_some(number)))?,
        }
        self.printed += 1;
        Ok(())
    }

    fn text(
        &self,
        players: &[String; 2],
        history: &AnyHistory,
        assessment: &Assessment,
        number: Option<usize>,
    ) -> String {
        let label = number.map(|number| format!("Game {number}. ")).unwrap_or_default();
        let review =
            if self.only_replays() { headline(players, history) } else { report(players, history, assessment) + "\n" };
        let gap = if self.printed > 0 { "\n" } else { "" };
        format!("{gap}{label}{review}\n{}", describe::exports(history))
    }
}
