//! Games with dice: known chances, Ur beside a solver written for it, and MCTS beside OpenSpiel's.

use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use nply::players::Level;
use nply::tablebase::{Builder, Tablebase};
use nply::{Dice, Game, History, Outcome, Player, Side, Thinking};
use nply_ur::{Move, Ur};
use serde_json::{Value as Json, json};

use crate::programs::{command, example, measured, nply, timed};
use crate::{compare, plain_ur};

/// The first player's chance, by the number of pieces.
const CHANCES: [(u8, f64); 3] = [(1, 0.530_049_840), (2, 0.518_572_908), (4, 0.516_159_234)];
/// JeroenOlieslagers/game_of_ur: the chance with seven pieces, and its 200 s on 16 cores.
const WHOLE_GAME: (f64, f64) = (0.515_404_733, 3200.0);
const PIG: f64 = 0.530_592_725;
/// With this, the peer's error is about that of nply's bound.
const PLAIN_CHANGE: f64 = 2e-8;
/// Prints the simulations in a second of CPU time.
const OPEN_SPIEL: &str = "
import time, pyspiel
game = pyspiel.load_game('pig')
bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 0), 2.0, 200000, 1000, False, 0, False)
began = time.process_time()
root = bot.mcts_search(game.new_initial_state())
print(root.explore_count / (time.process_time() - began))
";

/// Ur with its rules alone.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Bare(Ur);

impl Game for Bare {
    type Move = Move;
    const HAS_CHANCE: bool = true;

    fn turn(&self) -> Side {
        self.0.turn()
    }

    fn moves(&self) -> impl Iterator<Item = Move> {
        self.0.moves()
    }

    fn play(&self, mv: Move) -> Bare {
        Bare(self.0.play(mv))
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    fn is_chance(&self) -> bool {
        self.0.is_chance()
    }

    fn chance_weight(&self, roll: Move) -> u32 {
        self.0.chance_weight(roll)
    }
}

/// Runs a program that prints a chance, checks that, and returns its answer and its CPU seconds.
fn solved(job: &str, program: &Command, known: f64) -> Result<(Json, f64)> {
    let (output, cost) = measured(program, "")?;
    let found: Json = serde_json::from_str(&output)?;
    let off = (found["win_chance"].as_f64().context("no chance")? - known).abs();
    ensure!(off < 1e-7, "{job}: {found}");
    let (seconds, megabytes) = (cost.cpu_seconds, cost.megabytes);
    println!(
        "{job}: {}, off by {off:.1e}, bound {}; {seconds:.2} s, {megabytes:.0} MB",
        found["win_chance"], found["error"]
    );
    Ok((found, seconds))
}

pub(crate) fn run(python: Option<&str>) -> Result<()> {
    solved("Pig", example("pig")?.args(["solve", "--threads=1", "--format=json"]), PIG)?;
    for (pieces, known) in CHANCES {
        let (start, began) = (Bare(Ur::with_pieces(pieces).context("no such variant")?), Instant::now());
        let score = Builder::new().memory(4 << 30).build(&start)?.probe(&start)?;
        let chance = score.and_then(|score| score.win_chance()).context("no chance")?;
        ensure!((chance - known).abs() < 1e-7, "Ur {pieces}: {chance}");
        println!("Ur {pieces} with no hooks: {chance:.9}; {:.2} s", began.elapsed().as_secs_f64());
    }
    let (mut ours, mut plain, known) = (f64::MAX, f64::MAX, CHANCES[2].1);
    for _ in 0..3 {
        ours = ours.min(solved("Ur 4", &nply("solve ur --variant 4 --threads 1"), known)?.1);
        plain = plain.min(solved("the peer", Command::new(std::env::current_exe()?).arg("plain-ur"), known)?.1);
    }
    compare("Ur with 4 pieces", ("nply", ours), ("written for Ur", plain));
    python.map_or(Ok(()), simulations)
}

pub(crate) fn plain() -> Result<()> {
    println!("{}", json!({ "win_chance": plain_ur::first_players_chance(4, PLAIN_CHANGE) }));
    Ok(())
}

fn simulations(python: &str) -> Result<()> {
    for _ in 0..3 {
        let arguments = "analyze --algorithm mcts --nodes 500000 --threads 1 --format json";
        let (output, cost) = measured(example("pig")?.args(arguments.split(' ')), "")?;
        let playouts = serde_json::from_str::<Json>(&output)?["playouts"].as_f64().context("no playouts")?;
        let ours = playouts / cost.cpu_seconds;
        let theirs: f64 = timed(command(python)?.args(["-c", OPEN_SPIEL]), "")?.0.trim().parse()?;
        println!(
            "simulations a second in Pig: nply {ours:.0}, OpenSpiel {theirs:.0}; {:.1} times as many",
            ours / theirs
        );
    }
    Ok(())
}

/// Solves all of Ur, and judges so many `games` of level 10 against itself by that table.
pub(crate) fn whole_ur(games: u64) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("table");
    let (built, seconds) = solved("Ur", nply("tablebase ur --threads 1").arg("--output").arg(&path), WHOLE_GAME.0)?;
    println!("{} positions, a file of {} bytes", built["positions"], built["bytes"]);
    compare("CPU time", ("nply", seconds), ("published, to 14 places", WHOLE_GAME.1));
    judge_level(&Tablebase::open(&path)?, 10, games)
}

fn judge_level(table: &Tablebase<Ur>, level: u32, games: u64) -> Result<()> {
    let chance = |position: &Ur, side: Side| {
        let chance = table.probe(position)?.and_then(|score| score.win_chance()).context("not in the table")?;
        anyhow::Ok(if position.turn() == side { chance } else { 1.0 - chance })
    };
    let (mut player, mut losses) = (Level::new(level).context("no such level")?, Vec::new());
    for seed in 0..games {
        let mut game = History::new(Ur::new());
        while game.outcome().is_none() {
            let (before, roll) = (*game.position(), Dice::new(seed).roll(&game)?);
            game.play(roll.map_or_else(|| player.choose(&game, &mut Thinking::default()), Ok)?)?;
            if roll.is_none() && before.moves().count() > 1 {
                losses.push(100.0 * (chance(&before, before.turn())? - chance(game.position(), before.turn())?));
            }
        }
    }
    let (mean, worst) = (losses.iter().sum::<f64>() / losses.len() as f64, losses.iter().copied().fold(0.0, f64::max));
    println!("level {level} gives away {mean:.4} points a move, and at worst {worst:.2}, in {} choices", losses.len());
    Ok(())
}
