//! Moves, and sets of them.

use std::fmt;

use crate::bitboard::Squares;
use crate::{Size, Square};

/// A move of Gobblet Gobblers. Displays as `Lb2` or `a1-b2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Takes a piece of this size from the reserve, and puts it on the square.
    Place(Size, Square),
    /// Lifts the top piece of the first square, and puts it on the second.
    Carry(Square, Square),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Place(size, to) => write!(f, "{}{to}", size.letter()),
            Move::Carry(from, to) => write!(f, "{from}-{to}"),
        }
    }
}

/// Where a piece can come from: the three reserves, the Large first, and then the nine squares.
const SOURCES: usize = 12;

/// The move that each bit of a [`Moves`] stands for: nine targets for each source.
const MOVE_AT: [Move; 128] = {
    let mut table = [Move::Place(Size::Large, Square::from_index(0)); 128];
    let mut index = 0;
    while index < 9 * SOURCES {
        let (source, to) = (index / 9, Square::from_index(index % 9));
        table[index] = match source {
            0..3 => Move::Place(Size::ALL[2 - source], to),
            _ => Move::Carry(Square::from_index(source - 3), to),
        };
        index += 1;
    }
    table
};

/// A set of moves, a bit for each, and the iterator over it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Moves(u128);

impl Moves {
    #[inline(always)]
    pub(crate) fn add_places(&mut self, size: Size, targets: Squares) {
        self.0 |= u128::from(targets) << (9 * (2 - size as usize));
    }

    #[inline(always)]
    pub(crate) fn add_carries(&mut self, from: Square, targets: Squares) {
        self.0 |= u128::from(targets) << (9 * (3 + from.index()));
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.0 == 0
    }

    /// Those of the moves that pass `test`.
    #[inline(always)]
    pub(crate) fn that(self, mut test: impl FnMut(Move) -> bool) -> Moves {
        let (mut rest, mut kept) = (self.0, 0);
        while rest != 0 {
            if test(MOVE_AT[rest.trailing_zeros() as usize % 128]) {
                kept |= rest & rest.wrapping_neg();
            }
            rest &= rest - 1;
        }
        Moves(kept)
    }

    /// These moves or, if there are none, the `others`.
    #[inline(always)]
    pub(crate) fn or_else(self, others: impl FnOnce() -> Moves) -> Moves {
        if self.is_empty() { others() } else { self }
    }
}

impl Iterator for Moves {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        if self.is_empty() {
            return None;
        }
        let mv = MOVE_AT[self.0.trailing_zeros() as usize % 128];
        self.0 &= self.0 - 1;
        Some(mv)
    }

    /// The last ply of a tree is counted this way, without a loop.
    #[inline(always)]
    fn count(self) -> usize {
        self.0.count_ones() as usize
    }
}
