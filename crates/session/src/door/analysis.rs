//! What a search of any game found.

use std::time::Duration;

use nply::{Analysis, Notation, Score};

use super::moves::Move;

/// An [`Analysis`] without its type.
#[derive(Clone, Debug)]
pub struct AnyAnalysis {
    pub score: Score,
    /// Empty only when the game is over.
    pub line: Vec<Move>,
    pub depth: u32,
    pub nodes: u64,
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

/// Whoever wants to hear of each finished depth. With `None`, no report is converted.
pub type Listener<'a> = Option<&'a mut (dyn FnMut(&AnyAnalysis) + Send)>;

impl AnyAnalysis {
    #[inline(never)]
    pub(super) fn new<G: Notation>(position: &G, analysis: &Analysis<G>) -> AnyAnalysis {
        let &Analysis { score, depth, nodes, elapsed, .. } = analysis;
        let mut moves = Vec::new();
        for scored in &analysis.moves {
            let (mv, line) = (Move::new(position, scored.mv), Move::line(position, &scored.line));
            moves.push(AnyScoredMove { mv, score: scored.score, line });
        }
        AnyAnalysis { score, line: Move::line(position, &analysis.line), depth, nodes, elapsed, moves }
    }

    pub fn best(&self) -> Option<&Move> {
        self.line.first()
    }
}

/// Passes the reports of a search of `position` on to `listener`.
pub(super) fn relay<G: Notation>(position: &G, mut listener: Listener<'_>) -> impl FnMut(&Analysis<G>) + Send {
    move |analysis| {
        if let Some(listener) = &mut listener {
            listener(&AnyAnalysis::new(position, analysis));
        }
    }
}
