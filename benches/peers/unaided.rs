//! Solving games that have no hooks, beside the first release.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::programs::{command, timed};
use crate::{bare_games, compare};

/// Two of the jobs are so short that only the best of several times says much.
const ROUNDS: usize = 5;

pub(crate) fn run(file: &Path, release: &str) -> Result<()> {
    let set = fs::read_to_string(file)?;
    let mut best = [("", f64::MAX, f64::MAX); 3];
    for _ in 0..ROUNDS {
        let (output, _) = timed(&mut command(release)?, &set)?;
        let mut lines = output.lines();
        for ((name, (scores, ours)), best) in bare_games::jobs(&set).into_iter().zip(&mut best) {
            let (theirs, expected) = lines.next().and_then(|line| line.split_once(' ')).context("too few answers")?;
            ensure!(scores == expected, "{name}: {scores} is not {expected}");
            *best = (name, best.1.min(ours), best.2.min(theirs.parse()?));
        }
    }
    best.iter().for_each(|&(name, ours, theirs)| compare(name, ("nply", ours), ("release", theirs)));
    let product: f64 = best.iter().map(|(_, ours, theirs)| theirs / ours).product();
    println!("geometric mean: {:.2} times as fast", product.cbrt());
    Ok(())
}
