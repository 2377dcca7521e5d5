//! How many playouts `uct` and `mcts` make in a second, beside a plain UCT on the same rules.

use std::hint::black_box;
use std::time::Instant;

use anyhow::Result;
use nply::players::Mcts;
use nply::{Game, Notation, Query};

use crate::go::Go;
use crate::plain_uct::{self, Rng};
use crate::ultimate::Ultimate;

/// Each search is timed so often, and the quickest counts.
const RUNS: u64 = 5;

pub(crate) fn run() -> Result<()> {
    compare("Ultimate tic-tac-toe", Ultimate::variant_start("plain")?, 50_000)?;
    compare("Go", Go::default(), 10_000)
}

/// The game's own move for a playout, or else any.
#[inline(always)]
fn pick<G: Game>(position: &G, random: &mut Rng, list: &mut Vec<G::Move>) -> Option<G::Move> {
    if let Some(mv) = position.playout_move(&mut |count| random.below(count)) {
        return Some(mv);
    }
    list.clear();
    position.moves().for_each(|mv| list.push(mv));
    list.get(random.below(list.len())).copied()
}

/// At the start, and after 10 and 20 random plies.
fn compare<G: Game>(name: &str, mut position: G, playouts: u64) -> Result<()> {
    let (mut seconds, opening, list) = ([0.0; 3], &mut Rng(0x9e37_79b9_7f4a_7c15), &mut Vec::new());
    for _ in 0..3 {
        let mut least = [f64::MAX; 3];
        for seed in 1..=RUNS {
            for (least, mcts) in least.iter_mut().zip([None, Some(Mcts::uct()), Some(Mcts::new())]) {
                let began = Instant::now();
                let made = match mcts {
                    Some(mcts) => mcts.seed(seed).search(&position, &Query::new().nodes(playouts))?.playouts,
                    None => {
                        black_box(plain_uct::search(&position, playouts, &mut Rng(seed), |it, rng| {
                            pick(it, rng, list)
                        }));
                        playouts
                    }
                };
                *least = least.min(began.elapsed().as_secs_f64() / made as f64);
            }
        }
        seconds.iter_mut().zip(least).for_each(|(sum, least)| *sum += least / 3.0);
        for _ in 0..10 {
            position = pick(&position, opening, list).map_or(position.clone(), |mv| position.play(mv));
        }
    }
    let [plain, uct, mcts] = seconds.map(f64::recip);
    println!(
        "{name}: plain UCT {plain:.0} playouts a second; uct {:.2} of that, mcts {:.2}",
        uct / plain,
        mcts / plain
    );
    Ok(())
}
