//! Playouts, or rollouts: quick games, played to the end.

use rand::seq::IndexedRandom;

use crate::platform::cpu::{compiled_for, with_cpu};
use crate::platform::random::Random;
use crate::rules::countdown::Countdown;
use crate::rules::game::drawn;
use crate::{Game, MAX_PLIES, Outcome};

/// Where positions repeat, a playout this long is taken to be going in circles.
const CIRCLING_PLIES: u32 = 300;

/// How a game of random moves from `position` ends.
pub(crate) fn random_playout<G: Game>(position: &G, random: &mut Random) -> Outcome {
    playout(position, Countdown::fresh::<G>(), &mut Vec::new(), |_, _, moves| {
        *moves.choose(random).unwrap_or(&moves[0])
    })
}

/// How the game ends if `choose` picks each move from the legal ones, which are listed in `moves`.
/// One that will not end is a draw, and so is one that makes no progress in time.
#[inline(always)]
pub(crate) fn playout<G: Game>(
    position: &G,
    mut countdown: Countdown,
    moves: &mut Vec<G::Move>,
    mut choose: impl FnMut(&G, Countdown, &[G::Move]) -> G::Move,
) -> Outcome {
    with_cpu!(|cpu| compiled_for!(cpu, || {
        let mut position = position.clone();
        for _ in 0..if G::REPEATS { CIRCLING_PLIES } else { MAX_PLIES } {
            let count = list_moves(&position, moves);
            if count == 0 || (G::NO_PROGRESS_PLIES.is_some() && countdown.is_over()) {
                break;
            }
            let mv = choose(&position, countdown, &moves[..count]);
            countdown = countdown.after(&position, mv);
            position = position.play(mv);
        }
        position.outcome().unwrap_or_else(drawn::<G>)
    }))
}

/// Writes the legal moves over the start of `moves`, and returns how many there are.
/// Pushing would store the vector's length after every move.
#[inline(always)]
fn list_moves<G: Game>(position: &G, moves: &mut Vec<G::Move>) -> usize {
    let room = &mut moves[..];
    let count = position.moves().fold(0, |count, mv| {
        if let Some(place) = room.get_mut(count) {
            *place = mv;
        }
        count + 1
    });
    if count > moves.len() {
        list_more_moves(position, moves);
    }
    count.min(moves.len())
}

#[cold]
#[inline(never)]
fn list_more_moves<G: Game>(position: &G, moves: &mut Vec<G::Move>) {
    *moves = position.moves().collect();
}
