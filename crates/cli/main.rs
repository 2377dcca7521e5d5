//! The `nply` program: the list of games, and what only one game has.

mod records;

use std::process::ExitCode;

use nply_gobblers::{Gobblers, Scripted};
use nply_othello::{Othello, formats};
use nply_terminal::{App, Suite};
use nply_tictactoe::TicTacToe;

fn main() -> ExitCode {
    Suite::new("nply", env!("CARGO_PKG_VERSION")).game(othello()).game(tictactoe()).game(gobblers()).run()
}

fn othello() -> App<Othello> {
    let app = App::new(Othello::new()).about("Othello: outflank discs to flip them; the most discs win");
    records::add_to(app.drawn().trainable().nboard(formats::parse_ggf, formats::ggf_text))
}

fn tictactoe() -> App<TicTacToe> {
    App::new(TicTacToe::new()).about("Tic-tac-toe: three in a row").drawn()
}

fn gobblers() -> App<Gobblers> {
    App::new(Gobblers::new()).about("Gobblet Gobblers: three in a row, with pieces that cover and move").drawn().player(
        "rules",
        "Follows a few rules of thumb",
        |args| Ok(Box::new(Scripted::new().seed(args.seed()))),
    )
}
