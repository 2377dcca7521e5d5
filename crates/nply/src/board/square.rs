//! Squares of a board, named by column letter and row number.

use std::fmt;

use crate::{Point, Rectangle, TextError};

/// A square of a board `N` by `N`, for `N` up to 9: `a1` is the top left, `b1` is to its right.
/// Any other board is a [`Rectangle`].
///
/// ```
/// let square = nply::Square::<8>::parse("2B")?;
/// assert_eq!((square.to_string().as_str(), square.index()), ("b2", 9));
/// # Ok::<(), nply::TextError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square<const N: u8>(u8);

impl<const N: u8> Square<N> {
    const BOARD: Rectangle = Rectangle::square(N);

    /// The square with this index, counting along the rows from `a1` as 0.
    ///
    /// # Panics
    /// If the index is off the board.
    #[inline(always)]
    pub const fn from_index(index: usize) -> Square<N> {
        const { assert!(N >= 1 && N <= 9, "rows are named by one digit") };
        assert!(index < (N * N) as usize, "the index is off the board");
        Square(index as u8)
    }

    /// Every square, in the order of their indices.
    pub fn all() -> impl Iterator<Item = Square<N>> {
        (0..usize::from(N * N)).map(Square::from_index)
    }

    /// The square's place along the rows, from 0.
    #[inline(always)]
    pub const fn index(self) -> usize {
        // The remainder changes nothing, but spares an array its bounds check.
        (self.0 % (N * N)) as usize
    }

    /// The column, from 0 at the left.
    #[inline(always)]
    pub const fn column(self) -> usize {
        self.index() % N as usize
    }

    /// The row, from 0 at the top.
    #[inline(always)]
    pub const fn row(self) -> usize {
        self.index() / N as usize
    }

    /// The square under one of the board's eight symmetries. The bits of
    /// `index` mirror left to right (1), top to bottom (2), and then in the a1 diagonal (4).
    #[inline]
    #[must_use]
    pub const fn symmetric(self, index: usize) -> Square<N> {
        Square::at(Self::BOARD.symmetric(self.point(), index))
    }

    /// Reads `b2`, `B2` or `2b`.
    pub fn parse(text: &str) -> Result<Square<N>, TextError> {
        Self::BOARD.parse(text).map(Square::at)
    }

    #[inline(always)]
    const fn at(point: Point) -> Square<N> {
        Square::from_index(Self::BOARD.index(point))
    }

    #[inline(always)]
    const fn point(self) -> Point {
        Point::new(self.column(), self.row())
    }
}

impl<const N: u8> fmt::Display for Square<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.point().fmt(f)
    }
}

impl<const N: u8> fmt::Debug for Square<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
