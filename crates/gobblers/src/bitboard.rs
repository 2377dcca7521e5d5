//! Sets of squares and of pieces, as bits.

use crate::{Size, Square};

/// A set of squares, a bit for each. In octal, a digit is a row.
pub(crate) type Squares = u32;

/// A set of pieces on the board: three layers of [`Squares`], the Small ones lowest.
pub(crate) type Pieces = u32;

pub(crate) const BOARD: Squares = 0o777;
pub(crate) const CENTRE: Squares = 0o020;
pub(crate) const CORNERS: Squares = 0o505;
pub(crate) const EDGES: Squares = 0o252;
pub(crate) const LINES: [Squares; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

#[inline(always)]
pub(crate) const fn bit(square: Square) -> Squares {
    1 << square.index()
}

#[inline(always)]
pub(crate) const fn piece(size: Size, square: Square) -> Pieces {
    bit(square) << (9 * size as u32)
}

/// The squares of those `pieces` that have this `size`.
#[inline(always)]
pub(crate) const fn layer(pieces: Pieces, size: Size) -> Squares {
    pieces >> (9 * size as u32) & BOARD
}

/// The squares that hold any of `pieces`.
#[inline(always)]
pub(crate) const fn flatten(pieces: Pieces) -> Squares {
    (pieces | pieces >> 9 | pieces >> 18) & BOARD
}

/// Every place that lies beneath one of `pieces`.
#[inline(always)]
pub(crate) const fn beneath(pieces: Pieces) -> Pieces {
    pieces >> 9 | pieces >> 18
}

/// Each of `pieces`, as its size and its square.
#[inline(always)]
pub(crate) fn each(mut pieces: Pieces) -> impl Iterator<Item = (Size, Square)> {
    std::iter::from_fn(move || {
        let index = (pieces != 0).then(|| pieces.trailing_zeros() as usize)?;
        pieces &= pieces - 1;
        Some((Size::ALL[index / 9 % 3], Square::from_index(index % 9)))
    })
}

/// What the eight lines mean for one set of squares.
#[derive(Clone, Copy)]
struct Lines {
    gaps: u16,
    breakers: u16,
}

const LINES_OF: [Lines; 512] = {
    let mut table = [Lines { gaps: 0, breakers: BOARD as u16 }; 512];
    let mut index = 0;
    while index < 512 * LINES.len() {
        let (squares, line) = (index / LINES.len(), LINES[index % LINES.len()] as u16);
        let missing = line & !(squares as u16);
        match missing.count_ones() {
            0 => table[squares].breakers &= line,
            1 => table[squares].gaps |= missing,
            _ => {}
        }
        index += 1;
    }
    table
};

#[inline(always)]
pub(crate) fn has_line(squares: Squares) -> bool {
    breakers(squares) != BOARD
}

/// The squares that would each complete a line of `squares`.
#[inline(always)]
pub(crate) fn gaps(squares: Squares) -> Squares {
    LINES_OF[(squares & BOARD) as usize].gaps.into()
}

/// The squares whose loss would leave `squares` with no line: any, if it has none.
#[inline(always)]
pub(crate) fn breakers(squares: Squares) -> Squares {
    LINES_OF[(squares & BOARD) as usize].breakers.into()
}

/// Six layers of squares under each of the symmetries of [`Square::symmetric`].
#[inline(always)]
pub(crate) fn images(layers: u64) -> [u64; 8] {
    let swap = |layers: u64, squares: u64, distance: u32| {
        let differing = (layers ^ layers >> distance) & (squares * 0o001_001_001_001_001_001);
        layers ^ differing ^ differing << distance
    };
    let mirror = |layers| swap(layers, 0o111, 2);
    let flip = |layers| swap(layers, 0o007, 6);
    let transpose = |layers| swap(swap(layers, 0o042, 2), 0o004, 4);
    let [a, b, c, d] = [layers, mirror(layers), flip(layers), flip(mirror(layers))];
    [a, b, c, d, transpose(a), transpose(b), transpose(c), transpose(d)]
}
