//! Several games in one program.

use std::process::ExitCode;
use std::sync::Arc;

use nply::Notation;
use nply_session::erased::AnyGame;

use crate::app::App;
use crate::program;

/// A program with several games. Its commands take the game's name as their first argument.
///
/// ```no_run
/// # use {nply_othello::Othello, nply_tictactoe::TicTacToe};
/// use nply_terminal::{App, Suite};
///
/// fn main() -> std::process::ExitCode {
///     Suite::new("games", "1.0.0").game(App::new(Othello::new())).game(App::new(TicTacToe::new())).run()
/// }
/// ```
#[must_use]
pub struct Suite {
    name: &'static str,
    version: &'static str,
    pub(crate) games: Vec<Arc<dyn AnyGame>>,
}

impl Suite {
    /// A program of this name and version, with no games yet.
    pub fn new(name: &'static str, version: &'static str) -> Suite {
        Suite { name, version, games: Vec::new() }
    }

    /// Adds a game.
    pub fn game<G: Notation>(mut self, app: App<G>) -> Suite {
        self.games.push(app.erase());
        self
    }

    /// Runs the command that the program's arguments give. Return the result from `main`.
    pub fn run(self) -> ExitCode {
        program::run_suite(self.name, self.version, &self.games)
    }
}
