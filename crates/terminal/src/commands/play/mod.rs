//! The `play` command: one [`State`] of a game, shown line by line or on the full screen.

mod adviser;
mod line;
mod request;
mod saves;
mod screen;
mod seating;
mod state;
mod words;

use std::path::PathBuf;

use anyhow::Result;
use nply::Notation;
use nply::record::Record;

use self::saves::Saves;
use self::screen::Theme;
pub(crate) use self::screen::menu;
use self::seating::Seating;
use self::state::State;
use super::{Command, Status};
use crate::app::Listing;
use crate::options::{EngineArgs, StartArgs};
use crate::{App, describe, output, records, seats};

/// Play a game, against the computer or another person
#[derive(clap::Args)]
pub(crate) struct Play {
    /// Who starts the game: human, level:1 to level:10, perfect, random, search:depth=6, ... [default: human]
    #[arg(long, value_name = "PLAYER")]
    first: Option<String>,
    /// Who plays the other side [default: level:5, or human against a computer]
    #[arg(long, value_name = "PLAYER")]
    second: Option<String>,
    /// Play line by line, as in a pipe, instead of on the full screen
    #[arg(long)]
    plain: bool,
    /// Draw the full screen with ASCII characters only
    #[arg(long)]
    ascii: bool,
    /// Go on from a saved game
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "moves"])]
    load: Option<PathBuf>,
    /// Which game of that file, counting from 1
    #[arg(long, value_name = "N", requires = "load")]
    game: Option<usize>,
    /// Save the game to this file after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Let --save replace a file that was not loaded
    #[arg(long, requires = "save")]
    overwrite: bool,
    /// The computer plays its openings from this file, made by `book`
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    #[command(flatten)]
    start: StartArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

impl Command for Play {
    const NAME: &'static str = "play";
    const EXAMPLES: &'static [&'static str] = &[
        "",
        "--first level:8 --second human",
        "--second human --save game.pgn",
        "--load game.pgn --save game.pgn",
        "--plain --first random --second search:depth=4",
    ];

    fn appendix(games: &[Listing]) -> Option<String> {
        Some(seats::help(games))
    }

    fn run<G: Notation>(self, app: &App<G>) -> Result<Status> {
        let mut state = self.state(app)?;
        let played = match app.drawer.as_ref().filter(|_| !self.plain && screen::is_available()) {
            Some(drawer) => {
                let theme = if self.ascii { Theme::Ascii } else { Theme::detect() };
                let played = screen::play(&mut state, drawer, theme);
                played.and(line::leave_behind(&state))
            }
            None => line::play(&mut state),
        };
        // However play ended, the game so far is not lost.
        let is_begun = !state.history().moves().is_empty();
        let printed = if is_begun { output::line(&describe::exports(app, state.history())) } else { Ok(()) };
        let closed = state.close();
        played.and(closed).and(printed).map(|()| Status::Done)
    }
}

impl Play {
    fn state<'a, G: Notation>(&self, app: &'a App<G>) -> Result<State<'a, G>> {
        let mut saves = Saves::new(G::NAME);
        let record = match &self.load {
            Some(path) => {
                let record = records::load(app, path, self.game)?;
                // Saving one game over a file of many would lose the others.
                if records::is_one_saved_game(app, path) {
                    saves.adopt(path);
                }
                record
            }
            None => Record::new(self.start.history(app)?, [String::new(), String::new()]),
        };
        if let Some(path) = &self.save {
            saves.after_every_move(path, self.overwrite)?;
        }
        let mut seating = Seating::new(app, &self.engine, self.book.as_deref())?;
        seating.fill([self.first.as_deref(), self.second.as_deref()], &record.players)?;
        Ok(State::new(app, record.history, seating, saves))
    }
}
