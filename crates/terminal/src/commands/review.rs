//! The `review` command.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use nply_session::erased::{AnyEngine, AnyGame, AnyHistory, AnyRecord};
use nply_session::limits::parse_time;
use nply_session::review::{Assessment, Effort, ReviewedGame, ReviewedMove, annotations, assess};
use nply_session::{describe, words};
use serde::Serialize;

use super::command::{Command, Status};
use crate::arguments::{EngineArgs, StartArgs};
use crate::files::OutputFile;
use crate::output::review::{headline, report};
use crate::output::{self, Csv, Format, FormatArg};
use crate::records::{self, Warnings};
use crate::{files, interrupt};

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
    /// Count the moves from this ply on, where the first is 1: 9 leaves out an opening of eight
    #[arg(long, value_name = "N")]
    from_ply: Option<usize>,
    /// Save the games with each move's loss and better line, for `play --load FILE --analysis`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Let --save replace a file that is not the one reviewed
    #[arg(long, requires = "save")]
    overwrite: bool,
    #[command(flatten)]
    start: StartArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    format: FormatArg,
}

impl Command for Review {
    const NAME: &'static str = "review";
    const EXAMPLES: &'static [&'static str] = &[
        "saved.pgn",
        "games.pgn --game 3 --time 500ms",
        "games.pgn --depth 0",
        "saved.pgn --depth 8 --format json",
        "saved.pgn --save study.pgn",
    ];

    fn follows_file(&self) -> bool {
        self.file.is_some()
    }

    fn run(self, game: &Arc<dyn AnyGame>) -> Result<Status> {
        let effort = match (self.depth, self.time) {
            (None, None) => Effort::default(),
            (depth, time) => Effort { depth, time },
        };
        let (game, format) = (&**game, self.format.format);
        let file = self.save.as_deref().map(|path| self.output_file(game, path)).transpose().context("--save")?;
        let (csv, saved) = (Csv::new(), String::new());
        let mut reviewer = Reviewer { game, arguments: &self, engine: None, effort, format, csv, printed: 0, saved };
        let mut unread = 0;
        match (&self.file, self.game) {
            (Some(path), None) => unread = reviewer.review_file(path)?,
            (Some(path), Some(number)) => reviewer.review(records::load(game, path, self.game)?, number, false)?,
            (None, _) if self.start.moves.is_none() && self.start.position.is_none() => {
                bail!("there is no game to review: name a FILE (`-` for standard input), or give --moves")
            }
            (None, _) => reviewer.review(game.record(&self.start.history(game)?, ["", ""]), 1, false)?,
        }
        if let Some(mut file) = file.filter(|_| !reviewer.saved.is_empty()) {
            let name = files::name(file.path());
            ensure!(unread == 0 || !self.reads(file.path()), "{name} was left as it is, since not all could be read");
            file.replace(&|out| out.write_all(reviewer.saved.as_bytes()))?;
            file.finish()?;
        }
        Ok(Status::after(unread))
    }
}

impl Review {
    fn reads(&self, path: &Path) -> bool {
        self.file.as_deref().is_some_and(|file| files::is_same_file(file, path))
    }

    /// `--save` may name the file that is read, if that loses no game and no format.
    fn output_file(&self, game: &dyn AnyGame, path: &Path) -> Result<OutputFile> {
        let is_whole = || records::count_saved_games(game, path).is_some_and(|games| games == 1 || self.game.is_none());
        records::output_file(path, self.overwrite, &|| self.reads(path) && is_whole())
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
    arguments: &'a Review,
    /// With the variant that it is for.
    engine: Option<(String, Box<dyn AnyEngine>)>,
    effort: Effort,
    format: Format,
    csv: Csv,
    /// How many games have been printed.
    printed: usize,
    /// The games for `--save`.
    saved: String,
}

impl Reviewer<'_> {
    fn only_replays(&self) -> bool {
        self.effort.depth == Some(0)
    }

