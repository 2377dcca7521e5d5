//! Threefold repetition: the third occurrence of a position draws the game.
//!
//! A side that can force a result can do so without coming back to a position. So of a game's past only
//! the positions that have occurred twice matter, and a search that takes those for draws is exact. Its
//! values do not depend on the path, and are safe in a table under keys of their own.
//!
//! The positions at which a no-progress rule is about to end the game are draws in the same way.

use std::collections::{HashMap, HashSet};

use foldhash::fast::FixedState;

use crate::hash::{hash_of, mix};
use crate::{Game, History};

/// How often a position may occur without drawing the game.
const ALLOWED: usize = 2;

/// Whether the past of a game of `G` can draw it.
#[inline(always)]
pub(crate) const fn has_past<G: Game>() -> bool {
    G::REPEATS || G::NO_PROGRESS_PLIES.is_some()
}

/// Whether a game is drawn by reaching `position` after the `earlier` ones.
pub(crate) fn is_threefold<'a, G: Game>(earlier: impl IntoIterator<Item = &'a G>, position: &G) -> bool {
    G::REPEATS && earlier.into_iter().filter(|&seen| seen == position).nth(ALLOWED - 1).is_some()
}

/// The positions that would draw a game if it reached them.
pub(crate) struct Repetitions<G> {
    drawing: HashSet<G, FixedState>,
    /// Tells this set from any other.
    salt: u64,
}

impl<G: Game> Repetitions<G> {
    /// Those of a game in play, if there are any.
    pub(crate) fn after(history: &History<G>) -> Option<Repetitions<G>> {
        if !has_past::<G>() {
            return None;
        }
        let mut counts: HashMap<&G, usize, FixedState> = HashMap::default();
        let mut drawing: HashSet<G, FixedState> = last_chances(history).into_iter().collect();
        for position in history.positions().iter().filter(|_| G::REPEATS) {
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

/// Where the game is drawn for lack of progress, if that is within two plies: each side's last chance to avoid it.
/// Further on, the same position could be reached both in time and too late.
fn last_chances<G: Game>(history: &History<G>) -> Vec<G> {
    let Some(patience @ 1..=2) = history.patience() else { return Vec::new() };
    let (mut earlier, mut reached) = (Vec::new(), vec![history.position().clone()]);
    for _ in 0..patience {
        let stalls = |position: &G| {
            position.moves().filter(|&mv| !position.is_progress(mv)).map(|mv| position.play(mv)).collect::<Vec<G>>()
        };
        let next = reached.iter().flat_map(stalls).filter(|position| position.outcome().is_none()).collect();
        earlier.append(&mut std::mem::replace(&mut reached, next));
    }
    reached.retain(|position| !earlier.contains(position));
    reached
}
