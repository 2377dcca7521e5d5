//! What the textbook searches share: leaves, the root's order, and limits.

use rand::seq::SliceRandom;
use smallvec::SmallVec;

use crate::platform::random;
use crate::rules::chance::{estimated_mean, final_mean};
use crate::rules::values::final_value;
pub(super) use crate::search::chance::Halt;
use crate::search::chance::Horizon;
use crate::search::limits::Limits;
use crate::{Evaluator, Game, MAX_PLIES, Query, Value};

/// A value, and the line that leads to it.
pub(super) type Searched<G> = Result<(Value, Vec<<G as Game>::Move>), Halt>;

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
        self.count_visit()?;
        match final_value(position, ply) {
            None if ply >= self.depth => {
                self.guessed = true;
                Ok(Some(self.evaluator.evaluate(position)))
            }
            None if ply >= MAX_PLIES => Err(Halt::TooDeep),
            value => Ok(value),
        }
    }

    /// The same with dice, where it gives a mean.
    pub(super) fn leaf_mean(&mut self, position: &G, horizon: Horizon) -> Result<Option<f64>, Halt> {
        self.count_visit()?;
        match position.outcome() {
            None if horizon.decisions == 0 => {
                self.guessed = true;
                Ok(Some(estimated_mean(&mut self.evaluator, position)))
            }
            None if horizon.ply >= MAX_PLIES => Err(Halt::TooDeep),
            outcome => Ok(outcome.map(|outcome| final_mean(outcome, position.turn()))),
        }
    }

    fn count_visit(&mut self) -> Result<(), Halt> {
        self.nodes += 1;
        if self.depth > 0 && self.limits.are_reached(self.nodes - 1) { Err(Halt::Limit) } else { Ok(()) }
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
