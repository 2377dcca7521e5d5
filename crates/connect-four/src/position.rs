//! The position, and what can be read off it.

use nply::Side;

use crate::bitboard::{BOARD, BOTTOM, Cells};

/// A position. The default is the empty board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ConnectFour {
    /// The stones of the side to move.
    pub(crate) own: Cells,
    pub(crate) taken: Cells,
    /// The cells, free or not, that complete a four for the side to move, and for its opponent.
    pub(crate) own_fours: Cells,
    pub(crate) other_fours: Cells,
}

impl ConnectFour {
    /// The empty board.
    pub fn new() -> ConnectFour {
        ConnectFour::default()
    }

    #[inline(always)]
    pub(crate) fn mover(&self) -> Side {
        Side::BOTH[self.taken.count_ones() as usize % 2]
    }

    #[inline(always)]
    pub(crate) fn other(&self) -> Cells {
        self.own ^ self.taken
    }

    #[inline(always)]
    pub(crate) fn is_lost(&self) -> bool {
        self.other_fours & self.other() != 0
    }

    #[inline(always)]
    pub(crate) fn free(&self) -> Cells {
        BOARD ^ self.taken
    }

    /// Where the next stone of each column lands.
    #[inline(always)]
    pub(crate) fn landing(&self) -> Cells {
        (self.taken + BOTTOM) & BOARD
    }

    /// The same, unless the game is over.
    #[inline(always)]
    pub(crate) fn playable(&self) -> Cells {
        if self.is_lost() { 0 } else { self.landing() }
    }

    /// The moves after which the opponent cannot win at once.
    #[inline(always)]
    pub(crate) fn safe(&self) -> Cells {
        let blocks = self.playable() & self.other_fours;
        let allowed = if blocks == 0 { self.playable() } else { blocks * Cells::from(blocks.is_power_of_two()) };
        allowed & !(self.other_fours >> 1)
    }

    pub(crate) fn stone(&self, column: usize, row: usize) -> Option<Side> {
        let cell = 1 << (7 * column + 5 - row);
        (self.taken & cell != 0).then(|| if self.own & cell != 0 { self.mover() } else { !self.mover() })
    }
}
