//! Solving Connect Four: beside a solver that reads a list of moves a line, Steininger's or Pons'; and with its book.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use nply::History;
use nply_connect_four::ConnectFour;

use crate::compare;
use crate::plain_uct::Rng;
use crate::programs::{command, json_lines, measured, nply};

/// Later positions are quick to solve without a book.
const OPENING_PLIES: usize = 12;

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

    let (output, ours) = measured(&nply(&format!("solve connect_four {options} --no-book --threads 1")), &input)?;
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

/// Solves so many random positions of each of the first plies, each by a program of its own.
pub(crate) fn with_book(count: usize) -> Result<()> {
    let (mut random, mut seconds) = (Rng(0x9e37_79b9_7f4a_7c15), Vec::new());
    while seconds.len() < count * OPENING_PLIES {
        let moves: String = (0..=seconds.len() / count).map(|_| (1 + random.below(7)).to_string()).collect();
        if History::new(ConnectFour::new()).play_list(&moves).is_ok() {
            let (output, cost) = measured(&nply(&format!("solve connect_four --moves {moves} --threads 1")), "")?;
            ensure!(json_lines(&output)?[0]["result"] != "unknown", "{moves} is not solved");
            seconds.push(cost.cpu_seconds);
        }
    }
    seconds.sort_by(f64::total_cmp);
    let [median, most, all] = [50, 99, 100].map(|percent| seconds[(seconds.len() - 1) * percent / 100]);
    println!("{} positions: half within {median:.2} s, 99% within {most:.2} s, all within {all:.2} s", seconds.len());
    Ok(())
}
