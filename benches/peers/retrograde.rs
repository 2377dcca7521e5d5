//! Building tablebases, beside a plain retrograde analysis and a dedicated solver of Gobblers.

use std::collections::{HashMap, VecDeque};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use nply::{Game, Notation};
use nply_checkers::Checkers;
use serde_json::{Value as Json, json};

use crate::compare;
use crate::programs::{Cost, measured, nply, timed_json};

const KINGS: &str = "B:WK1,K32:BK14,K15,K19";
/// The seconds of possibly-wrong's solver, and of a count of Othello to ply 12 in the same run.
const DEDICATED: (f64, f64) = (2243.0, 3.0);
const DRAWN: [&str; 3] = ["s,M,Sl/l,.,S/sM,.,. first", "sm,.,l/L,Sml,M/L,.,. first", ".,Sml,./sL,m,SMl/L,sM,. first"];

/// Runs a program that prints a tablebase's counts, and checks its wins, losses, draws and longest game.
fn build(command: &Command, expected: [u64; 4]) -> Result<(Json, Cost)> {
    let (output, cost) = measured(command, "")?;
    let found: Json = serde_json::from_str(&output)?;
    ensure!(["wins", "losses", "draws", "longest"].map(|key| found[key].as_u64()) == expected.map(Some), "{found}");
    Ok((found, cost))
}

fn tablebase(options: &str, expected: [u64; 4]) -> Result<(Json, Cost)> {
    let folder = tempfile::tempdir()?;
    build(nply(&format!("tablebase {options}")).arg("--output").arg(folder.path().join("table")), expected)
}

pub(crate) fn kings() -> Result<()> {
    let expected = [1_252_944, 839_578, 547_097, 68];
    let mut runs = Vec::new();
    for _ in 0..5 {
        let ours = |threads| tablebase(&format!("checkers --position {KINGS} --threads {threads}"), expected);
        runs.push([
            build(Command::new(std::env::current_exe()?).arg("plain-kings"), expected)?.1,
            ours(1)?.1,
            ours(2)?.1,
        ]);
    }
    let best = |index: usize| runs.iter().map(|run| &run[index]).min_by(|a, b| a.seconds.total_cmp(&b.seconds));
    for (threads, name) in [(1, "one thread"), (2, "two threads")] {
        let (ours, plain) = best(threads).zip(best(0)).context("no run")?;
        compare("three kings against two", (name, ours.seconds), ("plain", plain.seconds));
        println!("memory: {:.0} MB, plain {:.0} MB", ours.megabytes, plain.megabytes);
    }
    Ok(())
}

/// Retrograde analysis as a textbook has it, for a game whose turns alternate and whose last mover wins.
pub(crate) fn plain_kings() -> Result<()> {
    let start = Checkers::parse_position(KINGS)?;
    let (mut positions, mut numbers) = (vec![start], HashMap::from([(start, 0)]));
    let (mut parents, mut open_moves) = (vec![Vec::new()], Vec::new());
    while let Some(&position) = positions.get(open_moves.len()) {
        let mut moves = 0u32;
        for child in position.moves().map(|mv| position.play(mv)) {
            let number = *numbers.entry(child).or_insert_with(|| {
                positions.push(child);
                parents.push(Vec::new());
                positions.len() as u32 - 1
            });
            parents[number as usize].push(open_moves.len() as u32);
            moves += 1;
        }
        open_moves.push(moves);
    }
    let mut plies: Vec<Option<u32>> = open_moves.iter().map(|&moves| (moves == 0).then_some(0)).collect();
    let mut queue: VecDeque<(usize, u32)> = (0..plies.len()).filter_map(|it| Some((it, plies[it]?))).collect();
    while let Some((child, distance)) = queue.pop_front() {
        for parent in parents[child].iter().map(|&parent| parent as usize) {
            open_moves[parent] -= 1;
            if plies[parent].is_none() && (distance % 2 == 0 || open_moves[parent] == 0) {
                plies[parent] = Some(distance + 1);
                queue.push_back((parent, distance + 1));
            }
        }
    }
    let [wins, losses, draws] =
        [Some(1), Some(0), None].map(|parity| plies.iter().filter(|it| it.map(|it| it % 2) == parity).count());
    println!("{}", json!({"wins": wins, "losses": losses, "draws": draws, "longest": plies.iter().max()}));
    Ok(())
}

pub(crate) fn gobblers() -> Result<()> {
    for position in DRAWN {
        let (solved, seconds) = timed_json(nply("solve gobblers --threads 1").args(["--position", position]), "")?;
        ensure!(solved[0]["result"] == "draw", "{position}: {}", solved[0]);
        println!("{position}: a draw in {seconds:.3} s");
    }
    let (_, count) = timed_json(&mut nply("tree othello --depth 12 --threads 1"), "")?;
    let expected = [241_624_949, 99_295_532, 104_150, 24];
    let (table, one) = tablebase("gobblers --threads 1", expected)?;
    compare("CPU time", ("nply", one.cpu_seconds), ("possibly-wrong, scaled", DEDICATED.0 * count / DEDICATED.1));
    println!("memory: {:.0} MB; file: {} bytes", one.megabytes, table["bytes"]);
    let (_, two) = tablebase("gobblers --threads 2", expected)?;
    compare("the whole game", ("two threads", two.seconds), ("one", one.seconds));
    Ok(())
}
