//! Move generation, a move at a time and with no list.

use crate::bitboard::{Direction, Squares, each, step};
use crate::{Checkers, Move};

impl Checkers {
    /// The moves that capture nothing, whether or not a capture forbids them.
    #[inline(always)]
    pub(crate) fn steps(&self, are_allowed: bool) -> impl Iterator<Item = Move> {
        let directions = 0..if are_allowed { 4 } else { 0 };
        directions.flat_map(|direction| each(self.steppers(direction)).map(move |from| Move::new(from, direction)))
    }

    /// Every whole run of jumps of the `jumpers`.
    #[inline(always)]
    pub(crate) fn captures(&self, jumpers: Squares) -> impl Iterator<Item = Move> {
        let (mut jumpers, mut last) = (each(jumpers), None);
        std::iter::from_fn(move || {
            let next_piece = || jumpers.next().map(|from| Move::new(from, 0));
            last = last.and_then(|last| self.next_branch(last)).or_else(next_piece).map(|begun| self.finish(begun));
            last
        })
    }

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
    fn finish(&self, mut capture: Move) -> Move {
        while let Some(longer) = self.jump_on(capture, 0) {
            capture = longer;
        }
        capture
    }

    /// Backtracks to the last jump that could have gone another way, and takes that.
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
