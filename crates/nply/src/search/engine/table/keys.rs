//! What the tables know a position by.

use crate::Game;
use crate::platform::hash::mix;
use crate::rules::repetition::Repetitions;

/// The key of `position` for a search to a depth, in a game with these `repetitions`.
#[inline(always)]
pub(crate) fn table_key<G: Game>(position: &G, repetitions: Option<&Repetitions<G>>) -> u64 {
    mix(match repetitions {
        Some(repetitions) if G::REPEATS => repetitions.key(position),
        _ => position.key(),
    })
}

/// The same for a search to the end.
#[inline(always)]
pub(crate) fn solver_key<G: Game>(position: &G, repetitions: Option<&Repetitions<G>>) -> u64 {
    if G::REPEATS && repetitions.is_some() {
        table_key(position, repetitions)
    } else {
        mix(unmixed_solver_key(position))
    }
}

/// A game's two kinds of key have nothing to do with each other, so one is salted.
#[inline(always)]
pub(crate) fn unmixed_solver_key<G: Game>(position: &G) -> u64 {
    match position.solver_key() {
        Some(key) => key ^ 0x6a09_e667_f3bc_c908,
        None => position.key(),
    }
}
