//! Othello against an outside engine at a depth, with about as much time in all as that takes.

use anyhow::Result;

use crate::programs::{nply, played};

/// The short matches that find the time for a move. They have other openings than the one that counts.
const PILOTS: [u32; 2] = [2, 10];
/// They are only a rough guide, and nply must not get the more time.
const SAFETY: f64 = 0.9;

pub(crate) fn run(engine: &str, depth: u32, games: u32) -> Result<()> {
    let play = |micros: f64, games: u32, seed: u32| {
        let mut command = nply(&format!("match othello --games {games} --threads 1 --seed {seed}"));
        played(command.arg(format!("search:time={micros:.0}us")).arg(format!("nboard:{depth}:{engine}")))
    };
    let mut micros = 20_000.0;
    for games in PILOTS {
        let [ours, theirs] = play(micros, games, 2)?.seconds;
        micros *= SAFETY * theirs / ours;
    }
    println!("{:.1} ms a move against depth {depth}: {}", micros / 1000.0, play(micros, games, 1)?);
    Ok(())
}