    /// Reviews every game that can be read, and returns the number of the others.
    fn review_file(&mut self, path: &Path) -> Result<usize> {
        let unread = records::each_game(self.game, &[path.to_owned()], Warnings::All, &mut |record, place| {
            if !interrupt::happened() {
                return self.review(record, place.number, place.is_one_of_many);
            }
            // After Ctrl-C the other games are saved as they are.
            ensure!(self.arguments.save.is_some(), "interrupted");
            self.saved += &record.to_string();
            Ok(())
        });
        let unread = if interrupt::happened() && self.arguments.save.is_none() { unread.unwrap_or(0) } else { unread? };
        if let (all @ 2.., Format::Table) = (self.printed + unread, self.format) {
            let done = if self.only_replays() { "replayed" } else { "reviewed" };
            let (printed, all) = (words::count(self.printed as u64), words::counted(all, "game"));
            self.unless_saving(output::line(&format!("\n{printed} of {all} {done}")))?;
        }
        Ok(unread)
    }

    fn review(&mut self, mut record: Box<dyn AnyRecord>, number: usize, is_one_of_many: bool) -> Result<()> {
        let history = &record.history();
        let (variant, mut engine) = match self.engine.take().filter(|(variant, _)| variant == history.variant()) {
            Some(known) => known,
            None => {
                let game = self.game.settled(history.variant())?;
                (history.variant().to_owned(), game.engine(&self.arguments.engine.resources(&*game)?))
            }
        };
        let mut assessment = Assessment::unjudged(history);
        let given_plies = self.arguments.from_ply.map(|ply| ply.saturating_sub(1));
        assessment.given_plies = given_plies.unwrap_or_else(|| annotations::given_plies(&*record));
        if !self.only_replays() {
            let spinner = output::spinner();
            let mut progress =
                |done: usize, total: usize| spinner.set_message(format!("game {number}: {done} of {total} moves"));
            assessment = assess(&mut *engine, history, assessment, self.effort, &interrupt::watch(), &mut progress)?;
        }
        if self.arguments.save.is_some() {
            self.save(&mut *record, &assessment, number)?;
        }
        let record = &*record;
        self.engine = Some((variant, engine));
        let data = || ReviewedGame::new(number, record, history, &assessment);
        let printed = match self.format {
            Format::Json => output::json(&data()),
            Format::Csv => {
                let ReviewedGame { game, moves, final_margin, .. } = data();
                self.csv.rows(moves.iter().map(|mv| Row { game, mv, final_margin }))
            }
            Format::Table => output::line(&self.text(record, history, &assessment, is_one_of_many.then_some(number))),
        };
        self.printed += 1;
        self.unless_saving(printed)
    }

    /// A game that could not be read again must not take the place of one that could.
    fn save(&mut self, record: &mut dyn AnyRecord, assessment: &Assessment, number: usize) -> Result<()> {
        let (plain, reads_back) = (record.to_string(), |text: &str| self.game.count_saved_games(text).is_some());
        annotations::write(record, assessment);
        let mut text = record.to_string();
        if !reads_back(&text) {
            ensure!(reads_back(&plain), "--save: game {number} would be past the limits of a saved game");
            output::note(&format!(
                "warning: game {number} is saved without its review, which would take it past the limits"
            ));
            text = plain;
        }
        self.saved += &text;
        Ok(())
    }

    /// A reader that has seen enough, such as `head`, must not cost the file.
    fn unless_saving(&self, printed: Result<()>) -> Result<()> {
        match printed {
            Err(error) if output::is_closed_pipe(&error) && self.arguments.save.is_some() => Ok(()),
            other => other,
        }
    }

    fn text(
        &self,
        record: &dyn AnyRecord,
        history: &AnyHistory,
        assessment: &Assessment,
        number: Option<usize>,
    ) -> String {
        let label = number.map(|number| format!("Game {number}. ")).unwrap_or_default();
        let review =
            if self.only_replays() { headline(record, history) } else { report(record, history, assessment) + "\n" };
        let gap = if self.printed > 0 { "\n" } else { "" };
        format!("{gap}{label}{review}\n{}", describe::exports(history))
    }
}
