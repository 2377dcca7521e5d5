//! Files as other programs and people write them.

mod bare;
#[cfg(target_os = "linux")]
mod memory;
mod pdn;
mod sgf;

use assert_cmd::Command;

use crate::support::{Run, example, nply};

/// A command for `game`, in the folder of the cases.
fn run(game: &str, command: &str, arguments: &str) -> Command {
    let mut command = match game {
        "hex" | "mnk" | "nim" => example(game, &format!("{command} {arguments}")),
        _ => nply(&format!("{command} {game} {arguments}")),
    };
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/cli/reading/cases"));
    command
}

fn replay(game: &str, file: &str) -> Command {
    run(game, "review", &format!("{file} --depth 0 --format json"))
}

/// These `keys` of each game that `command` prints, given that it has no error and no warning.
#[track_caller]
fn facts(command: &mut Command, keys: &[&str]) -> Vec<String> {
    let (output, messages) = command.exits(0);
    assert_eq!(messages, "");
    let game = |line: &str| {
        let game: serde_json::Value = serde_json::from_str(line).unwrap();
        keys.iter().map(|&key| game[key].as_str().unwrap_or("-")).collect::<Vec<_>>().join(" | ")
    };
    output.lines().map(game).collect()
}
