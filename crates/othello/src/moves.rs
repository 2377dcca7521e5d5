//! Moves, and the iterator over the legal ones.

use std::fmt;

use crate::Square;
use crate::bitboard::{self, Bitboard};

/// An Othello move. Displays as `f5` or `pass`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Places a disc.
    Place(Square),
    /// Legal only for a side that can place no disc, while its opponent can.
    Pass,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Place(square) => square.fmt(f),
            Move::Pass => f.write_str("pass"),
        }
    }
}

/// The legal moves of a position.
pub(crate) struct Moves {
    pub(crate) squares: Bitboard,
    pub(crate) must_pass: bool,
}

impl Iterator for Moves {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        if self.squares == 0 {
            return std::mem::take(&mut self.must_pass).then_some(Move::Pass);
        }
        let square = bitboard::first(self.squares);
        self.squares &= self.squares - 1;
        Some(Move::Place(square))
    }

    /// The last ply of a tree is counted this way, without a loop.
    #[inline(always)]
    fn count(self) -> usize {
        self.squares.count_ones() as usize + usize::from(self.must_pass)
    }
}
