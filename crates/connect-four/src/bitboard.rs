//! Sets of cells, a bit for each.

/// A set of cells. A column takes seven bits from the bottom up; the spare one keeps lines from wrapping.
pub(crate) type Cells = u64;

pub(crate) const BOTTOM: Cells = 0x0408_1020_4081;
pub(crate) const BOARD: Cells = BOTTOM * 0b11_1111;

/// The first, third and fifth row from the bottom.
pub(crate) const ODD_ROWS: Cells = BOTTOM * 0b01_0101;
pub(crate) const EVEN_ROWS: Cells = ODD_ROWS << 1;

/// The bits from one cell to the next along a falling diagonal, a row and a rising diagonal.
pub(crate) const STEPS: [u32; 3] = [6, 7, 8];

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
    for step in STEPS {
        let (two_before, two_after) =
            ((stones << step) & (stones << (2 * step)), (stones >> step) & (stones >> (2 * step)));
        cells |= two_before & ((stones << (3 * step)) | (stones >> step));
        cells |= two_after & ((stones >> (3 * step)) | (stones << step));
    }
    cells & BOARD
}

/// The first cell of each four in `cells` whose cells are `step` bits apart.
#[inline(always)]
pub(crate) fn starts(cells: Cells, step: u32) -> Cells {
    let pairs = cells & (cells >> step);
    pairs & (pairs >> (2 * step))
}

/// Those of `cells` that are part of a four.
#[inline(always)]
pub(crate) fn in_fours(cells: Cells) -> Cells {
    let mut all = 0;
    for step in [1, 6, 7, 8] {
        let first_two = starts(cells, step) | starts(cells, step) << step;
        all |= first_two | first_two << (2 * step);
    }
    all
}

/// Each column from the bottom to the lowest of `cells` in it, or to the top if it has none.
#[inline(always)]
pub(crate) fn up_to(cells: Cells) -> Cells {
    let stops = cells | BOTTOM << 6;
    (stops ^ (stops - BOTTOM)) & BOARD
}

/// Left for right: the outer three columns change sides, and then the ends of each three change places.
#[inline(always)]
pub(crate) fn mirrored(cells: Cells) -> Cells {
    let swap = |cells: Cells, lower: Cells, distance: u32| {
        let differing = (cells ^ (cells >> distance)) & lower;
        cells ^ differing ^ (differing << distance)
    };
    swap(swap(cells, (1 << 21) - 1, 28), 0x7f | 0x7f << 28, 14)
}

/// The column of the first of `cells`.
#[inline(always)]
pub(crate) fn column_of(cells: Cells) -> Column {
    Column((cells.trailing_zeros() / 7) as u8)
}

/// The columns of a set that has at most one cell in each.
#[inline(always)]
pub(crate) fn columns(mut cells: Cells) -> impl Iterator<Item = Column> {
    std::iter::from_fn(move || {
        let column = (cells != 0).then_some(column_of(cells))?;
        cells &= cells - 1;
        Some(column)
    })
}
