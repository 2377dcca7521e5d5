//! Where the borders of a picture's regions run.

use nply::Tiling;

use super::view::Board;

impl Board {
    fn region(&self, column: usize, row: usize) -> Option<usize> {
        self.picture.regions.get(row * self.columns() + column).copied()
    }

    /// Whether a cell's region differs from that of the one before it.
    pub fn has_border_left(&self, column: usize, row: usize) -> bool {
        column > 0 && self.region(column - 1, row) != self.region(column, row)
    }

    /// The same for the one above it. Text has no room for that among hexagons.
    pub fn has_border_above(&self, column: usize, row: usize) -> bool {
        row > 0 && self.picture.tiling != Tiling::Hexagons && self.region(column, row - 1) != self.region(column, row)
    }

    /// The columns that have a border to their left somewhere, and the rows that have one above.
    pub fn bordered_lines(&self) -> [Vec<usize>; 2] {
        let (columns, rows) = (0..self.columns(), 0..self.picture.rows.len());
        [
            columns.clone().filter(|&column| rows.clone().any(|row| self.has_border_left(column, row))).collect(),
            rows.filter(|&row| columns.clone().any(|column| self.has_border_above(column, row))).collect(),
        ]
    }
}
