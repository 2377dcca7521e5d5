//! What a search found.

use std::fmt;
use std::time::Duration;

use crate::{Game, History, Score};

/// What a search found out about a position.
#[derive(Clone)]
#[non_exhaustive]
pub struct Analysis<G: Game> {
    /// The score, for the side to move.
    pub score: Score,
    /// The best line, passes included. It ends before the first roll of any dice, and is empty only
    /// when one is due or the game is over.
    #[doc(alias("PV", "principal variation"))]
    pub line: Vec<G::Move>,
    /// How many plies ahead the search finished looking. With dice, how many decisions.
    pub depth: u32,
    /// The positions visited.
    pub nodes: u64,
    /// How many playouts the estimates are the mean of: their mean margin or, in a game without one, their
    /// mean result from -1 to +1. If there are none, estimates come from the evaluation.
    pub playouts: u64,
    /// The time taken.
    pub elapsed: Duration,
    /// Every legal move, best first, if [all moves](crate::Query::all_moves) were asked for; or the
    /// [best few](crate::Query::lines). Where a roll is due they are the rolls, luckiest first.
    pub moves: Vec<ScoredMove<G>>,
}

impl<G: Game> Analysis<G> {
    /// The best move. `None` means that the game is over or a roll is due, and nothing else.
    pub fn best(&self) -> Option<G::Move> {
        self.line.first().copied()
    }

    /// An analysis of a position alone, without the proofs that its `history` might undo.
    #[doc(hidden)]
    #[must_use]
    pub fn after(mut self, history: &History<G>) -> Analysis<G> {
        for score in self.moves.iter_mut().map(|scored| &mut scored.score).chain([&mut self.score]) {
            *score = history.upheld(*score);
        }
        self
    }

    /// An analysis with no effort recorded yet.
    pub(crate) fn new(score: Score, line: Vec<G::Move>, depth: u32) -> Analysis<G> {
        Analysis { score, line, depth, nodes: 0, playouts: 0, elapsed: Duration::ZERO, moves: Vec::new() }
    }
}

/// One legal move and its score.
#[derive(Clone)]
#[non_exhaustive]
pub struct ScoredMove<G: Game> {
    /// The move.
    pub mv: G::Move,
    /// Its score for the side that plays it. A distance counts the move itself.
    pub score: Score,
    /// The expected line, starting with the move.
    pub line: Vec<G::Move>,
}

// Written out because a derive would ask the position to be `Debug` too.
impl<G: Game> fmt::Debug for Analysis<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Analysis { score, line, depth, nodes, moves, .. } = self;
        write!(f, "{score} by {line:?} at depth {depth}, {nodes} nodes, moves {moves:?}")
    }
}

impl<G: Game> fmt::Debug for ScoredMove<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {}", self.mv, self.score)
    }
}
