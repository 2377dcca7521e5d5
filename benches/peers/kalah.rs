//! Solving Kalah from the start, beside Irving's solver.

use anyhow::{Result, ensure};

use crate::compare;
use crate::programs::{command, example, json_lines, measured};

pub(crate) fn run(solver: &str) -> Result<()> {
    let (output, ours) = measured(example("kalah")?.args("solve --threads 1 --format json".split(' ')), "")?;
    ensure!(json_lines(&output)?[0]["margin"] == 8, "South wins by 8, and not so: {output}");
    let (_, theirs) = measured(&command(solver)?, "")?;
    compare("Kalah", ("nply", ours.cpu_seconds), ("peer", theirs.cpu_seconds));
    println!("    in {:.0} MB against {:.0} MB", ours.megabytes, theirs.megabytes);
    Ok(())
}
