//! A set of squares, and the two operations on it that each kind of CPU has its own code for.

use crate::Square;

/// A set of squares.
pub(crate) type Bitboard = u64;

pub(crate) const COLUMN_A: Bitboard = 0x0101_0101_0101_0101;
/// Columns b to g. A run of flipped discs that is not vertical lies within them.
pub(super) const INNER_COLUMNS: Bitboard = 0x7e7e_7e7e_7e7e_7e7e;

/// The two operations, for one kind of CPU.
pub(crate) trait Kernel: Copy {
    /// The empty squares on which `own` flips something.
    fn legal_squares(self, own: Bitboard, other: Bitboard) -> Bitboard;

    /// The discs of `other` that `own` flips by playing on `square`.
    fn flips(self, own: Bitboard, other: Bitboard, square: Square) -> Bitboard;
}
