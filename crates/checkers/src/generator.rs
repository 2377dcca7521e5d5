//! Move generation, a move at a time and with no list.

use crate::bitboard::{Direction, Squares, step};
use crate::{Checkers, Move};

pub(crate) struct Moves<'a> {
    position: &'a Checkers,
    /// The pieces that have yet to capture, or to step in `direction`.
    pieces: Squares,
    /// `None` if the moves are captures.
    direction: Option<Direction>,
    last_capture: Option<Move>,
}

impl Moves<'_> {
    /// The captures or, if there is none, the steps.
    #[inline(always)]
    pub(crate) fn all(position: &Checkers) -> Moves<'_> {
        let captures = Moves::captures(position);
        if captures.pieces == 0 {
            Moves { pieces: position.steppers(0), direction: Some(0), ..captures }
        } else {
            captures
        }
    }

    #[inline(always)]
    pub(crate) fn captures(position: &Checkers) -> Moves<'_> {
        Moves { position, pieces: position.jumpers(), direction: None, last_capture: None }
    }
}

impl Iterator for Moves<'_> {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        if let Some(branch) = self.last_capture.take().and_then(|last| self.position.next_branch(last)) {
            return Some(*self.last_capture.insert(self.position.finish(branch)));
        }
        while self.pieces == 0 {
            let direction = self.direction.as_mut().filter(|direction| **direction < 3)?;
            *direction += 1;
            self.pieces = self.position.steppers(*direction);
        }
        let begun = Move::new(self.pieces, self.direction.unwrap_or(0));
        self.pieces &= self.pieces - 1;
        Some(if self.direction.is_some() { begun } else { *self.last_capture.insert(self.position.finish(begun)) })
    }
}

impl Checkers {
    /// `capture` with one more jump, in the first direction from `first` on that allows one.
    #[inline(always)]
    fn jump_on(&self, capture: Move, first: Direction) -> Option<Move> {
        let (from, (at, taken)) = (capture.origin(), capture.after_jumps(capture.captures()));
        // A man stays a man until its move is over, so it stops on the last row.
        let is_open = |&way: &Direction| {
            self.facing(way) & from != 0
                && step(step(at, way) & self.other() & !taken, way) & (self.empty() | from) != 0
        };
        (first..4).find(is_open).map(|direction| capture.with_jump(direction))
    }

    /// Jumps on for as long as the piece can.
    #[inline]
    fn finish(&self, mut capture: Move) -> Move {
        while let Some(longer) = self.jump_on(capture, 0) {
            capture = longer;
        }
        capture
    }

    /// Backtracks to the last jump that could have gone another way, and takes that.
    #[inline]
    fn next_branch(&self, mut capture: Move) -> Option<Move> {
        loop {
            let (shorter, direction) = capture.without_last_jump()?;
            if let Some(branch) = self.jump_on(shorter, direction + 1) {
                return Some(branch);
            }
            capture = shorter;
        }
    }
}
