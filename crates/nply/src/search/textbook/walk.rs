//! What the three textbook searches share: leaves, the root's order, and limits.

use rand::seq::SliceRandom;
use smallvec::SmallVec;

use crate::platform::random;
use crate::rules::game::final_value;
use crate::search::limits::Limits;
use crate::{Evaluator, Game, MAX_PLIES, Query, Value};

/// A value, and the line that leads to it.
pub(super) type Searched<G> = Result<(Value, Vec<<G as Game>::Move>), Halt>;

/// Why a walk ended early.
pub(super) enum Halt {
    Limit,
    TooDeep,
}

/// The state of one textbook search.
pub(super) struct Walk<'a, G> {
    pub(super) evaluator: Evaluator<G>,
    pub(super) query: &'a Query,
    pub(super) seed: Option<u64>,
    pub(super) limits: Limits,
    pub(super) depth: u32,
    pub(super) nodes: u64,
    /// Whether any unfinished position was evaluated.
    pub(super) guessed: bool,
}

impl<G: Game> Walk<'_, G> {
    /// Counts a visit. If the search ends at `position`, gives its value for the side to move.
    pub(super) fn leaf_value(&mut self, position: &G, ply: u32) -> Result<Option<Value>, Halt> {
        self.nodes += 1;
        if self.depth > 0 && self.limits.are_reached(self.nodes - 1) {
            return Err(Halt::Limit);
        }
        match final_value(position, ply) {
            None if ply >= self.depth => {
                self.guessed = true;
                Ok(Some(self.evaluator.evaluate(position)))
            }
            None if ply >= MAX_PLIES => Err(Halt::TooDeep),
            value => Ok(value),
        }
    }

    /// The legal moves. A seed shuffles those of the root: a search keeps the
    /// first of its best moves, so each of them is then equally likely.
    pub(super) fn moves(&self, position: &G, ply: u32) -> SmallVec<[G::Move; 64]> {
        let mut moves: SmallVec<_> = position.moves().collect();
        if let (0, Some(seed)) = (ply, self.seed) {
            moves.shuffle(&mut random::seeded(seed));
        }
        moves
    }
}
