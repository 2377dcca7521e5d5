//! Which row each window of each cell picks, and how that changes when a cell does.

use super::layout::PatternLayout;

/// A cell's own rows tell apart whether a move goes to it (1), and whether one comes from it (2).
pub const LEGAL_FLAGS: u32 = 4;

/// A position's *picks* are [`width`](RowIndex::width) rows for each cell: its own, and then its windows'.
pub struct RowIndex {
    pub width: usize,
    /// The picks of an empty board, for each side to move.
    pub empty: [Vec<u32>; 2],
    /// For each slot, its cell and state. One that means nothing has state 0.
    meanings: Vec<(u16, u8)>,
    /// For each cell, the picks that it is a digit of, and that digit's worth.
    digits: Vec<Vec<(u32, u32)>>,
}

impl RowIndex {
    pub fn new(layout: &PatternLayout) -> RowIndex {
        let (map, width) = (&layout.map, 1 + layout.most_windows());
        let (mut picks, mut digits) = (vec![0; width * map.cells()], Vec::new());
        for (cell, first_row) in (0..map.cells()).zip(map.own_rows()) {
            picks[width * cell] = first_row;
            digits.push(vec![((width * cell) as u32, 2 * LEGAL_FLAGS)]);
        }
        for windows in layout.windows.chunk_by(|a, b| a.centre == b.centre) {
            for (window, pick) in windows.iter().zip(width * usize::from(windows[0].centre) + 1..) {
                picks[pick] = window.first_row;
                for (digit, &cell) in window.cells.iter().enumerate() {
                    digits[usize::from(cell)].push((pick as u32, map.patterns(&window.cells[..digit]) as u32));
                }
            }
        }
        let mut empty = [picks.clone(), picks];
        empty[1].iter_mut().step_by(width).for_each(|own| *own += LEGAL_FLAGS);
        let mut meanings = vec![(0, 0); map.meanings.iter().map(|it| it.slot as usize + 1).max().unwrap_or(0)];
        map.meanings.iter().for_each(|it| meanings[it.slot as usize] = (it.cell, it.state));
        RowIndex { width, empty, meanings, digits }
    }

    /// The cell that `slot` is about, and its state.
    #[inline(always)]
    pub fn meaning(&self, slot: u32) -> Option<(usize, u32)> {
        let &(cell, state) = self.meanings.get(slot as usize).filter(|meaning| meaning.1 > 0)?;
        Some((cell.into(), state.into()))
    }

    /// Adds `change` to the state of `cell`. It wraps, so that it can take away too.
    #[inline(always)]
    pub fn change(&self, picks: &mut [u32], cell: usize, change: u32) {
        for &(pick, worth) in &self.digits[cell] {
            picks[pick as usize] = picks[pick as usize].wrapping_add(worth.wrapping_mul(change));
        }
    }

    /// The cells that have a window on `cell`.
    pub(super) fn onlookers(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.digits[cell].iter().map(|&(pick, _)| pick as usize / self.width)
    }
}
