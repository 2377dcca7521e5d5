//! Counting Othello's tree, beside Edax.

use anyhow::{Result, ensure};
use serde_json::Value as Json;

use crate::compare;
use crate::programs::{command, nply, timed, timed_json, timed_until};

/// Runs `tree` and checks the last ply's `key`. Gives its output and its seconds.
fn count(options: &str, key: &str, expected: u64) -> Result<(Json, f64)> {
    let (mut output, seconds) = timed_json(&mut nply(&format!("tree othello {options}")), "")?;
    let found = output[0]["plies"].as_array().and_then(|plies| plies.last()).map(|ply| &ply[key]);
    ensure!(found == Some(&expected.into()), "tree {options}: {found:?} is not {expected}");
    Ok((output.remove(0), seconds))
}

pub(crate) fn run(edax: &str) -> Result<()> {
    // Until Edax has once been left by `quit`, it spends half a minute of each start on a new book.
    timed(&mut command(&format!("{edax} -n 1"))?, "quit\n")?;
    let edax =
        |options: &str, input, answer| timed_until(&mut command(&format!("{edax} -n 1 {options}"))?, input, answer);

    let (_, one) = count("--depth 12 --threads 1", "nodes", 1_939_879_668)?;
    compare("ply 12", ("nply", one), ("Edax", edax("", "perft 12\n", "1939879668")?));
    let (_, two) = count("--depth 12 --threads 2", "nodes", 1_939_879_668)?;
    compare("ply 12", ("two threads", two), ("one", one));

    let (built, _) = count("--depth 8 --build --threads 1", "total", 455_220)?;
    compare("building to ply 8", ("nply", built["seconds"].as_f64().unwrap_or(f64::NAN)), ("counting ply 12", one));

    let (solved, seconds) = timed_json(&mut nply("solve gobblers --threads 1"), "")?;
    ensure!(solved[0]["result"] == "win" && solved[0]["plies"] == 13, "Gobblers: {}", solved[0]);
    compare("solving Gobblers", ("nply", seconds), ("counting ply 12", one));

    let (_, seconds) = count("--depth 13 --cache --threads 1", "nodes", 18_429_618_408)?;
    compare("ply 13, cached", ("nply", seconds), ("Edax", edax("-count games 13", "", "18429618408")?));

    let (_, seconds) = count("--depth 11 --distinct --symmetry --threads 1", "distinct", 19_786_249)?;
    // Edax gives a pass no ply, so its count differs.
    compare("positions at ply 11", ("nply", seconds), ("Edax", edax("-count positions 11", "", " 11, ")?));
    Ok(())
}
