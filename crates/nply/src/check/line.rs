//! The line of play under examination.

use crate::Game;

/// More moves than this in one position are taken for an iterator that never ends.
pub(super) const MOST_MOVES: usize = 1 << 16;

/// The legal moves, and no more than one too many.
pub(super) fn moves_of<G: Game>(position: &G) -> Vec<G::Move> {
    position.moves().take(MOST_MOVES + 1).collect()
}

/// The moves from the start to where the check is looking. Unlike a
/// [`History`](crate::History), it keeps a move that made the game panic.
pub(super) struct Line<G: Game> {
    pub(super) positions: Vec<G>,
    pub(super) moves: Vec<G::Move>,
    /// How a legal move of a position is written in a failure.
    pub(super) write: fn(&G, G::Move) -> String,
}

impl<G: Game> Line<G> {
    pub(super) fn position(&self) -> &G {
        &self.positions[self.positions.len() - 1]
    }

    pub(super) fn push(&mut self, mv: G::Move) {
        self.moves.push(mv);
        self.positions.push(self.position().play(mv));
    }

    /// Takes back the last move, if there is one.
    pub(super) fn pop(&mut self) -> bool {
        let popped = self.moves.pop().is_some();
        self.positions.truncate(self.moves.len() + 1);
        popped
    }

    /// Starts again and plays `moves`, for as long as they are legal. Says whether all were.
    pub(super) fn replay(&mut self, moves: &[G::Move]) -> bool {
        self.moves.clear();
        self.positions.truncate(1);
        moves.iter().all(|&mv| {
            let is_legal = self.position().moves().take(MOST_MOVES).any(|legal| legal == mv);
            if is_legal {
                self.push(mv);
            }
            is_legal
        })
    }

    /// `the start`, or `the position after a1 b2`.
    pub(super) fn place(&self, moves: &[G::Move]) -> String {
        if moves.is_empty() { "the start".to_owned() } else { format!("the position after {}", self.list(moves, " ")) }
    }

    /// The texts of `moves` from the start.
    pub(super) fn list(&self, moves: &[G::Move], separator: &str) -> String {
        let mut position = self.positions[0].clone();
        let texts = moves.iter().map(|&mv| {
            let after = position.play(mv);
            (self.write)(&std::mem::replace(&mut position, after), mv)
        });
        texts.collect::<Vec<_>>().join(separator)
    }

    /// The text of a legal move at the end of the line.
    pub(super) fn name(&self, mv: G::Move) -> String {
        (self.write)(self.position(), mv)
    }
}
