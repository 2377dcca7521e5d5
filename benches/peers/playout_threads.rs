//! `mcts` on two threads, against one thread with more time.

use std::time::Duration;

use anyhow::Result;
use nply::players::Mcts;
use nply::{Game, History, Notation, Player, Query, Side, Thinking};
use nply_connect_four::ConnectFour;
use nply_othello::Othello;

use crate::plain_uct::Rng;
use crate::ultimate::Ultimate;

const MOVE_TIME: Duration = Duration::from_millis(10);
/// One thread has so many times as long.
const ODDS: f64 = 1.7;
const OPENING_PLIES: usize = 4;

pub(crate) fn run(games: u32) -> Result<()> {
    compare("Ultimate tic-tac-toe", Ultimate::variant_start("plain")?, games)?;
    compare("Connect Four", ConnectFour::new(), games)?;
    compare("Othello", Othello::new(), games)
}

fn compare<G: Game>(name: &str, start: G, games: u32) -> Result<()> {
    let mut players = [(2, MOVE_TIME), (1, MOVE_TIME.mul_f64(ODDS))]
        .map(|(threads, time)| Mcts::new().threads(threads).query(Query::new().time(time)));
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
fn winner<G: Game>(mut game: History<G>, players: &mut [Mcts; 2], side: Side) -> Result<Option<Side>> {
    loop {
        if let Some(outcome) = game.outcome() {
            return Ok(outcome.winner());
        }
        let player = &mut players[usize::from(game.position().turn() != side)];
        game.play(player.choose(&game, &mut Thinking::default())?)?;
    }
}
