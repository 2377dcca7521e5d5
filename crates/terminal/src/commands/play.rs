//! The `play` command: one [`State`] of a game, shown line by line or on the full screen.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use nply::record::decode_text;
use nply_session::describe;
use nply_session::door::AnyGame;
use nply_session::play::{Seating, Sitting};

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
        let mut saves = Saves::new(game.facts().name);
        let record = match &self.load {
            Some(path) => {
                let record = records::load(&**game, path, self.game)?;
                // Saving one game over a file of many would lose the others.
                if records::is_one_saved_game(&**game, path) {
                    saves.adopt(path);
                }
                record
            }
            None => game.record(&self.start.history(&**game)?, ["", ""]),
        };
        if let Some(path) = &self.save {
            saves.after_every_move(path, self.overwrite)?;
        }
        let read_book = |path: &PathBuf| game.read_book(&decode_text(&files::read(path)?)).context(files::name(path));
        let book = self.book.as_ref().map(read_book).transpose()?;
        let mut seating = Seating::new(host::roster(game), &self.engine.resources(&**game)?, book);
        seating
            .fill([self.first.as_deref(), self.second.as_deref()], record.players().each_ref().map(String::as_str))?;
        Ok(State::new(Sitting::new(record, seating), saves))
    }
}
