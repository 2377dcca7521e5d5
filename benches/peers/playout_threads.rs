//! `mcts` and `puct` on two threads, against one thread with more time.

use std::convert::identity;
use std::time::Duration;

use anyhow::Result;
use nply::players::Mcts;
use nply::training::Weights;
use nply::{Game, History, Notation, Player, Query, Side, Thinking};
use nply_connect_four::ConnectFour;
use nply_othello::Othello;

use crate::go::Go;
use crate::plain_uct::Rng;
use crate::programs::timed;
use crate::stand_ins;
use crate::ultimate::Ultimate;

const MOVE_TIME: Duration = Duration::from_millis(10);
/// One thread has so many times as long.
const ODDS: f64 = 1.7;
const OPENING_PLIES: usize = 4;
const TRAINING: &str = "train --variant regions --model pattern-network --games 10000 --seed 1 --output learned";

pub(crate) fn run(games: u32) -> Result<()> {
    compare("Connect Four", ConnectFour::new(), games, identity)?;
    compare("Othello", Othello::new(), games, identity)?;
    compare("Ultimate tic-tac-toe", Ultimate::variant_start("plain")?, games, identity)?;
    compare("Go", Go::default(), games, identity)?;

    let (start, folder) = (Ultimate::variant_start("regions")?, tempfile::tempdir()?);
    timed(stand_ins::command("ultimate")?.args(TRAINING.split(' ')).current_dir(&folder), "")?;
    let weights = Weights::for_board(std::fs::read(folder.path().join("learned"))?, &start)?;
    compare("Ultimate, by PUCT", start, games, |mcts| mcts.evaluator(weights.evaluator()))
}

fn compare<G: Game, P: Player<G>>(name: &str, start: G, games: u32, player: impl Fn(Mcts) -> P) -> Result<()> {
    let mut players = [(2, MOVE_TIME), (1, MOVE_TIME.mul_f64(ODDS))]
        .map(|(threads, time)| player(Mcts::new().threads(threads).query(Query::new().time(time))));
    let (mut results, mut random) = ([0; 3], Rng(0x9e37_79b9_7f4a_7c15));
    for _ in 0..games / 2 {
        let mut opening = History::new(start.clone());
        for _ in 0..OPENING_PLIES {
            let moves: Vec<_> = opening.position().moves().collect();
            opening.play(moves[random.below(moves.len())])?;
        }
        for side in Side::BOTH {
            let winner = winner(opening.clone(), &mut players, side)?;
            results[winner.map_or(1, |winner| if winner == side { 0 } else { 2 })] += 1;
        }
    }
    let [wins, draws, losses] = results;
    let score = 50.0 * f64::from(2 * wins + draws) / f64::from(wins + draws + losses);
    println!("{name}: {wins}-{draws}-{losses}, {score:.1}%");
    Ok(())
}

/// The first of the `players` has this `side`.
fn winner<G: Game>(mut game: History<G>, players: &mut [impl Player<G>; 2], side: Side) -> Result<Option<Side>> {
    loop {
        if let Some(outcome) = game.outcome() {
            return Ok(outcome.winner());
        }
        let player = &mut players[usize::from(game.position().turn() != side)];
        game.play(player.choose(&game, &mut Thinking::default())?)?;
    }
}
