//! A table so large that it is read as it is used, and is found damaged only then.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use tempfile::{TempDir, tempdir};

use super::run;
use crate::support::{NPLY, Run};

const START: &str = "B:WK1,K32:BK14,12";

fn with_large_table() -> TempDir {
    let folder = tempdir().unwrap();
    let built = run(&folder, &format!("tablebase checkers --position {START} --output large --format json")).json();
    assert!(built["bytes"].as_u64().unwrap() > 17 << 18);
    folder
}

#[test]
fn every_user_of_a_table_reports_damage_and_names_the_file() {
    let folder = with_large_table();
    let (path, inside) = (folder.path().join("large"), format!("--position {START} --tablebase large"));
    assert_eq!(run(&folder, &format!("solve checkers {inside} --format json")).json()["nodes"], 0);
    let mut bytes = fs::read(&path).unwrap();
    bytes.iter_mut().rev().take(4 << 20).step_by(1000).for_each(|byte| *byte ^= 1);
    fs::write(&path, bytes).unwrap();
    for command in [
        "solve checkers",
        "analyze checkers --nodes 100",
        "analyze checkers --depth 3 --algorithm minimax",
        "analyze checkers --nodes 100 --algorithm mcts",
        "tree checkers --depth 3 --export text",
        "tree checkers --depth 3 --pruning",
        "review checkers --moves 14-9",
        "play checkers --first level:3 --second first",
    ] {
        let error = run(&folder, &format!("{command} {inside}")).error();
        assert!(error.contains("damaged: in large, the block at byte"), "{command}: {error}");
    }
}

#[test]
fn a_table_that_is_cut_short_while_in_use_ends_in_a_message() {
    let folder = with_large_table();
    let arguments = format!("play checkers --position {START} --second perfect --tablebase large");
    let mut program = Command::new(&*NPLY);
    program.args(arguments.split(' ')).current_dir(&folder);
    let mut program = program.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut output = BufReader::new(program.stdout.take().unwrap());
    assert!((&mut output).lines().any(|line| line.unwrap().contains("Legal moves")));
    File::create(folder.path().join("large")).unwrap();
    program.stdin.take().unwrap().write_all(b"14-9\n").unwrap();
    let ended = program.wait_with_output().unwrap();
    let error = String::from_utf8(ended.stderr).unwrap();
    assert!(ended.status.code() == Some(2) && error.contains("in large") && error.contains("cut short"), "{error}");
}
