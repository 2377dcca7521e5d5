//! Squares of this board.

/// A square of the board.
pub type Square = nply::Square<8>;
