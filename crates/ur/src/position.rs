//! A position, as the side to move sees it.

use nply::Side;

pub(crate) const MOST_PIECES: u8 = 7;
/// A piece that waits is on square 0 of its path, and one that is borne off on this.
pub(crate) const OFF: u8 = 15;
/// The squares that both paths have, a bit for each.
pub(crate) const SHARED: u16 = 0xff << 5;
pub(crate) const ROSETTES: u16 = 1 << 4 | 1 << 8 | 1 << 14;

/// A position of the Royal Game of Ur.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ur {
    /// The side to move.
    pub(crate) own: Pieces,
    pub(crate) other: Pieces,
    pub(crate) turn: Side,
    /// `None` before the side to move has rolled.
    pub(crate) roll: Option<u8>,
    /// How many pieces each side has in all.
    pub(crate) variant: u8,
}

/// Where one side's pieces are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pieces {
    /// A bit for each square of its path, from 1 to 14.
    pub(crate) squares: u16,
    pub(crate) waiting: u8,
    /// Those that are not borne off.
    pub(crate) left: u8,
}

impl Pieces {
    #[inline(always)]
    pub(crate) fn new(squares: u16, waiting: u8) -> Pieces {
        Pieces { squares, waiting, left: waiting + squares.count_ones() as u8 }
    }

    /// Whether to swap is a branch that the CPU could not predict, so each is handled as one word.
    #[inline(always)]
    pub(crate) fn swapped_if(swaps: bool, one: Pieces, other: Pieces) -> [Pieces; 2] {
        let word = |it: Pieces| u32::from(it.squares) | u32::from(it.waiting) << 16 | u32::from(it.left) << 24;
        let pieces = |word: u32| Pieces { squares: word as u16, waiting: (word >> 16) as u8, left: (word >> 24) as u8 };
        let change = std::hint::select_unpredictable(swaps, word(one) ^ word(other), 0);
        [pieces(word(one) ^ change), pieces(word(other) ^ change)]
    }

    /// Those on its first four squares.
    #[inline(always)]
    pub(crate) fn start(self) -> usize {
        usize::from(self.squares >> 1 & 15)
    }

    /// Those on the shared squares.
    #[inline(always)]
    pub(crate) fn lane(self) -> usize {
        usize::from(self.squares >> 5 & 255)
    }

    /// How many pieces are left, and which of the last two squares they hold. No capture can undo either.
    #[inline(always)]
    pub(crate) fn stage(self) -> usize {
        usize::from(self.left) << 2 | usize::from(self.squares >> 13 & 3)
    }
}

impl Ur {
    /// The start of the usual game, with seven pieces a side.
    pub fn new() -> Ur {
        Ur::start(MOST_PIECES)
    }

    /// The start with so many `pieces` a side, or `None` unless that is from 1 to 7.
    pub fn with_pieces(pieces: u8) -> Option<Ur> {
        (1..=MOST_PIECES).contains(&pieces).then(|| Ur::start(pieces))
    }

    fn start(variant: u8) -> Ur {
        Ur { own: Pieces::new(0, variant), other: Pieces::new(0, variant), turn: Side::First, roll: None, variant }
    }

    pub(crate) fn pieces(&self, side: Side) -> Pieces {
        if side == self.turn { self.own } else { self.other }
    }

    pub(crate) fn borne_off(&self, side: Side) -> u8 {
        self.variant - self.pieces(side).left
    }

    /// Whose piece is on the board at `column` and `row`.
    pub(crate) fn piece_at(&self, column: usize, row: usize) -> Option<Side> {
        let has =
            |&side: &Side| square_at(side, column, row).is_some_and(|it| self.pieces(side).squares >> it & 1 == 1);
        Side::BOTH.into_iter().find(has)
    }
}

impl Default for Ur {
    fn default() -> Ur {
        Ur::new()
    }
}

/// The column and the row of a `square` of the path of `side`. Pieces leave by the gap after the last one.
pub(crate) fn place(side: Side, square: u8) -> (usize, usize) {
    let (square, row) = (usize::from(square), if side == Side::First { 2 } else { 0 });
    match square {
        ..=4 => (4 - square, row),
        5..=12 => (square - 5, 1),
        _ => (20 - square, row),
    }
}

/// The square of the path of `side` that lies at `column` and `row`, if one does.
pub(crate) fn square_at(side: Side, column: usize, row: usize) -> Option<u8> {
    (1..OFF).find(|&square| place(side, square) == (column, row))
}

/// Whether the board has a square at `column` and `row`.
pub(crate) fn is_square(column: usize, row: usize) -> bool {
    row == 1 || !(4..6).contains(&column)
}
