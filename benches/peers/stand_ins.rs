//! This program again, standing in for others: games of its own, and games with one more player.

use std::process::{Command, ExitCode};
use std::time::Duration;

use anyhow::Result;
use nply::players::Search;
use nply::{Engine, Notation, Query};
use nply_checkers::Checkers;
use nply_terminal::App;

use crate::ultimate::Ultimate;

const GAME: &str = "NPLY_STAND_IN";

pub(crate) fn command(game: &str) -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.env(GAME, game);
    Ok(command)
}

/// Runs the program that [`command`] has asked for, if it has.
pub(crate) fn run() -> Result<Option<ExitCode>> {
    Ok(Some(match std::env::var(GAME).as_deref() {
        Ok("ultimate") => App::new(Ultimate::variant_start("plain")?).drawn().run(),
        Ok("checkers") => {
            let app = App::new(Checkers::new()).drawn().trainable().player("hand-written", "At 10 ms a move", |args| {
                let engine = Engine::new().evaluator(nply_checkers::hand_written()).seed(args.seed());
                Ok(Box::new(Search::new(engine, Query::new().time(Duration::from_millis(10)))))
            });
            app.run()
        }
        Ok(name) => return Ok(crate::chess::run(name)),
        Err(_) => return Ok(None),
    }))
}
