//! Sets of cells, a bit for each.

/// A set of cells. A column takes seven bits from the bottom up; the spare one keeps lines from wrapping.
pub(crate) type Cells = u64;

pub(crate) const BOTTOM: Cells = 0x0408_1020_4081;
pub(crate) const BOARD: Cells = BOTTOM * 0b11_1111;

/// A move: one of the seven columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Column(pub(crate) u8);

impl Column {
    /// The column's place, from 0 at the left.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    pub(crate) fn cells(self) -> Cells {
        0b11_1111 << (7 * self.0)
    }
}

/// The cells that complete a four for `stones`.
#[inline(always)]
pub(crate) fn fours(stones: Cells) -> Cells {
    let mut cells = (stones << 1) & (stones << 2) & (stones << 3);
    for step in [6, 7, 8] {
        let (two_before, two_after) =
            ((stones << step) & (stones << (2 * step)), (stones >> step) & (stones >> (2 * step)));
        cells |= two_before & ((stones << (3 * step)) | (stones >> step));
        cells |= two_after & ((stones >> (3 * step)) | (stones << step));
    }
    cells & BOARD
}

/// The columns of a set that has at most one cell in each.
#[inline(always)]
pub(crate) fn columns(mut cells: Cells) -> impl Iterator<Item = Column> {
    std::iter::from_fn(move || {
        let column = (cells != 0).then_some(Column((cells.trailing_zeros() / 7) as u8))?;
        cells &= cells - 1;
        Some(column)
    })
}
