//! Solving Othello endgames, beside Zebra.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::compare;
use crate::programs::{command, nply, timed, timed_json};

pub(crate) fn run(file: &Path, zebra: &str, first: usize) -> Result<()> {
    let text = fs::read_to_string(file)?;
    let lines: Vec<&str> = text.lines().filter(|line| line.contains(';')).take(first).collect();
    // `solve` fails if a score differs from the file's.
    let solve =
        |threads: u32| timed_json(&mut nply(&format!("solve othello --file - --threads {threads}")), &lines.join("\n"));
    let ((_, one), (_, two)) = (solve(1)?, solve(2)?);

    let folder = tempfile::tempdir()?;
    let (script, results) = (folder.path().join("script"), folder.path().join("results"));
    let positions = lines.iter().filter_map(|line| line.split(';').next()).map(|position| format!("{position}\n"));
    fs::write(&script, positions.collect::<String>())?;
    let (_, theirs) = timed(command(&format!("{zebra} -n 1 -e 0 -line 1 -script"))?.arg(script).arg(results), "")?;

    let job = format!("{} endgames", lines.len());
    compare(&job, ("nply", one), ("Zebra", theirs));
    compare(&job, ("two threads", two), ("one", one));
    Ok(())
}
