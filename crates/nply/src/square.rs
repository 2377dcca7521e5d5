//! Squares of a board, named by column letter and row number.

use std::fmt;

use crate::TextError;

/// A square of a board `N` by `N`, for `N` up to 9: `a1` is the top left, `b1` is to its right.
///
/// ```
/// let square = nply::Square::<8>::parse("2B")?;
/// assert_eq!((square.to_string().as_str(), square.index()), ("b2", 9));
/// # Ok::<(), nply::TextError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square<const N: u8>(u8);

impl<const N: u8> Square<N> {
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
        let size = N as usize;
        let column = if index & 1 == 0 { self.column() } else { size - 1 - self.column() };
        let row = if index & 2 == 0 { self.row() } else { size - 1 - self.row() };
        Square::from_index(if index & 4 == 0 { row * size + column } else { column * size + row })
    }

    /// Reads `b2`, `B2` or `2b`.
    pub fn parse(text: &str) -> Result<Square<N>, TextError> {
        let (letter, digit) = match *text.as_bytes() {
            [letter, digit] | [digit, letter] if letter.is_ascii_alphabetic() && digit.is_ascii_digit() => {
                (letter, digit)
            }
            _ => return Err(TextError::new("a square is a column letter and a row number, such as b2")),
        };
        let (column, row) = (letter.to_ascii_lowercase() - b'a', digit.wrapping_sub(b'1'));
        if column >= N || row >= N {
            let last = Square::<N>(N * N - 1);
            return Err(TextError::new(format!("{text} is off the board, which runs from a1 to {last}")));
        }
        Ok(Square(row * N + column))
    }
}

impl<const N: u8> fmt::Display for Square<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column() as u8), self.row() + 1)
    }
}

impl<const N: u8> fmt::Debug for Square<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
