//! The position, and what can be asked of it.

use std::fmt;
use std::hash::{Hash, Hasher};

use nply::{Notation, Side};

use crate::bitboard::{self, Bitboard, bit};
use crate::board::Board;
use crate::{Move, Square};

/// An Othello position. Black is [`Side::First`]; the default is the start.
///
/// [`variant_start("6x6")`](Notation::variant_start) gives the small board, whose squares are a1 to f6.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Othello {
    /// The discs of the side to move.
    pub(crate) own: Bitboard,
    pub(crate) other: Bitboard,
    pub(crate) turn: Side,
    pub(crate) board: Board,
}

impl Othello {
    /// The start: White on d4 and e5, Black on e4 and d5, Black to move.
    pub const fn new() -> Othello {
        Othello::start(Board::Large)
    }

    pub(crate) const fn start(board: Board) -> Othello {
        let (black, white): (Bitboard, Bitboard) = (1 << 28 | 1 << 35, 1 << 27 | 1 << 36);
        Othello { own: black >> board.centring(), other: white >> board.centring(), turn: Side::First, board }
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
            Move::Place(square) if self.empty() & bit(square) != 0 => bitboard::flips(self.own, self.other, square),
            _ => 0,
        })
    }

    /// The empty squares on which `side` would flip something, whether or not it is to move.
    #[inline(always)]
    pub fn mobility(&self, side: Side) -> u32 {
        self.legal_squares(self.discs(side), self.discs(!side)).count_ones()
    }

    /// The discs of `side`, with a bit for each at its square's [index](nply::Square::index).
    #[inline(always)]
    pub fn discs(&self, side: Side) -> u64 {
        if side == self.turn { self.own } else { self.other }
    }

    #[inline(always)]
    pub(crate) fn empty(&self) -> Bitboard {
        self.board.regions().all & !(self.own | self.other)
    }

    /// Where on this board the discs `own` flip something.
    #[inline(always)]
    pub(crate) fn legal_squares(&self, own: Bitboard, other: Bitboard) -> Bitboard {
        bitboard::legal_squares(own, other) & self.board.regions().all
    }
}

/// How far `own` is ahead if the game ends here. Empty squares go to the winner.
#[inline(always)]
pub(crate) fn final_margin(own: Bitboard, other: Bitboard, empty: Bitboard) -> i32 {
    let lead = own.count_ones() as i32 - other.count_ones() as i32;
    lead + lead.signum() * empty.count_ones() as i32
}

/// The board shares a word with the turn, which saves a round of hashing.
impl Hash for Othello {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.own, self.other, self.turn as isize + 2 * self.board as isize).hash(hasher);
    }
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
