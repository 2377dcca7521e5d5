//! How all that a picture can show is numbered, as a network's inputs. Files depend on it: `docs/training.md` has it.

use crate::{Piece, Point, Shape, Side};

/// What a place can hold: a piece, a change in whether it is a gap, or the two hexadecimal digits of a number.
pub const PIECES: usize = 15;
pub(crate) const GAP: usize = PIECES;
pub const LOW_DIGIT: usize = 16;
pub const HIGH_DIGIT: usize = 32;
pub const KINDS: usize = 48;

/// The numbering for one size of board and one side to move.
///
/// Its places are the cells along the rows, each kind of piece in reserve, and the two counts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slots {
    pub(crate) columns: usize,
    pub(crate) rows: usize,
    pub(crate) turn: Side,
}

/// The slots by which a position differs from the one before.
#[derive(Clone, Debug, Default)]
pub(crate) struct Changes {
    pub(crate) added: Vec<u32>,
    pub(crate) removed: Vec<u32>,
}

/// A piece's number, below [`PIECES`].
#[inline(always)]
pub(crate) fn kind_of(piece: Piece) -> usize {
    let shape = match piece.shape {
        Shape::Disc => 0,
        Shape::Mark => 1,
        Shape::Small => 2,
        Shape::Medium => 3,
        Shape::Large => 4,
        Shape::King => 5,
        Shape::Glyph { symbol, .. } => symbol as usize % (PIECES / 2),
    };
    2 * shape + piece.side.index()
}

impl Slots {
    #[inline(always)]
    pub(crate) fn cells(self) -> usize {
        self.columns * self.rows
    }

    #[inline(always)]
    pub(crate) fn places(self) -> usize {
        self.cells() + PIECES + 2
    }

    /// How many slots there are, for both sides to move.
    pub(crate) fn count(self) -> usize {
        Slots::count_for(self.places())
    }

    pub(crate) fn count_for(places: usize) -> usize {
        places.saturating_mul(2 * KINDS)
    }

    #[inline(always)]
    pub(crate) fn slot(self, kind: usize, place: usize) -> u32 {
        ((self.turn.index() * KINDS + kind) * self.places() + place) as u32
    }

    /// `None` if the cell is off the board.
    #[inline(always)]
    pub(crate) fn of_piece(self, piece: Piece, cell: Point) -> Option<u32> {
        let is_on_board = cell.column() < self.columns && cell.row() < self.rows;
        is_on_board.then(|| self.slot(kind_of(piece), cell.row() * self.columns + cell.column()))
    }

    pub(crate) fn is_piece(self, slot: usize) -> bool {
        slot / self.places() % KINDS < PIECES
    }
}
