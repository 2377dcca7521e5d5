//! The position, and which of its pieces can move.

use nply::Side;

use crate::bitboard::{BOARD, Direction, Squares, between, is_forward, step_back};

/// A position of English draughts. Black starts on squares 1 to 12, and moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Checkers {
    /// By [`Side::index`].
    pub(crate) pieces: [Squares; 2],
    pub(crate) kings: Squares,
    pub(crate) turn: Side,
}

impl Checkers {
    /// The start of a game.
    pub const fn new() -> Checkers {
        Checkers { pieces: [between(1, 12), between(21, 32)], kings: 0, turn: Side::First }
    }

    #[inline(always)]
    pub(crate) fn own(&self) -> Squares {
        self.pieces[self.turn.index()]
    }

    #[inline(always)]
    pub(crate) fn other(&self) -> Squares {
        self.pieces[(!self.turn).index()]
    }

    #[inline(always)]
    pub(crate) fn empty(&self) -> Squares {
        BOARD & !self.pieces[0] & !self.pieces[1]
    }

    /// The mover's pieces that may go in `direction`, if there is room.
    #[inline(always)]
    pub(crate) fn facing(&self, direction: Direction) -> Squares {
        if is_forward(direction, self.turn) { self.own() } else { self.own() & self.kings }
    }

    /// The mover's pieces that have a free square in `direction`.
    #[inline(always)]
    pub(crate) fn steppers(&self, direction: Direction) -> Squares {
        self.facing(direction) & step_back(self.empty(), direction)
    }

    /// The mover's pieces that can capture.
    #[inline(always)]
    pub(crate) fn jumpers(&self) -> Squares {
        let jumpers = |way| self.facing(way) & step_back(self.other() & step_back(self.empty(), way), way);
        jumpers(0) | jumpers(1) | jumpers(2) | jumpers(3)
    }

    #[inline(always)]
    pub(crate) fn is_stuck(&self) -> bool {
        self.steppers(0) | self.steppers(1) | self.steppers(2) | self.steppers(3) == 0 && self.jumpers() == 0
    }
}

impl Default for Checkers {
    fn default() -> Checkers {
        Checkers::new()
    }
}
