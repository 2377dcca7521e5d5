//! Squares of this board.

/// A square of the board, and the move that marks it.
pub type Square = nply::Square<3>;
