//! What a search of any game found.

use std::time::Duration;

use nply::{Analysis, Notation, Score};

use super::moves::Move;

/// An [`Analysis`] without its type.
#[derive(Clone, Debug)]
pub struct AnyAnalysis {
    pub score: Score,
    /// Empty only when the game is over, or a roll is due.
    pub line: Vec<Move>,
    pub depth: u32,
    pub nodes: u64,
    /// Above 0 if the estimates are the mean of playouts.
    pub playouts: u64,
    pub elapsed: Duration,
    /// Every legal move, best first, if the query asked for them.
    pub moves: Vec<AnyScoredMove>,
}

#[derive(Clone, Debug)]
pub struct AnyScoredMove {
    pub mv: Move,
    pub score: Score,
    /// Starts with the move.
    pub line: Vec<Move>,
}

/// Whoever wants to hear of each finished depth.
pub type Listener<'a> = Option<&'a mut (dyn FnMut(&dyn Report) + Send)>;

/// What a search has found so far. Only what is asked for is converted: every move's line may cost more than the search.
pub trait Report {
    /// With no [`moves`](AnyAnalysis::moves).
    fn best_line(&self) -> AnyAnalysis;
    fn whole(&self) -> AnyAnalysis;
}

impl<G: Notation> Report for (&G, &Analysis<G>) {
    #[inline(never)]
    fn best_line(&self) -> AnyAnalysis {
        let (position, &Analysis { score, ref line, depth, nodes, playouts, elapsed, .. }) = *self;
        AnyAnalysis { score, line: Move::line(position, line), depth, nodes, playouts, elapsed, moves: Vec::new() }
    }

    #[inline(never)]
    fn whole(&self) -> AnyAnalysis {
        let ((position, analysis), mut whole) = (*self, self.best_line());
        for scored in &analysis.moves {
            let (mv, line) = (Move::new(position, scored.mv), Move::line(position, &scored.line));
            whole.moves.push(AnyScoredMove { mv, score: scored.score, line });
        }
        whole
    }
}

impl AnyAnalysis {
    pub fn best(&self) -> Option<&Move> {
        self.line.first()
    }
}

/// Passes the reports of a search of `position` on to `listener`.
pub(super) fn relay<G: Notation>(position: &G, mut listener: Listener<'_>) -> impl FnMut(&Analysis<G>) + Send {
    move |analysis| {
        if let Some(listener) = &mut listener {
            listener(&(position, analysis));
        }
    }
}
