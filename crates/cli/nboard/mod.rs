//! The NBoard protocol, version 2, which only Othello has.

mod clock;
mod controller;
mod server;

use nply::{Error, Player};
use nply_othello::{Move, Othello};
use nply_terminal::{App, Controller};

pub(crate) use controller::NBoard;

/// No game has more moves to look ahead.
const MAX_DEPTH: u32 = 60;

pub(crate) fn add_to(app: App<Othello>) -> App<Othello> {
    let app = app.protocol("nboard", server::serve);
    app.player("nboard:DEPTH:COMMAND", "An outside engine that speaks NBoard", |args| seat(args.options()))
}

/// The player `nboard:DEPTH:COMMAND`, given what follows the first colon.
fn seat(options: &str) -> Result<Box<dyn Player<Othello>>, Error> {
    let (depth, command) = options.split_once(':').unwrap_or_default();
    match depth.parse() {
        Ok(depth @ 1..=MAX_DEPTH) => NBoard::new(depth).seat(command),
        _ => Err(Error::Player(format!("write nboard:DEPTH:COMMAND, with a depth from 1 to {MAX_DEPTH}"))),
    }
}

fn move_text(mv: Move) -> String {
    if mv == Move::Pass { "PA".to_owned() } else { mv.to_string().to_uppercase() }
}

/// The move in `F5`, `F5/1.5/0.2` or `f5 1.5 0.2`.
fn move_part(text: &str) -> &str {
    text.trim_start().split(|c: char| c == '/' || c.is_whitespace()).next().unwrap_or_default()
}

/// The first word of a line, and the rest.
fn split_word(line: &str) -> (&str, &str) {
    let line = line.trim();
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}
