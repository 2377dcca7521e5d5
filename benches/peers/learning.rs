//! What two minutes of `train` give a game, and checkers' weights against its hand-written evaluation.

use anyhow::Result;

use crate::programs::{example, played, timed_json};
use crate::stand_ins;

const WEIGHTS: &str = "search:time=10ms,weights=learned";
const SETTINGS: &str = "--threads 1 --seed 1 --format json";

pub(crate) fn run(games: u32) -> Result<()> {
    for (game, variant) in [("hex", "7"), ("mnk", "9x9x5")] {
        for (sight, opponent) in [("drawing", "uct:time=10ms"), ("bitboards", "mcts:time=10ms")] {
            let folder = tempfile::tempdir()?;
            let command = |arguments: &str| {
                let mut command = if sight == "drawing" { stand_ins::command(game) } else { example(game) }?;
                command.args(format!("{arguments} --variant {variant} {SETTINGS}").split(' ')).current_dir(&folder);
                anyhow::Ok(command)
            };
            let (trained, seconds) = timed_json(&mut command("train --time 2m --output learned")?, "")?;
            let result = played(&mut command(&format!("match {WEIGHTS} {opponent} --games {games}"))?)?;
            let learned = &trained[0]["games"];
            println!(
                "{game} {variant} by its {sight}, {learned} games in {seconds:.0} s, against {opponent}: {result}"
            );
        }
    }
    // The file is the network alone, without the hand-written ending that the game adds to it.
    let mut command = stand_ins::command("checkers")?;
    command.args(
        format!("match search:time=10ms,weights=checkers.weights hand-written --games {games} {SETTINGS}").split(' '),
    );
    println!(
        "checkers, against hand-written: {}",
        played(command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/crates/checkers")))?
    );
    Ok(())
}
