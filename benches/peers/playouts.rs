//! What a game gets from its rules alone: `mcts` against plain UCT, and checkers with quiescence against without.

use std::process::Command;

use anyhow::Result;

use crate::programs::{example, played};

const PLAYOUTS: &str = "mcts:time=10ms uct:time=10ms";
const QUIESCENCE: &str = "search:time=10ms search:time=10ms,quiescence=off";

/// An example or `nply`, the game or the variant, and the players.
const MATCHES: [(&str, &str, &str); 7] = [
    ("hex", "--variant=7", PLAYOUTS),
    ("mnk", "--variant=9x9x5", PLAYOUTS),
    ("nply", "connect_four", PLAYOUTS),
    ("kalah", "", PLAYOUTS),
    ("nply", "gobblers", PLAYOUTS),
    ("nply", "othello", PLAYOUTS),
    ("nply", "checkers", QUIESCENCE),
];

pub(crate) fn run(games: u32) -> Result<()> {
    for (program, game, players) in MATCHES {
        let mut command = match program {
            "nply" => Command::new(env!("CARGO_BIN_EXE_nply")),
            name => example(name)?,
        };
        let arguments = format!("match {game} {players} --games {games} --threads 1 --seed 1 --format json");
        println!("{program} {game}, {players}: {}", played(command.args(arguments.split_whitespace()))?);
    }
    Ok(())
}
