//! Solving Connect Four, beside Pascal Pons' solver.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::compare;
use crate::programs::{command, nply, timed, timed_json};

pub(crate) fn run(file: &Path, solver: &str, first: usize) -> Result<()> {
    let text = fs::read_to_string(file)?;
    let problems: Vec<(&str, &str)> = text.lines().filter_map(|line| line.split_once(' ')).take(first).collect();
    let input: String = problems.iter().map(|(moves, _)| format!("{moves}\n")).collect();

    let (solved, ours) = timed_json(&mut nply("solve connect_four --file - --threads 1"), &input)?;
    ensure!(solved.len() == problems.len(), "{} answers to {} problems", solved.len(), problems.len());
    for ((moves, expected), found) in problems.iter().zip(&solved) {
        // Pons scores a win as 22 less the stones that the winner has played by the end.
        let points = found["plies"].as_i64().map_or(0, |plies| 22 - (moves.len() as i64 + plies + 1) / 2);
        let score = if found["result"] == "loss" { -points } else { points };
        ensure!(score == expected.trim().parse::<i64>()?, "{moves}: {score} is not {expected}");
    }
    let (_, theirs) = timed(&mut command(solver)?, &input)?;
    compare(&format!("{} positions", problems.len()), ("nply", ours), ("Pons", theirs));
    Ok(())
}
