//! The `play` command: one [`State`] of a game, shown line by line or on the full screen.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use nply_session::erased::{AnyGame, Resources};
use nply_session::matches::Openings;
use nply_session::play::{GameSession, Seating, recorded_seats};
use nply_session::time_control::TimeControl;
use nply_session::{controller, describe};

use super::command::{Command, Status};
use crate::archives::{Archives, FilterArgs};
use crate::arguments::{EngineArgs, StartArgs};
use crate::files::OutputFile;
use crate::saves::Saves;
use crate::screen::{self, Theme};
use crate::state::State;
use crate::{files, host, line_mode, output, records};

/// For telling the openings of one session apart.
const OPENINGS_MEMORY: usize = 64 << 10;

/// Play a game, against the computer or another person
#[derive(clap::Args)]
pub(crate) struct Play {
    /// Who starts the game: human, level:1 to level:10, perfect, random, search:depth=6, ... [default: human]
    #[arg(long, value_name = "PLAYER")]
    first: Option<String>,
    /// Who plays the other side [default: level:5, or human against a computer]
    #[arg(long, value_name = "PLAYER")]
    second: Option<String>,
    /// Give each side a clock: the seconds for the game, and those that a move gains, such as 60+1
    #[arg(long, value_name = "SECONDS+INCREMENT", allow_hyphen_values = true)]
    clock: Option<TimeControl>,
    /// Let search, mcts and perfect think on a person's time
    #[arg(long)]
    ponder: bool,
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
    /// Start each game from this many random moves that leave it about even
    #[arg(long, value_name = "N", conflicts_with = "load")]
    opening_plies: Option<u32>,
    /// Open the analysis board, to try moves for both sides
    #[arg(long)]
    analysis: bool,
    /// Show there what was played in these files of games
    #[arg(long, value_name = "FILE", num_args = 1..)]
    archive: Vec<PathBuf>,
    #[command(flatten)]
    filter: FilterArgs,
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
        "--second search --clock 60+1 --ponder",
        "--second human --save game.pgn",
        "--load game.pgn --save game.pgn",
        "--load game.pgn --analysis",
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
        if !game.info().is_drawn && !self.plain && screen::is_available() {
            output::note("No board is registered, so positions are text. `App::drawn` registers a game's `Drawing`.");
        }
        let theme = if self.ascii { Theme::Ascii } else { Theme::detect() };
        let played = if game.info().is_drawn && !self.plain && screen::is_available() {
            let played = screen::play(&mut state, theme);
            played.and(line_mode::leave_behind(&state, theme))
        } else {
            line_mode::play(&mut state, theme)
        };
        // However play ended, the game so far is not lost.
        let is_begun = state.history().plies() > 0;
        let printed = if is_begun { output::line(&describe::exports(state.history())) } else { Ok(()) };
        let printed = printed.and(line_mode::rescue_notes(&state));
        let closed = state.close();
        played.and(closed).and(printed).map(|()| Status::Done)
    }
}

impl Play {
    pub(crate) fn state(&self, game: &Arc<dyn AnyGame>) -> Result<State> {
        let is_given_up = |path: &Path| self.overwrite && self.save.iter().any(|save| files::is_same_file(save, path));
        let source = self.load.as_deref().map(|path| OutputFile::new(path, is_given_up(path)));
        let loaded = self.load.as_deref().map(|path| records::load(&**game, path, self.game)).transpose()?;
        let game = &loaded.as_ref().map_or(Ok(Arc::clone(game)), |record| game.settled(record.history().variant()))?;
        let start = self.start.history(&**game)?;
        let book = self.book.as_deref().map(|path| host::read_book(&**game, path)).transpose()?;
        let resources = self.engine.resources(&**game)?;
        let mut seating = Seating::new(host::roster(game), &resources, book);
        let recorded = loaded.as_deref().map(recorded_seats).unwrap_or_default();
        seating.fill([self.first.as_deref(), self.second.as_deref()], recorded)?;
        let mut session = match (loaded, self.opening_plies) {
            (Some(record), _) => GameSession::resume(record, seating),
            (None, None | Some(0)) => GameSession::new(&start, seating),
            (None, Some(plies)) => {
                let openings = Openings::new(
                    &**game,
                    start,
                    plies,
                    resources.seed_or_random(),
                    &Resources::within(OPENINGS_MEMORY),
                )?;
                GameSession::from_openings(openings, seating)?
            }
        };

        let mut saves = Saves::new(game.info().name);
        // Saving one game over a file of many would lose the others.
        let is_replaceable = |path: &Path| is_given_up(path) || records::count_saved_games(&**game, path) == Some(1);
        if let Some(file) = source.filter(|file| is_replaceable(file.path())) {
            saves.adopt(file, Some(session.record().to_string()));
        }
        if let Some(path) = &self.save {
            saves.after_every_move(path, self.overwrite)?;
        }
        if let Some(control) = self.clock {
            session.set_time_control(control);
        }
        if self.analysis {
            session.apply(controller::Command::Study)?;
        }
        Ok(State::new(session, saves, self.archives(&**game)?, self.ponder))
    }

    fn archives(&self, game: &dyn AnyGame) -> Result<Option<Archives>> {
        let is_filtered = self.filter.player.is_some() || self.filter.event.is_some();
        ensure!(!is_filtered || !self.archive.is_empty(), "--player and --event choose among the games of --archive");
        ensure!(self.archive.iter().all(|path| path != "-"), "--archive: standard input is for playing; name a file");
        (!self.archive.is_empty()).then(|| Archives::read(game, &self.archive, &self.filter)).transpose()
    }
}
