//! Solving Connect Four, beside a solver that reads a list of moves a line: Steininger's or Pons'.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::compare;
use crate::programs::{command, json_lines, measured, nply};

#[derive(clap::Args)]
pub(crate) struct Job {
    /// The command that starts the solver
    solver: String,
    /// One of Pascal Pons' test sets. Without it, the empty board is solved with 1 GB
    file: Option<PathBuf>,
    /// Take only the last N positions
    #[arg(long, value_name = "N", default_value_t = usize::MAX)]
    last: usize,
}

pub(crate) fn run(job: &Job) -> Result<()> {
    let (text, options) = match &job.file {
        Some(file) => (fs::read_to_string(file)?, "--file -"),
        None => (" 1".to_owned(), "--memory 1G"),
    };
    let problems: Vec<(&str, &str)> = text.lines().filter_map(|line| line.split_once(' ')).collect();
    let problems = &problems[problems.len().saturating_sub(job.last)..];
    let input: String = problems.iter().map(|(moves, _)| format!("{moves}\n")).collect();

    let (output, ours) = measured(&nply(&format!("solve connect_four {options} --threads 1")), &input)?;
    let solved = json_lines(&output)?;
    ensure!(solved.len() == problems.len(), "{} answers to {} problems", solved.len(), problems.len());
    for ((moves, expected), found) in problems.iter().zip(&solved) {
        // Pons scores a win as 22 less the stones that the winner has played by the end.
        let points = found["plies"].as_i64().map_or(0, |plies| 22 - (moves.len() as i64 + plies + 1) / 2);
        let score = if found["result"] == "loss" { -points } else { points };
        ensure!(score == expected.trim().parse::<i64>()?, "{moves}: {score} is not {expected}");
    }
    let (_, theirs) = measured(&command(&job.solver)?, &input)?;
    compare(&format!("{} positions", problems.len()), ("nply", ours.cpu_seconds), ("peer", theirs.cpu_seconds));
    Ok(())
}
