//! The windows that a network may have, by the tiling and the regions of its picture.

use std::collections::HashMap;

use nply::training::patterns::{CellMap, MOST_PATTERNS, PatternLayout, Window};
use nply::{Cell, Picture};

use super::geometry::{Geometry, Offset};

/// A line reaches at most this far on each side of its centre.
const REACH: i32 = 4;
/// The side of a region, where the picture marks none.
const BLOCK_SIDE: usize = 3;

/// A kind of window. Every cell gets those that the edges leave of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Family {
    /// The cell's region. Where none is marked, the board may divide into blocks.
    Regions,
    /// The straight lines through it.
    Lines,
    /// The cells that touch it.
    Neighbours,
    /// On hexagons, two opposite cells that it shares two neighbours with, and those neighbours.
    Bridges,
}

/// Lays windows on one board.
pub(super) struct Planner<'a> {
    map: &'a CellMap,
    geometry: Geometry,
    /// For each cell of the board, or empty.
    regions: Vec<usize>,
}

impl Planner<'_> {
    pub(super) fn new<'a>(map: &'a CellMap, picture: &Picture) -> Planner<'a> {
        let (geometry, (columns, _)) = (Geometry::new(map, super::size(picture)), super::size(picture));
        let regions = if picture.regions.is_empty() { blocks(picture) } else { picture.regions.clone() };
        let region = |&(column, row): &Offset| regions.get(row as usize * columns + column as usize).copied();
        let regions = geometry.points.iter().map(region).collect::<Option<_>>().unwrap_or_default();
        Planner { map, geometry, regions }
    }

    /// Those that this board has.
    pub(super) fn families(&self) -> Vec<Family> {
        let has = [!self.regions.is_empty(), true, true, self.geometry.is_hexagonal];
        let all = [Family::Regions, Family::Lines, Family::Neighbours, Family::Bridges];
        all.into_iter().zip(has).filter_map(|(family, has)| has.then_some(family)).collect()
    }

    /// Windows that are images of each other share a table.
    pub(super) fn layout(&self, families: &[Family]) -> PatternLayout {
        let (mut windows, mut tables) = (Vec::new(), HashMap::new());
        let mut rows = self.map.own_rows()[self.map.cells()];
        for centre in 0..self.geometry.points.len() {
            for (family, offsets) in
                families.iter().flat_map(|&it| self.shapes(it, centre).map(move |shape| (it, shape)))
            {
                let class = self.geometry.class(&offsets);
                let cells = class.readings[0].iter().filter_map(|&place| self.geometry.cell(centre, offsets[place]));
                let cells: Vec<u16> = cells.map(|cell| cell as u16).collect();
                let first_row = *tables.entry((family as u8, class.shape)).or_insert_with(|| {
                    rows += self.map.patterns(&cells) as u32;
                    rows - self.map.patterns(&cells) as u32
                });
                windows.push(Window { centre: centre as u16, first_row, cells });
            }
        }
        PatternLayout { map: self.map.clone(), windows }
    }

    /// The windows of `centre` in one family. One that is too large for a table gives way to its clusters.
    fn shapes(&self, family: Family, centre: usize) -> impl Iterator<Item = Vec<Offset>> {
        let most = MOST_PATTERNS.ilog(usize::from(self.map.states[centre]).max(2)) as usize;
        let is_on_board = move |offset: &Offset| self.geometry.cell(centre, *offset).is_some();
        let fitted = self.whole_shapes(family, centre, most).into_iter().flat_map(move |shape| {
            if shape.iter().copied().filter(is_on_board).count() <= most {
                return vec![shape];
            }
            let around = |cluster: &'static [Offset; 4]| {
                cluster.iter().map(move |own| cluster.iter().map(|it| (it.0 - own.0, it.1 - own.1)).collect())
            };
            let clusters = self.geometry.clusters().iter().flat_map(around);
            clusters.filter(|it: &Vec<Offset>| it.len() <= most && it.iter().all(|it| shape.contains(it))).collect()
        });
        fitted.map(move |shape| shape.into_iter().filter(is_on_board).collect::<Vec<_>>()).filter(|it| it.len() > 1)
    }

    fn whole_shapes(&self, family: Family, centre: usize, most: usize) -> Vec<Vec<Offset>> {
        let (directions, reach) = (self.geometry.directions(), REACH.min((most as i32 - 1) / 2));
        let both_ways = |steps: &[Offset]| steps.iter().flat_map(|it| [*it, (-it.0, -it.1)]).chain([(0, 0)]).collect();
        match family {
            Family::Regions => {
                let cells = (0..self.regions.len()).filter(|&cell| self.regions[cell] == self.regions[centre]);
                vec![cells.map(|cell| self.geometry.offset(centre, cell)).collect()]
            }
            Family::Lines => {
                directions.iter().map(|it| (-reach..=reach).map(|far| (far * it.0, far * it.1)).collect()).collect()
            }
            Family::Neighbours => vec![both_ways(directions)],
            Family::Bridges => {
                let pairs = [[(1, 0), (0, 1)], [(0, 1), (-1, 1)], [(-1, 1), (-1, 0)]];
                pairs.into_iter().map(|[a, b]| both_ways(&[a, b, (a.0 + b.0, a.1 + b.1)])).collect()
            }
        }
    }
}

/// Each place's block, if the rows and columns that are not all gaps divide into several. Otherwise it is empty.
fn blocks(picture: &Picture) -> Vec<usize> {
    let (columns, rows) = super::size(picture);
    let is_cell = |column: usize, row: usize| picture.rows[row].get(column).is_some_and(|cell| *cell != Cell::Gap);
    let used_columns: Vec<usize> = (0..columns).filter(|&column| (0..rows).any(|row| is_cell(column, row))).collect();
    let used_rows: Vec<usize> = (0..rows).filter(|&row| (0..columns).any(|column| is_cell(column, row))).collect();
    if [&used_columns, &used_rows].iter().any(|used| used.len() % BLOCK_SIDE != 0 || used.len() <= BLOCK_SIDE) {
        return Vec::new();
    }
    let block = |used: &[usize], line: usize| used.partition_point(|&it| it < line) / BLOCK_SIDE;
    (0..columns * rows)
        .map(|it| columns * block(&used_rows, it / columns) + block(&used_columns, it % columns))
        .collect()
}
