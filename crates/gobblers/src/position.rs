//! The position, and what can be asked of it.

use std::fmt;

use nply::{Notation, Side};

use crate::bitboard::{BOARD, Pieces, Squares, beneath, flatten, layer, piece};
use crate::{Size, Square};

/// How many pieces of each size a side owns.
pub(crate) const PIECES_OF_A_SIZE: u32 = 2;

/// A position of Gobblet Gobblers. The default is the empty board.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Gobblers {
    /// The pieces of the side to move, covered ones included.
    pub(crate) own: Pieces,
    pub(crate) other: Pieces,
    pub(crate) turn: Side,
}

impl Gobblers {
    /// The empty board, with all twelve pieces in reserve.
    pub const fn new() -> Gobblers {
        Gobblers { own: 0, other: 0, turn: Side::First }
    }

    /// The pieces on `square`, from the bottom up.
    pub fn stack(&self, square: Square) -> impl Iterator<Item = (Side, Size)> + use<> {
        let board = *self;
        Size::ALL.into_iter().filter_map(move |size| {
            let owner = Side::BOTH.into_iter().find(|&side| board.pieces(side) & piece(size, square) != 0);
            owner.map(|side| (side, size))
        })
    }

    /// The piece that shows on `square`.
    pub fn top(&self, square: Square) -> Option<(Side, Size)> {
        self.stack(square).last()
    }

    /// How many pieces of `size` the `side` has yet to place.
    #[inline(always)]
    pub fn reserve(&self, side: Side, size: Size) -> u32 {
        PIECES_OF_A_SIZE - layer(self.pieces(side), size).count_ones()
    }

    #[inline(always)]
    pub(crate) fn pieces(&self, side: Side) -> Pieces {
        if side == self.turn { self.own } else { self.other }
    }

    /// Those of `pieces` that nothing covers.
    #[inline(always)]
    pub(crate) fn uncovered(&self, pieces: Pieces) -> Pieces {
        pieces & !beneath(self.own | self.other)
    }

    /// The squares on which one of `pieces` is on top.
    #[inline(always)]
    pub(crate) fn showing(&self, pieces: Pieces) -> Squares {
        flatten(self.uncovered(pieces))
    }

    /// The squares that have room for a piece of `size`.
    #[inline(always)]
    pub(crate) fn room_for(&self, size: Size) -> Squares {
        let all = self.own | self.other;
        BOARD & !layer(all | beneath(all), size)
    }

    /// The same board with the other side to move.
    #[inline(always)]
    pub(crate) fn turn_passed(&self) -> Gobblers {
        Gobblers { own: self.other, other: self.own, turn: !self.turn }
    }

    /// All six layers in one word, the mover's lowest.
    #[inline(always)]
    pub(crate) fn layers(&self) -> u64 {
        u64::from(self.own) | u64::from(self.other) << 27
    }

    #[inline(always)]
    pub(crate) fn with_layers(&self, layers: u64) -> Gobblers {
        Gobblers { own: layers as u32 & 0o777_777_777, other: (layers >> 27) as u32, turn: self.turn }
    }
}

impl Default for Gobblers {
    fn default() -> Gobblers {
        Gobblers::new()
    }
}

impl fmt::Debug for Gobblers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.position_text())
    }
}
