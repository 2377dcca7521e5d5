//! Sets of squares, a bit for each.
//!
//! A spare bit follows every eight squares. That makes each diagonal step one shift, which cannot wrap round.
//!
//! ```text
//!    0   1   2   3       squares 1 to 4, Black's back row
//!  4   5   6   7   (8)
//!    9  10  11  12
//! 13  14  15  16  (17)   and so on, to bit 34
//! ```

use nply::Side;

pub(crate) type Squares = u64;

pub(crate) const BOARD: Squares = between(1, 32);

/// Each side's own back row, by [`Side::index`].
pub(crate) const BACK_ROWS: [Squares; 2] = [between(1, 4), between(29, 32)];

/// The square with this number, from 1 to 32.
pub(crate) const fn square(number: u32) -> Squares {
    1 << (number - 1 + (number - 1) / 8)
}

/// The number of a set's lowest square.
pub(crate) const fn number(squares: Squares) -> u32 {
    squares.trailing_zeros() - squares.trailing_zeros() / 9 + 1
}

pub(crate) const fn between(first: u32, last: u32) -> Squares {
    square(first) | if first < last { between(first + 1, last) } else { 0 }
}

/// The column and row of a set's lowest square, from the top left with Black at the top.
#[inline(always)]
pub(crate) const fn column_and_row(squares: Squares) -> (u32, u32) {
    let (index, row) = (number(squares) - 1, (number(squares) - 1) / 4);
    (2 * (index % 4) + 1 - row % 2, row)
}

/// Each square of a set, as a set of its own.
#[inline(always)]
pub(crate) fn each(mut squares: Squares) -> impl Iterator<Item = Squares> {
    std::iter::from_fn(move || {
        let lowest = squares & squares.wrapping_neg();
        squares ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// A diagonal: down to the left (0) or right (1), or up to the left (2) or right (3).
pub(crate) type Direction = u32;

/// `squares` after a step. Those that leave the board land on bits outside [`BOARD`].
#[inline(always)]
pub(crate) const fn step(squares: Squares, direction: Direction) -> Squares {
    squares.rotate_left([4, 5, 64 - 5, 64 - 4][direction as usize % 4])
}

#[inline(always)]
pub(crate) const fn step_back(squares: Squares, direction: Direction) -> Squares {
    step(squares, 3 - direction)
}

/// Whether the men of `side` may go that way.
#[inline(always)]
pub(crate) const fn is_forward(direction: Direction, side: Side) -> bool {
    direction as usize / 2 == side.index()
}
