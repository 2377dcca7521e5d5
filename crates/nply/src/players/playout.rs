//! Playouts, or rollouts: random games, played to the end.

use rand::seq::IndexedRandom;
use smallvec::SmallVec;

use crate::cpu::{Cpu, with_cpu};
use crate::game::drawn;
use crate::random::Random;
use crate::{Game, MAX_PLIES, Outcome};

/// Where positions repeat, a random game this long is taken to be going in circles.
const CIRCLING_PLIES: u32 = 300;

/// How a game of random moves from `position` ends. One that will not end is a draw.
pub(super) fn playout<G: Game>(position: &G, random: &mut Random) -> Outcome {
    with_cpu!(|cpu| cpu.run(
        #[inline(always)]
        || play_randomly(position.clone(), random)
    ))
}

#[inline(always)]
fn play_randomly<G: Game>(mut position: G, random: &mut Random) -> Outcome {
    let mut moves: SmallVec<[G::Move; 64]> = SmallVec::new();
    for _ in 0..if G::REPEATS { CIRCLING_PLIES } else { MAX_PLIES } {
        moves.clear();
        moves.extend(position.moves());
        let Some(&mv) = moves.choose(random) else { break };
        position = position.play(mv);
    }
    position.outcome().unwrap_or_else(drawn::<G>)
}
