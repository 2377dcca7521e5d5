//! Threefold repetition: the third occurrence of a position draws the game.
//!
//! A side that can force a result can do so without coming back to a position. So of a game's past only
//! the positions that have occurred twice matter, and a search that takes those for draws is exact. Its
//! values do not depend on the path, and are safe in a table under keys of their own.

use std::collections::{HashMap, HashSet};

use foldhash::fast::FixedState;

use super::history::{ALLOWED, has_past};
use crate::platform::hash::{hash_of, mix};
use crate::{Game, History, Score, Value};

/// The positions that would draw a game if it reached them.
pub(crate) struct Repetitions<G> {
    drawing: HashSet<G, FixedState>,
    /// Tells this set from any other.
    salt: u64,
}

impl<G: Game> Repetitions<G> {
    /// Those of a game in play, if there are any.
    pub(crate) fn after(history: &History<G>) -> Option<Repetitions<G>> {
        if !G::REPEATS || G::HAS_CHANCE {
            return None;
        }
        let (mut counts, mut drawing) = (HashMap::<&G, usize, FixedState>::default(), HashSet::default());
        for position in history.since_progress() {
            let count = counts.entry(position).or_default();
            *count += 1;
            if *count == ALLOWED {
                drawing.insert(position.clone());
            }
        }
        let salt = drawing.iter().map(identity).fold(0, u64::wrapping_add);
        (!drawing.is_empty()).then_some(Repetitions { drawing, salt })
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn draws(&self, position: &G) -> bool {
        self.drawing.contains(position)
    }

    pub(crate) fn positions(&self) -> impl Iterator<Item = &G> {
        self.drawing.iter()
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

impl<G: Game> History<G> {
    /// A `score` from a search that ignored the rules about the past: an estimate, if those might undo its proof.
    pub(crate) fn upheld(&self, score: Score) -> Score {
        let value = score.value();
        let is_untouched = || {
            let can_repeat = || value != Value::win_in(1) && Repetitions::after(self).is_some();
            self.outcome().is_none() && self.countdown().upholds(value) && !can_repeat()
        };
        let stands = !has_past::<G>() || value == Value::ZERO || self.position().outcome().is_some() || is_untouched();
        if stands { score } else { Score::estimate(value) }
    }
}
