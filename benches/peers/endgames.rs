//! Solving Othello endgames, beside Edax and Zebra.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use crate::compare;
use crate::programs::{command, measured, nply};

#[derive(clap::Args)]
pub(crate) struct Job {
    file: PathBuf,
    /// The command that starts Edax
    #[arg(long, value_name = "COMMAND")]
    edax: Option<String>,
    /// The command that starts scrzebra
    #[arg(long, value_name = "COMMAND")]
    zebra: Option<String>,
    /// Take only the first N positions
    #[arg(long, value_name = "N", default_value_t = usize::MAX)]
    first: usize,
}

pub(crate) fn run(job: &Job) -> Result<()> {
    let text = fs::read_to_string(&job.file)?;
    let lines: Vec<&str> = text.lines().filter(|line| line.contains(';')).take(job.first).collect();
    let (name, input) = (format!("{} endgames", lines.len()), lines.join("\n") + "\n");
    // `solve` fails if a score differs from the file's.
    let solve = |threads: u32| measured(&nply(&format!("solve othello --file - --threads {threads}")), &input);
    let (_, one) = solve(1)?;

    let folder = tempfile::tempdir()?;
    let problems = folder.path().join("problems");
    if let Some(edax) = &job.edax {
        fs::write(&problems, &input)?;
        // Without `-l 60` it guesses from 25 empties.
        let mut edax = command(&format!("{edax} -n 1 -h 22 -l 60 -book-usage off -solve"))?;
        let (_, theirs) = measured(edax.arg(&problems), "")?;
        compare(&name, ("nply", one.cpu_seconds), ("Edax", theirs.cpu_seconds));
    }
    if let Some(zebra) = &job.zebra {
        let positions = lines.iter().filter_map(|line| line.split(';').next()).map(|position| format!("{position}\n"));
        fs::write(&problems, positions.collect::<String>())?;
        let mut zebra = command(&format!("{zebra} -n 1 -e 0 -line 1 -script"))?;
        let (_, theirs) = measured(zebra.arg(&problems).arg(folder.path().join("results")), "")?;
        compare(&name, ("nply", one.cpu_seconds), ("Zebra", theirs.cpu_seconds));
    }
    compare(&name, ("two threads", solve(2)?.1.seconds), ("one", one.seconds));
    Ok(())
}
