//! Boards whose size is chosen at run time, and their squares.

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::TextError;

/// Columns are named by one letter.
const LONGEST_SIDE: usize = 26;

/// A board of up to 26 by 26 [squares](Point): `a1` is the top left, `b1` is to its right.
///
/// ```
/// let board = nply::Rectangle::new(15, 12)?;
/// let point = board.parse("B12")?;
/// assert_eq!((point.column(), point.row(), board.index(point)), (1, 11, 166));
/// assert_eq!(board.symmetric(point, 1).to_string(), "n12");
/// assert_eq!(board.step(point, 0, 1), None);
/// # Ok::<(), nply::TextError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rectangle {
    columns: u8,
    rows: u8,
}

/// A square of a [`Rectangle`]. It displays as `h8` or `a15`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[doc(alias("coordinate", "square"))]
pub struct Point {
    row: u8,
    column: u8,
}

impl Rectangle {
    /// A board of this size, or an error if a side is not from 1 to 26.
    pub fn new(columns: usize, rows: usize) -> Result<Rectangle, TextError> {
        if [columns, rows].iter().any(|side| !(1..=LONGEST_SIDE).contains(side)) {
            let reason = format!("a board has 1 to {LONGEST_SIDE} columns and rows, not {columns} by {rows}");
            return Err(TextError::new(reason));
        }
        Ok(Rectangle { columns: columns as u8, rows: rows as u8 })
    }

    pub(crate) const fn square(side: u8) -> Rectangle {
        Rectangle { columns: side, rows: side }
    }

    /// How wide it is.
    #[inline(always)]
    pub const fn columns(self) -> usize {
        self.columns as usize
    }

    /// How high it is.
    #[inline(always)]
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// Every square, along the rows from `a1`.
    #[inline(always)]
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| Point { row, column }))
    }

    /// The place of `point` among the [`points`](Rectangle::points).
    #[inline(always)]
    pub const fn index(self, point: Point) -> usize {
        point.row() * self.columns() + point.column()
    }

    /// The square so many columns to the `right` of `point` and rows `down`, if that is on the board.
    #[inline(always)]
    pub fn step(self, point: Point, right: isize, down: isize) -> Option<Point> {
        let (column, row) = (point.column().wrapping_add_signed(right), point.row().wrapping_add_signed(down));
        (column < self.columns() && row < self.rows()).then_some(Point { row: row as u8, column: column as u8 })
    }

    /// How many symmetries it has: 8 if it is square, and otherwise 4.
    #[inline]
    pub const fn symmetries(self) -> usize {
        if self.columns == self.rows { 8 } else { 4 }
    }

    /// A square of the board under one of its [symmetries](Rectangle::symmetries). The bits of
    /// `index` mirror left to right (1), top to bottom (2), and then in the a1 diagonal (4).
    #[inline]
    pub const fn symmetric(self, point: Point, index: usize) -> Point {
        let column = if index & 1 == 0 { point.column } else { self.columns - 1 - point.column };
        let row = if index & 2 == 0 { point.row } else { self.rows - 1 - point.row };
        if index & 4 == 0 { Point { row, column } } else { Point { row: column, column: row } }
    }

    /// Reads `b12`, `B12` or `12b`.
    pub fn parse(self, text: &str) -> Result<Point, TextError> {
        let (letter, digits) = match text.as_bytes() {
            [letter, digits @ ..] | [digits @ .., letter]
                if letter.is_ascii_alphabetic() && !digits.is_empty() && digits.iter().all(u8::is_ascii_digit) =>
            {
                (letter.to_ascii_lowercase(), digits)
            }
            _ => return Err(TextError::new("a square is a column letter and a row number, such as b2")),
        };
        let number = digits.iter().fold(0u8, |number, digit| number.saturating_mul(10).saturating_add(digit - b'0'));
        let point = Point { row: number.wrapping_sub(1), column: letter - b'a' };
        let last = Point { row: self.rows - 1, column: self.columns - 1 };
        let off_board = || TextError::new(format!("{text} is off the board, which runs from a1 to {last}"));
        self.step(point, 0, 0).ok_or_else(off_board)
    }
}

impl Point {
    /// The square in this column and row, each counted from 0.
    ///
    /// # Panics
    /// If either is 26 or more.
    #[inline(always)]
    pub const fn new(column: usize, row: usize) -> Point {
        assert!(column < LONGEST_SIDE && row < LONGEST_SIDE, "the square is off every board");
        Point { row: row as u8, column: column as u8 }
    }

    /// The column, from 0 at the left.
    #[inline(always)]
    pub const fn column(self) -> usize {
        self.column as usize
    }

    /// The row, from 0 at the top.
    #[inline(always)]
    pub const fn row(self) -> usize {
        self.row as usize
    }
}

/// As one small number, which the tables of move statistics tell apart best.
impl Hash for Point {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u16(u16::from(self.row) * LONGEST_SIDE as u16 + u16::from(self.column));
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column), self.row + 1)
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
