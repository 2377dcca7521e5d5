//! Moves, and the iterator over the legal ones.

use std::fmt;

use crate::bitboard::{self, Bitboard, bit};
use crate::{Othello, Square};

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
    squares: Bitboard,
    /// These come first.
    preferred: Bitboard,
    must_pass: bool,
}

impl Moves {
    #[inline(always)]
    pub(crate) fn new(position: &Othello, preferred: Bitboard) -> Moves {
        let &Othello { own, other, .. } = position;
        let squares = position.legal_squares(own, other);
        Moves { squares, preferred, must_pass: squares == 0 && position.legal_squares(other, own) != 0 }
    }
}

impl Iterator for Moves {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        if self.squares == 0 {
            return std::mem::take(&mut self.must_pass).then_some(Move::Pass);
        }
        let square = bitboard::first_preferring(self.squares, self.preferred);
        self.squares = if self.preferred == 0 { self.squares & (self.squares - 1) } else { self.squares ^ bit(square) };
        Some(Move::Place(square))
    }

    /// The last ply of a tree is counted this way, without a loop.
    #[inline(always)]
    fn count(self) -> usize {
        self.squares.count_ones() as usize + usize::from(self.must_pass)
    }
}
