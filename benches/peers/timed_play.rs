//! The timed search against others with as much time: a short hand-written chess search, and any engine by GTP.

use std::process::Command;

use anyhow::Result;

use crate::chess::HOOKS;
use crate::programs::{example, played};
use crate::stand_ins;

fn play(mut program: Command, game: &str, opponent: &str, millis: u32, games: u32) -> Result<String> {
    let arguments = format!("match {game} --games {games} --threads 1 --seed 1 --format json search:time={millis}ms");
    Ok(played(program.args(arguments.split_whitespace()).arg(opponent))?.to_string())
}

pub(crate) fn chess(millis: u32, games: u32) -> Result<()> {
    for hooks in HOOKS {
        let result = play(stand_ins::command(hooks)?, "", &format!("plain:{millis}"), millis, games)?;
        println!("{hooks}: {result}");
    }
    Ok(())
}

pub(crate) fn against(game: &str, engine: &str, millis: u32, games: u32) -> Result<()> {
    let (program, name) =
        if game == "kalah" { (example(game)?, "") } else { (Command::new(env!("CARGO_BIN_EXE_nply")), game) };
    println!("{game}: {}", play(program, name, &format!("gtp:{engine}"), millis, games)?);
    Ok(())
}
