//! Where a board's cells lie, the ways to turn it, and the small shapes that its tiling has.

use nply::training::patterns::{CellMap, Window};

/// Right and down. On hexagons, a step down also goes half a cell to the right.
pub(super) type Offset = (i32, i32);

/// A rotation or a reflection, as where it takes a step right and a step down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Turn([Offset; 2]);

impl Turn {
    pub(super) const NONE: Turn = Turn([(1, 0), (0, 1)]);
    pub(super) const TRANSPOSITION: Turn = Turn([(0, 1), (1, 0)]);

    /// Every one that a tiling has, from [`Turn::NONE`] on. Files number them in this order.
    pub(super) fn all(is_hexagonal: bool) -> Vec<Turn> {
        let (step, count) = if is_hexagonal { (Turn([(0, 1), (-1, 1)]), 6) } else { (Turn([(0, 1), (-1, 0)]), 4) };
        let from = |first: Turn| std::iter::successors(Some(first), |it| Some(Turn(it.0.map(|axis| step.of(axis)))));
        from(Turn::NONE).take(count).chain(from(Turn::TRANSPOSITION).take(count)).collect()
    }

    pub(super) fn of(self, (right, down): Offset) -> Offset {
        let [across, along] = self.0;
        (right * across.0 + down * along.0, right * across.1 + down * along.1)
    }

    /// Where each of `points` goes if they are turned about their centre, unless that changes their outline.
    pub(super) fn permutation(self, points: &[Offset]) -> Option<Vec<usize>> {
        let (count, sum) = (points.len() as i32, points.iter().fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1)));
        let centred: Vec<Offset> = points.iter().map(|it| (count * it.0 - sum.0, count * it.1 - sum.1)).collect();
        centred.iter().map(|&point| place_among(&centred, self.of(point))).collect()
    }
}

/// `points` are in reading order.
fn place_among(points: &[Offset], point: Offset) -> Option<usize> {
    points.binary_search_by_key(&(point.1, point.0), |it| (it.1, it.0)).ok()
}

pub(super) struct Geometry {
    /// Those of the board's cells, which are the first of the network's.
    pub(super) points: Vec<Offset>,
    pub(super) is_hexagonal: bool,
    /// The turns that change nothing in the game.
    symmetries: Vec<Turn>,
}

/// Some offsets in the form that all their symmetric images share.
pub(super) struct Class {
    pub(super) shape: Vec<Offset>,
    /// Each way to read the offsets in the order of that shape, by their places.
    pub(super) readings: Vec<Vec<usize>>,
}

impl Geometry {
    /// That of `map`, for a picture with so many columns and rows.
    pub(super) fn new(map: &CellMap, (columns, rows): (usize, usize)) -> Geometry {
        let places = (0..columns * rows).filter(|&place| usize::from(map.cells_of_places[0][place]) < map.cells());
        let points: Vec<Offset> = places.map(|place| ((place % columns) as i32, (place / columns) as i32)).collect();
        let is_symmetry = |&(bit, turn): &(u32, Turn)| {
            (map.symmetries | 1) >> bit & 1 == 1 && turn.permutation(&points).is_some() && points.len() <= map.cells()
        };
        let symmetries = (0..).zip(Turn::all(map.is_hexagonal)).filter(is_symmetry).map(|(_, turn)| turn).collect();
        Geometry { points, is_hexagonal: map.is_hexagonal, symmetries }
    }

    /// The cell at `offset` from `centre`, if there is one.
    pub(super) fn cell(&self, centre: usize, offset: Offset) -> Option<usize> {
        place_among(&self.points, (self.points[centre].0 + offset.0, self.points[centre].1 + offset.1))
    }

    pub(super) fn offset(&self, centre: usize, cell: usize) -> Offset {
        let [from, to] = [centre, cell].map(|cell| self.points.get(cell).copied().unwrap_or((-1, cell as i32)));
        (to.0 - from.0, to.1 - from.1)
    }

    pub(super) fn offsets(&self, window: &Window) -> Vec<Offset> {
        window.cells.iter().map(|&cell| self.offset(window.centre.into(), cell.into())).collect()
    }

    /// For each symmetry, where it takes each of so many `cells`, and one more. Those beside the board stay.
    pub(super) fn images(&self, cells: usize) -> Vec<Vec<usize>> {
        let on_board = self.symmetries.iter().filter_map(|turn| turn.permutation(&self.points));
        let images: Vec<_> =
            on_board.map(|image| image.into_iter().chain(self.points.len()..=cells).collect()).collect();
        if images.is_empty() { vec![(0..=cells).collect()] } else { images }
    }

    pub(super) fn class(&self, offsets: &[Offset]) -> Class {
        let image = |turn: &Turn| {
            let mut image: Vec<(Offset, usize)> = offsets.iter().map(|&offset| turn.of(offset)).zip(0..).collect();
            image.sort_unstable();
            image.into_iter().unzip()
        };
        let images: Vec<(Vec<Offset>, Vec<usize>)> = [Turn::NONE].iter().chain(&self.symmetries).map(image).collect();
        let shape = images.iter().map(|(shape, _)| shape).min().cloned().unwrap_or_default();
        let mut readings: Vec<_> = images.into_iter().filter(|it| it.0 == shape).map(|it| it.1).collect();
        readings.dedup();
        Class { shape, readings }
    }

    /// One step along each kind of straight line.
    pub(super) fn directions(&self) -> &'static [Offset] {
        if self.is_hexagonal { &[(1, 0), (0, 1), (-1, 1)] } else { &[(1, 0), (0, 1), (-1, 1), (1, 1)] }
    }

    /// The closest groups of four cells: a square, or three kinds of rhombus.
    pub(super) fn clusters(&self) -> &'static [[Offset; 4]] {
        const SQUARE: [Offset; 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];
        match self.is_hexagonal {
            true => &[SQUARE, [(0, 0), (1, 0), (0, 1), (-1, 1)], [(0, 0), (0, 1), (-1, 1), (-1, 2)]],
            false => &[SQUARE],
        }
    }
}
