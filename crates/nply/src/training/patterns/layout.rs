//! What a pattern network sees of a picture: its cells, their states, and the windows that group them.

use super::spots::ROLES;
use crate::board::slots::Slots;
use crate::training::error::WeightsError;
use crate::training::reader::Reader;

/// The most cells that a network sees, and the most patterns in one window.
pub const MOST_CELLS: usize = 2048;
pub const MOST_PATTERNS: usize = 1 << 15;
/// The most windows that one cell has.
const MOST_WINDOWS: usize = 32;

/// What one of a picture's slots says, as the side to move sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meaning {
    pub slot: u32,
    pub cell: u16,
    /// From 1. An empty cell has state 0.
    pub state: u8,
}

/// The network's cells. Those of the board come first; each digit of a reserve or a count is one more.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellMap {
    /// How many states each cell has.
    pub states: Vec<u8>,
    pub meanings: Vec<Meaning>,
    /// For each side to move, the cell of each place, or one past the cells.
    pub cells_of_places: [Vec<u16>; 2],
    /// How many of the [`ROLES`] the game's moves have.
    pub roles: usize,
    /// Whether a cell is told if a move goes to it or comes from it. Often its state tells that already.
    pub sees_legal: bool,
    /// Whether a move has the same spots wherever one side plays it, so that they can be remembered.
    pub has_fixed_spots: bool,
    /// Only further training needs these two: the tiling, and a bit for each way to turn the board that changes nothing.
    pub is_hexagonal: bool,
    pub symmetries: u16,
}

/// Some cells that `centre` looks at together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    pub centre: u16,
    /// Where its table begins. The cells' states are the digits of its row in that, the lowest first.
    pub first_row: u32,
    pub cells: Vec<u16>,
}

/// Row 0 is all zeros. Then each cell has rows for what it holds itself, and then come the windows' tables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PatternLayout {
    pub map: CellMap,
    pub windows: Vec<Window>,
}

impl CellMap {
    /// How many cells there are.
    pub fn cells(&self) -> usize {
        self.states.len()
    }

    /// How many patterns a window of these `cells` has.
    pub fn patterns(&self, cells: &[u16]) -> usize {
        cells.iter().fold(1, |patterns, &cell| patterns.saturating_mul(self.states[usize::from(cell)].into()))
    }

    /// Where the own rows of each cell begin, and last where they end.
    pub fn own_rows(&self) -> Vec<u32> {
        let mut starts = vec![1];
        for &states in &self.states {
            starts.push(starts[starts.len() - 1] + 2 * super::LEGAL_FLAGS * u32::from(states));
        }
        starts
    }
}

impl PatternLayout {
    /// How many rows there are.
    pub fn rows(&self) -> usize {
        let ends = self.windows.iter().map(|it| (it.first_row as usize).saturating_add(self.map.patterns(&it.cells)));
        ends.fold(self.map.own_rows()[self.map.cells()] as usize, usize::max)
    }

    /// The most windows that a cell has.
    pub fn most_windows(&self) -> usize {
        self.windows.chunk_by(|a, b| a.centre == b.centre).map(<[_]>::len).max().unwrap_or(0)
    }

    pub(super) fn write(&self, bytes: &mut Vec<u8>) {
        let map @ CellMap { states, meanings, cells_of_places, .. } = &self.map;
        let mut numbers = [map.sees_legal, map.has_fixed_spots, map.is_hexagonal].map(u32::from).to_vec();
        numbers.extend([map.roles as u32, map.symmetries.into()]);
        numbers
            .extend([states.len(), meanings.len(), cells_of_places[0].len(), self.windows.len()].map(|it| it as u32));
        numbers.extend(states.iter().map(|&states| u32::from(states)));
        numbers.extend(meanings.iter().flat_map(|it| [it.slot, it.cell.into(), it.state.into()]));
        numbers.extend(cells_of_places.iter().flatten().map(|&cell| u32::from(cell)));
        for Window { centre, first_row, cells } in &self.windows {
            numbers.extend([(*centre).into(), *first_row, cells.len() as u32]);
            numbers.extend(cells.iter().map(|&cell| u32::from(cell)));
        }
        bytes.extend(numbers.into_iter().flat_map(u32::to_le_bytes));
    }

    /// Reads one for a picture with so many `slots`.
    pub(super) fn read(rest: &mut Reader<'_>, slots: usize) -> Result<PatternLayout, WeightsError> {
        let [sees_legal, has_fixed_spots, is_hexagonal] =
            [rest.below(2)?, rest.below(2)?, rest.below(2)?].map(|it| it == 1);
        let (roles, symmetries, cells) =
            (rest.below(ROLES + 1)?, rest.below(1 << 16)? as u16, rest.below(MOST_CELLS + 1)?);
        let (meanings, places, windows) = (rest.below(slots + 1)?, rest.u32()? as usize, rest.u32()?);
        let states: Vec<u8> = (0..cells).map(|_| Ok(rest.below(1 << 8)? as u8)).collect::<Result<_, _>>()?;
        let meaning = |_| {
            let (slot, cell) = (rest.below(slots)? as u32, rest.below(cells)?);
            Ok(Meaning { slot, cell: cell as u16, state: rest.below(states[cell].into())? as u8 })
        };
        let meanings = (0..meanings).map(meaning).collect::<Result<_, _>>()?;
        let list = |rest: &mut Reader<'_>, count: usize, limit: usize| {
            (0..count).map(|_| Ok(rest.below(limit)? as u16)).collect::<Result<Vec<_>, WeightsError>>()
        };
        let cells_of_places = [list(rest, places, cells + 1)?, list(rest, places, cells + 1)?];
        let window = |_| {
            let (centre, first_row, count) = (rest.below(cells)? as u16, rest.u32()?, rest.below(16)?);
            Ok(Window { centre, first_row, cells: list(rest, count, cells)? })
        };
        let windows = (0..windows).map(window).collect::<Result<_, _>>()?;
        let map =
            CellMap { states, meanings, cells_of_places, roles, sees_legal, has_fixed_spots, is_hexagonal, symmetries };
        let layout = PatternLayout { map, windows };
        let is_sane = roles > 0
            && slots == Slots::count_for(places)
            && !layout.map.states.contains(&0)
            && layout.windows.is_sorted_by_key(|window| window.centre)
            && layout.windows.iter().all(|window| layout.map.patterns(&window.cells) <= MOST_PATTERNS)
            && layout.most_windows() <= MOST_WINDOWS;
        is_sane.then_some(layout).ok_or(WeightsError::Damaged)
    }
}
