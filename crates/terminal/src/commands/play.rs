//! The `play` command: one [`State`] of a game, shown line by line or on the full screen.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use nply::record::decode_text;
use nply_session::describe;
use nply_session::door::AnyGame;
use nply_session::play::{Seating, Sitting, recorded_seats};

use super::command::{Command, Status};
use crate::arguments::{EngineArgs, StartArgs};
use crate::saves::Saves;
use crate::screen::{self, Theme};
use crate::state::State;
use crate::{files, host, line_mode, output, records};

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

    fn appendix(games: &[Arc<dyn AnyGame>]) -> Option<String> {
        Some(host::players_help(games))
    }

    fn follows_file(&self) -> bool {
        self.load.is_some()
    }

    fn run(self, game: &Arc<dyn AnyGame>) -> Result<Status> {
        let mut state = self.state(game)?;
        let played = if game.facts().is_drawn && !self.plain && screen::is_available() {
            let played = screen::play(&mut state, if self.ascii { Theme::Ascii } else { Theme::detect() });
            played.and(line_mode::leave_behind(&state))
        } else {
            line_mode::play(&mut state)
        };
        // However play ended, the game so far is not lost.
        let is_begun = state.history().plies() > 0;
        let printed = if is_begun { output::line(&describe::exports(state.history())) } else { Ok(()) };
        let closed = state.close();
        played.and(closed).and(printed).map(|()| Status::Done)
    }
}

impl Play {
    pub(crate) fn state(&self, game: &Arc<dyn AnyGame>) -> Result<State> {
        let loaded = self.load.as_deref().map(|path| records::load(&**game, path, self.game)).transpose()?;
        let game = &loaded.as_ref().map_or(Ok(Arc::clone(game)), |record| game.settled(record.history().variant()))?;
        let start = self.start.history(&**game)?;
        let read_book = |path: &PathBuf| game.read_book(&decode_text(&files::read(path)?)).context(files::name(path));
        let book = self.book.as_ref().map(read_book).transpose()?;
        let mut seating = Seating::new(host::roster(game), &self.engine.resources(&**game)?, book);
        let recorded = loaded.as_deref().map(recorded_seats).unwrap_or_default();
        seating.fill([self.first.as_deref(), self.second.as_deref()], recorded)?;
        let sitting = match loaded {
            Some(record) => Sitting::resume(record, seating),
            None => Sitting::new(&start, seating),
        };

        let mut saves = Saves::new(game.facts().name);
        if let Some(path) = &self.load {
            let is_given_up =
                self.overwrite && self.save.as_deref().is_some_and(|save| files::is_same_file(save, path));
            // Saving one game over a file of many would lose the others.
            if is_given_up || records::is_one_saved_game(&**game, path) {
                saves.adopt(path, Some(sitting.record().to_string()));
            }
        }
        if let Some(path) = &self.save {
            saves.after_every_move(path, self.overwrite)?;
        }
        Ok(State::new(sitting, saves))
    }
}
