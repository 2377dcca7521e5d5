//! The `nply` program: the list of games, and what only one game has.

mod gobblers;
mod nboard;
mod records;

use std::process::ExitCode;

use nply_othello::Othello;
use nply_terminal::{App, Suite};
use nply_tictactoe::TicTacToe;

fn main() -> ExitCode {
    let othello =
        App::new(Othello::new()).about("Othello: outflank discs to flip them; the most discs win").drawn().trainable();
    let tictactoe = App::new(TicTacToe::new()).about("Tic-tac-toe: three in a row").drawn();
    let suite =
        Suite::new("nply", env!("CARGO_PKG_VERSION")).game(nboard::add_to(records::add_to(othello))).game(tictactoe);
    gobblers::add_to(suite).run()
}
