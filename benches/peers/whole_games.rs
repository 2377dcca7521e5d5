//! Solving a game from its start, beside a solver that is written for it alone.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::compare;
use crate::programs::{command, example, json_lines, measured, nply};

pub(crate) fn kalah(solver: &str) -> Result<()> {
    run("Kalah", example("kalah")?.args("solve --threads 1 --format json".split(' ')), ("win", 8), solver)
}

pub(crate) fn small_othello(solver: &str) -> Result<()> {
    run("Othello on 6x6", &nply("solve othello --variant 6x6 --threads 1"), ("loss", 4), solver)
}

fn run(job: &str, solve: &Command, (result, margin): (&str, i64), solver: &str) -> Result<()> {
    let (output, ours) = measured(solve, "")?;
    let answer = &json_lines(&output)?[0];
    let is_right = answer["result"] == result && answer["margin"].as_i64().map(i64::abs) == Some(margin);
    ensure!(is_right, "it is a {result} by {margin}, and not so: {output}");
    let (_, theirs) = measured(&command(solver)?, "")?;
    compare(job, ("nply", ours.cpu_seconds), ("peer", theirs.cpu_seconds));
    println!("    in {:.0} MB against {:.0} MB", ours.megabytes, theirs.megabytes);
    Ok(())
}
