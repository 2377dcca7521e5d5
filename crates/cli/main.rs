//! The `nply` program: the list of games, and what only one game has.

mod records;

use std::process::ExitCode;

use nply_checkers::Checkers;
use nply_connect_four::{ConnectFour, pons_score};
use nply_gobblers::{Gobblers, Scripted};
use nply_othello::Othello;
use nply_terminal::{App, Suite};
use nply_tictactoe::TicTacToe;
use nply_ur::Ur;

fn main() -> ExitCode {
    suite().run()
}

/// The Python package has the same games.
pub(crate) fn suite() -> Suite {
    let suite = Suite::new("nply", env!("CARGO_PKG_VERSION"));
    suite.game(othello()).game(tictactoe()).game(gobblers()).game(connect_four()).game(checkers()).game(ur())
}

fn othello() -> App<Othello> {
    let app = App::new(Othello::new()).about("Othello: outflank discs to flip them; the most discs win");
    records::add_to(app.aliases(&["reversi"]).drawn().trainable())
}

fn tictactoe() -> App<TicTacToe> {
    App::new(TicTacToe::new()).about("Tic-tac-toe: three in a row").aliases(&["tic-tac-toe"]).drawn()
}

fn gobblers() -> App<Gobblers> {
    App::new(Gobblers::new()).about("Gobblet Gobblers: three in a row, with pieces that cover and move").drawn().player(
        "rules",
        "Follows a few rules of thumb",
        |args| Ok(Box::new(Scripted::new().seed(args.seed()))),
    )
}

fn connect_four() -> App<ConnectFour> {
    let app = App::new(ConnectFour::new()).about("Connect Four: drop discs to make four in a row");
    app.aliases(&["connect4", "connect-four"]).drawn().trainable().problem_score(pons_score)
}

fn checkers() -> App<Checkers> {
    App::new(Checkers::new())
        .about("Checkers: English draughts; captures are forced, and who cannot move loses")
        .aliases(&["draughts"])
        .drawn()
        .trainable()
}

fn ur() -> App<Ur> {
    App::new(Ur::new()).about("The Royal Game of Ur: race your pieces home, by the dice").drawn().trainable()
}
