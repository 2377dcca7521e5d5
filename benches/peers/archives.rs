//! `explore` beside `review --depth 0`, how it grows, and what a later look-up costs.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::compare;
use crate::programs::{nply, timed, timed_json};

const LOOK_UPS: usize = 400;

pub(crate) fn run(files: &[PathBuf]) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let texts: Vec<Vec<u8>> = files.iter().map(fs::read).collect::<Result<_, _>>()?;
    fs::write(folder.path().join("games"), texts.join(&b"\n\n"[..]))?;
    let printed = |arguments: &str, input: &str| {
        timed(Command::new(env!("CARGO_BIN_EXE_nply")).args(arguments.split(' ')).current_dir(&folder), input)
    };
    let explore = |copies: usize| {
        let (found, seconds) =
            timed_json(nply(&format!("explore othello{}", " games".repeat(copies))).current_dir(&folder), "")?;
        anyhow::Ok((found[0]["games"].as_u64().unwrap_or(0), seconds))
    };
    let ((replayed, replaying), (games, once)) = (printed("review othello games --depth 0", "")?, explore(1)?);
    ensure!(replayed.matches("\nPosition: ").count() as u64 == games, "explore found {games} games");
    compare(&format!("{games} games"), ("explore", once), ("review --depth 0", replaying));
    let (more, seconds) = explore(4)?;
    ensure!(more == 4 * games, "explore found {more} games");
    println!("{more} games: {seconds:.3} s, {:.2} times as long", seconds / once);

    // The first move is the slowest to look up, since every game has it.
    let board = "play othello --analysis --archive games";
    let (idle, busy) =
        (printed(board, "")?.1, printed(board, &format!("f5\n{}", "back\nnext\n".repeat(LOOK_UPS / 2)))?.1);
    println!("a step on the analysis board, with its look-up: {:.1} ms", (busy - idle) * 1000.0 / LOOK_UPS as f64);
    Ok(())
}
