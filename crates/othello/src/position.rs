//! The position, and what can be asked of it.

use std::fmt;

use nply::{Notation, Side};

use crate::bitboard::{self, Bitboard, bit};
use crate::{Move, Square};

/// An Othello position. Black is [`Side::First`]; the default is the start.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Othello {
    /// The discs of the side to move.
    pub(crate) own: Bitboard,
    pub(crate) other: Bitboard,
    pub(crate) turn: Side,
}

impl Othello {
    /// The start: White on d4 and e5, Black on e4 and d5, Black to move.
    pub const fn new() -> Othello {
        Othello { own: 1 << 28 | 1 << 35, other: 1 << 27 | 1 << 36, turn: Side::First }
    }

    /// Whose disc is on `square`.
    pub fn disc(&self, square: Square) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.discs(side) & bit(square) != 0)
    }

    /// How many discs `side` has on the board.
    #[inline(always)]
    pub fn count(&self, side: Side) -> u32 {
        self.discs(side).count_ones()
    }

    /// How many squares are empty.
    #[inline(always)]
    pub fn empties(&self) -> u32 {
        self.empty().count_ones()
    }

    /// The discs that `mv` flips: none for a pass, or for a move that is not legal.
    pub fn flips(&self, mv: Move) -> impl Iterator<Item = Square> + use<> {
        bitboard::squares(match mv {
            Move::Place(square) if self.disc(square).is_none() => bitboard::flips(self.own, self.other, square),
            _ => 0,
        })
    }

    /// The empty squares on which `side` would flip something, whether or not it is to move.
    #[inline(always)]
    pub fn mobility(&self, side: Side) -> u32 {
        bitboard::legal_squares(self.discs(side), self.discs(!side)).count_ones()
    }

    /// The discs of `side`, with a bit for each at its square's [index](nply::Square::index).
    #[inline(always)]
    pub fn discs(&self, side: Side) -> u64 {
        if side == self.turn { self.own } else { self.other }
    }

    #[inline(always)]
    pub(crate) fn empty(&self) -> Bitboard {
        !(self.own | self.other)
    }
}

/// How far `own` is ahead if the game ends here. Empty squares go to the winner.
#[inline(always)]
pub(crate) fn final_margin(own: Bitboard, other: Bitboard) -> i32 {
    let lead = own.count_ones() as i32 - other.count_ones() as i32;
    lead + lead.signum() * (own | other).count_zeros() as i32
}

impl Default for Othello {
    fn default() -> Othello {
        Othello::new()
    }
}

impl fmt::Debug for Othello {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.position_text())
    }
}
