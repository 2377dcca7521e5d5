//! The two sizes of board. The small one is the corner of the large one from a1 to f6.

use crate::bitboard::{self, Bitboard};

/// A size of board. Squares outside it stay empty, so only a search for empty squares has to know of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Board {
    Large,
    Small,
}

/// The squares of a board, and those that matter in its strategy.
pub(crate) struct Regions {
    pub(crate) all: Bitboard,
    /// The first and the last column.
    pub(crate) sides: Bitboard,
    /// The first and the last row.
    pub(crate) ends: Bitboard,
    pub(crate) corners: Bitboard,
    /// Diagonally next to a corner.
    pub(crate) x_squares: Bitboard,
    /// On an edge and next to a corner.
    pub(crate) c_squares: Bitboard,
}

static REGIONS: [Regions; 2] = [Regions::of(8), Regions::of(6)];

impl Board {
    pub(crate) const BOTH: [Board; 2] = [Board::Large, Board::Small];
    pub(crate) const NAMES: [&str; 2] = ["8x8", "6x6"];

    /// The squares along an edge.
    #[inline(always)]
    pub(crate) const fn width(self) -> usize {
        8 - 2 * self as usize
    }

    #[inline(always)]
    pub(crate) const fn squares(self) -> usize {
        self.width() * self.width()
    }

    #[inline(always)]
    pub(crate) const fn regions(self) -> &'static Regions {
        &REGIONS[self as usize]
    }

    /// The shift that takes it to the middle of the 64 bits, where their quadrants and symmetries are its own.
    #[inline(always)]
    pub(crate) const fn centring(self) -> u32 {
        9 * self as u32
    }

    #[inline(always)]
    pub(crate) const fn symmetric(self, set: Bitboard, index: usize) -> Bitboard {
        bitboard::symmetric(set << self.centring(), index) >> self.centring()
    }

    /// The quadrants that have an odd number of `empty` squares. Moving there tends to win the last move in them.
    #[inline(always)]
    pub(crate) const fn odd_quadrants(self, empty: Bitboard) -> Bitboard {
        // Folds each quadrant's parity into its first square, then spreads it again.
        let mut parity = empty << self.centring();
        parity ^= parity >> 16;
        parity ^= parity >> 8;
        parity ^= parity >> 2;
        parity ^= parity >> 1;
        ((parity & 0x0000_0011_0000_0011) * 0x0f0f_0f0f) >> self.centring()
    }
}

/// A `set` of the small board on a large one, whose quadrants are the four by four squares at its corners.
/// Out of line, since it would slow the large board's code beside it.
#[inline(never)]
pub(crate) const fn enlarged(set: Bitboard) -> Bitboard {
    const QUADRANT: Bitboard = 0x0f0f_0f0f;
    set & QUADRANT | (set >> 2 & QUADRANT) << 4 | (set >> 16 & QUADRANT) << 32 | (set >> 18 & QUADRANT) << 36
}

impl Regions {
    const fn of(width: u32) -> Regions {
        /// Two columns, which are so far from the edges.
        const fn columns(width: u32, inset: u32) -> Bitboard {
            bitboard::COLUMN_A * (1 << inset | 1 << (width - 1 - inset))
        }
        let all = (bitboard::COLUMN_A >> (64 - 8 * width)) * ((1 << width) - 1);
        let (sides, inner_sides) = (columns(width, 0) & all, columns(width, 1) & all);
        let (ends, inner_ends) = (bitboard::transpose(sides), bitboard::transpose(inner_sides));
        let c_squares = sides & inner_ends | inner_sides & ends;
        Regions { all, sides, ends, corners: sides & ends, x_squares: inner_sides & inner_ends, c_squares }
    }
}
