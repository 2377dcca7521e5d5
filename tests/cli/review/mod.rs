//! The `review` command, and the files that it reads.

mod files;
mod judging;
mod saving;

use assert_cmd::Command;
use serde_json::Value as Json;

use crate::support::nply;

/// `nply review` with a file on its standard input.
fn review(game: &str, file: impl Into<Vec<u8>>, options: &str) -> Command {
    let mut command = nply(&format!("review {game} - {options}"));
    command.write_stdin(file);
    command
}

/// The value of `key` for each move of a reviewed game.
fn column(game: &Json, key: &str) -> Json {
    game["moves"].as_array().expect("a game has moves").iter().map(|mv| mv[key].clone()).collect()
}
