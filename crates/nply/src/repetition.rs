//! Threefold repetition: the third occurrence of a position draws the game.
//!
//! A side that can force a result can do so without coming back to a position. So of a game's past only
//! the positions that have occurred twice matter, and a search that takes those for draws is exact. Its
//! values do not depend on the path, and are safe in a table under keys of their own.

use std::collections::{HashMap, HashSet};

use foldhash::fast::FixedState;

use crate::Game;
use crate::hash::{hash_of, mix};

/// How often a position may occur without drawing the game.
const ALLOWED: usize = 2;

/// Whether a game is drawn by reaching `position` after the `earlier` ones.
pub(crate) fn is_threefold<'a, G: Game>(earlier: impl IntoIterator<Item = &'a G>, position: &G) -> bool {
    G::REPEATS && earlier.into_iter().filter(|&seen| seen == position).count() >= ALLOWED
}

/// The positions that would draw a game by occurring once more: [`is_threefold`] for one past, as a set.
pub(crate) struct Repetitions<'a, G> {
    drawing: HashSet<&'a G, FixedState>,
    /// Tells this set from any other.
    salt: u64,
}

impl<'a, G: Game> Repetitions<'a, G> {
    /// Those of a game that has been through `positions`, if there are any.
    pub(crate) fn after(positions: &'a [G]) -> Option<Repetitions<'a, G>> {
        if !G::REPEATS {
            return None;
        }
        let mut counts: HashMap<&G, usize, FixedState> = HashMap::default();
        let mut repetitions = Repetitions { drawing: HashSet::default(), salt: 0 };
        for position in positions {
            let count = counts.entry(position).or_default();
            *count += 1;
            if *count == ALLOWED {
                repetitions.drawing.insert(position);
                repetitions.salt = repetitions.salt.wrapping_add(identity(position));
            }
        }
        (!repetitions.drawing.is_empty()).then_some(repetitions)
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn draws(&self, position: &G) -> bool {
        self.drawing.contains(position)
    }

    /// A key that `position` shares neither with its symmetric images nor with itself after another past.
    #[cold]
    #[inline(never)]
    pub(crate) fn key(&self, position: &G) -> u64 {
        identity(position) ^ mix(self.salt)
    }
}

fn identity<G: Game>(position: &G) -> u64 {
    mix(position.key()).wrapping_add(hash_of(position))
}
