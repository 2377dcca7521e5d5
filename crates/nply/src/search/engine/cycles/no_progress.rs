//! A no-progress rule in the search.
//!
//! A pass that counts knows the rule's countdown at each ply, and has table entries for each count. So it is exact,
//! but meets fewer transpositions. A pass that cannot reach the rule searches the bare game instead.

use std::cell::Cell;

use crate::rules::countdown::Countdown;
use crate::search::engine::node_result::{NodeResult, Trust};
use crate::search::engine::worker::Worker;
use crate::{Bounds, Game, MAX_PLIES, Value};

/// The countdown at each ply of the line that is being searched. There is none in a pass over the bare game.
#[derive(Default)]
pub(crate) struct Countdowns(Vec<Cell<Countdown>>);

impl Countdowns {
    pub(crate) fn begin(&mut self, at_root: Countdown) {
        self.0.clear();
        self.0.resize(if at_root == Countdown::NEVER { 0 } else { MAX_PLIES as usize + 2 }, Cell::new(at_root));
    }
}

impl<G: Game> Worker<'_, G> {
    /// In a game with no such rule, this test and all that depends on it are compiled away.
    #[inline(always)]
    pub(crate) fn is_counting(&self) -> bool {
        G::NO_PROGRESS_PLIES.is_some() && !self.countdowns.0.is_empty()
    }

    #[inline(always)]
    pub(crate) fn countdown(&self, ply: u32) -> Countdown {
        if self.is_counting() { self.countdowns.0[ply as usize].get() } else { Countdown::NEVER }
    }

    /// The position after `mv`, which takes the next place in the line. `position` is at `ply`.
    #[inline(always)]
    pub(crate) fn play(&self, position: &G, mv: G::Move, ply: u32) -> G {
        if self.is_counting() {
            self.countdowns.0[ply as usize + 1].set(self.countdown(ply).after(position, mv));
        }
        position.play(mv)
    }
}

/// Whether what a pass over the bare game has `found` within a window may stand for one that counts.
pub(crate) fn stands(countdown: Countdown, found: NodeResult, (alpha, beta): (Value, Value)) -> bool {
    let is_estimate = found.trust < Trust::PROVEN && found.value.plies().is_none();
    let claimed = Bounds::found_within(found.value, alpha, beta);
    is_estimate || countdown.weakened(claimed) == claimed
}
