//! Playouts, or rollouts: quick games, played to the end.

use rand::Rng;

use crate::platform::cpu::{Cpu, compiled_for, with_cpu};
use crate::platform::random::Random;
use crate::rules::chance::below;
use crate::rules::countdown::Countdown;
use crate::rules::values::drawn;
use crate::{Game, MAX_PLIES, Outcome};

/// Where positions repeat, a playout this long is taken to be going in circles.
const CIRCLING_PLIES: u32 = 300;

/// How a game of random moves from `position` ends.
pub(crate) fn random_playout<G: Game>(position: &G, random: &mut Random) -> Outcome {
    playout(position, Countdown::fresh::<G>(), &mut Vec::new(), random, |_, _, moves, random| any_of(moves, random))
}

/// How the game ends if `choose` picks each move: from the legal ones, for which `list` is room, or from the one that
/// the game gives. One that will not end is a draw, and so is one that makes no progress in time.
#[inline(always)]
pub(super) fn playout<G: Game>(
    position: &G,
    mut countdown: Countdown,
    list: &mut Vec<G::Move>,
    random: &mut Random,
    mut choose: impl FnMut(&G, Countdown, &[G::Move], &mut Random) -> G::Move,
) -> Outcome {
    with_cpu!(|cpu| compiled_for!(cpu, || {
        // Copies of its own can stay in registers.
        let (mut position, mut own_random) = (position.clone(), random.clone());
        for _ in 0..if G::REPEATS { CIRCLING_PLIES } else { MAX_PLIES } {
            let given = given_move(&position, &mut own_random);
            let moves = if given.is_some() { given.as_slice() } else { list_moves((cpu, &choose), &position, list) };
            if moves.is_empty() || (G::NO_PROGRESS_PLIES.is_some() && countdown.is_over()) {
                break;
            }
            let mv = choose(&position, countdown, moves, &mut own_random);
            countdown = countdown.after(&position, mv);
            position = position.play(mv);
        }
        *random = own_random;
        position.outcome().unwrap_or_else(drawn::<G>)
    }))
}

/// The move that the game [gives](Game::playout_move), if it does.
#[inline(always)]
pub(crate) fn given_move<G: Game>(position: &G, random: &mut Random) -> Option<G::Move> {
    position.playout_move(&mut |count| below(count as u64, random.next_u64()) as usize)
}

/// One of `moves`, which is not empty.
#[inline(always)]
pub(super) fn any_of<M: Copy>(moves: &[M], random: &mut Random) -> M {
    moves[((u64::from(random.next_u32()) * moves.len() as u64) >> 32) as usize]
}

/// Writes the legal moves over the start of `moves`, and returns that part. Pushing would store the vector's length
/// after every move. The type of `_caller` gives each one a `fold` of its own, which is then inlined however large.
#[inline(always)]
fn list_moves<'a, G: Game>(
    _caller: (impl Cpu, impl Sized),
    position: &G,
    moves: &'a mut Vec<G::Move>,
) -> &'a [G::Move] {
    let count = match &mut moves[..] {
        [] => usize::MAX,
        // The length is a power of two, so a mask saves a branch for each move.
        room => position.moves().fold(0, move |count, mv| {
            room[count & (room.len() - 1)] = mv;
            count + 1
        }),
    };
    if count > moves.len() { list_more_moves(position, moves) } else { &moves[..count] }
}

#[cold]
#[inline(never)]
fn list_more_moves<'a, G: Game>(position: &G, moves: &'a mut Vec<G::Move>) -> &'a [G::Move] {
    *moves = position.moves().collect();
    let count = moves.len();
    if let Some(&first) = moves.first() {
        moves.resize(count.next_power_of_two(), first);
    }
    &moves[..count]
}
