//! What `train` gives a game on one thread, and checkers' weights against its hand-written evaluation.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::programs::{example, played, timed_json};
use crate::stand_ins;

const LEARNED: &str = "best:time=10ms,weights=learned";
const SETTINGS: &str = "--threads 1 --seed 1 --format json";

/// Train games from nothing, and play with what they and checkers have learned
#[derive(clap::Args)]
pub(crate) struct Job {
    /// Which matches to play
    #[arg(value_enum, required = true)]
    parts: Vec<Part>,
    /// For gomoku, the command that makes Rapfi speak GTP, with NODES for its limit on nodes
    #[arg(long, value_name = "COMMAND", required_if_eq("parts", "gomoku"), default_value = "")]
    rapfi: String,
    /// How many games each match has
    #[arg(long, value_name = "N", default_value_t = 200)]
    games: u32,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Part {
    Gomoku,
    Hex,
    Ultimate,
    /// Level 6 after ten seconds, against level 6 without weights
    Brief,
    Checkers,
}

/// One variant of a game, and the folder of its weights.
struct Lesson<'a> {
    game: &'a str,
    variant: &'a str,
    folder: &'a Path,
    games: u32,
}

impl Lesson<'_> {
    fn command(&self, arguments: &str) -> Result<Command> {
        let mut command = if self.game == "ultimate" { stand_ins::command(self.game) } else { example(self.game) }?;
        command.args(format!("{arguments} --variant {} {SETTINGS}", self.variant).split(' ')).current_dir(self.folder);
        Ok(command)
    }

    fn train(&self, arguments: &str) -> Result<()> {
        let summary = &timed_json(&mut self.command(&format!("train --overwrite {arguments}"))?, "")?.0[0];
        let [games, model, search] = ["games", "model", "search"].map(|key| &summary[key]);
        println!("{} {}, {arguments}: {games} games, {model} with {search}", self.game, self.variant);
        Ok(())
    }

    /// The `judge` is weights, which keep the openings even.
    fn play(&self, players: [&str; 2], judge: Option<&str>) -> Result<()> {
        let mut command = self.command(&format!("match --games {}", self.games))?;
        command.args(players).args(judge.iter().flat_map(|file| ["--weights", file]));
        println!("    against {}: {}", players[1], played(&mut command)?);
        Ok(())
    }

    fn train_and_play(&self, time: &str, opponent: &str) -> Result<()> {
        self.train(&format!("--time {time} --output learned"))?;
        self.play([LEARNED, opponent], Some("learned"))
    }
}

pub(crate) fn run(job: &Job) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let lesson = |game, variant| Lesson { game, variant, folder: folder.path(), games: job.games };
    for part in &job.parts {
        match part {
            Part::Gomoku => [("2m", "300"), ("10m", "10000")].into_iter().try_for_each(|(time, nodes)| {
                lesson("mnk", "15x15x5").train_and_play(time, &format!("gtp:{}", job.rapfi.replace("NODES", nodes)))
            })?,
            Part::Hex => {
                lesson("hex", "11").train("--time 2m --model board-network --output board")?;
                lesson("hex", "11").train_and_play("2m", "search:time=10ms,weights=board")?;
            }
            Part::Ultimate => {
                lesson("ultimate", "plain").train_and_play("2m", "mcts:time=10ms")?;
                lesson("ultimate", "regions").train_and_play("2m", "uct:time=10ms")?;
            }
            Part::Brief => {
                for lesson in [lesson("hex", "7"), lesson("mnk", "15x15x5"), lesson("ultimate", "plain")] {
                    lesson.train("--time 10s --output learned")?;
                    lesson.play(["level:6,weights=learned", "level:6"], None)?;
                }
            }
            Part::Checkers => checkers(job.games)?,
        }
    }
    Ok(())
}

/// The file is the network alone, without the hand-written ending that the game adds to it.
fn checkers(games: u32) -> Result<()> {
    let arguments = format!("match search:time=10ms,weights=checkers.weights hand-written --games {games} {SETTINGS}");
    let mut command = stand_ins::command("checkers")?;
    command.args(arguments.split(' ')).current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/crates/checkers"));
    println!("checkers, against hand-written: {}", played(&mut command)?);
    Ok(())
}
