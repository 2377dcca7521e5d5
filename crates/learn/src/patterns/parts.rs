//! How rows share what they learn. A row is the sum of some parameters, one for each small part of its pattern, and
//! symmetric parts have the same one. So a pattern that is new is not unknown.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;

use nply::training::patterns::{LEGAL_FLAGS, PatternLayout, Window};

use super::geometry::{Class, Geometry, Offset};

/// A window's straight parts are the longest of these that it has room for.
const RUNS: [i32; 3] = [6, 5, 3];

/// Which parameters each row has. A list for each row would miss the cache, so they are worked out from its digits.
pub(super) struct Parts {
    /// In the order of their rows.
    tables: Vec<Table>,
    /// The parameter of each pattern of each part of each table. An empty part has none, which is 0.
    numbers: Vec<u32>,
    /// How many numbers are in use.
    pub(super) count: usize,
}

/// The rows of one cell, or of one kind of window.
struct Table {
    first_row: u32,
    parts: usize,
    /// A row's place is split into a remainder and a quotient by this. For each part, the two give two terms,
    /// whose sum is a place in [`Parts::numbers`].
    divisor: u32,
    terms: [Vec<u32>; 2],
}

/// What a parameter stands for. An orbit is a cell and its symmetric images; with none it serves the whole board.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    State { orbit: Option<usize>, state: u32, turn: Option<u32> },
    Flags { orbit: Option<usize>, flags: u32 },
    Pattern { shape: usize, pattern: usize },
}

/// The number of `key`, from 1 in the order that they come in.
fn number_of<K: Eq + Hash>(key: K, known: &mut HashMap<K, u32>) -> u32 {
    let next = known.len() as u32 + 1;
    *known.entry(key).or_insert(next)
}

impl Parts {
    pub(super) fn new(layout: &PatternLayout, geometry: &Geometry) -> Parts {
        let (mut parts, mut keys) = (Parts { tables: Vec::new(), numbers: Vec::new(), count: 0 }, HashMap::new());
        parts.add_own_rows(layout, geometry, &mut keys);
        let (kinds, mut shapes) = (layout.windows.iter().map(|it| (it.first_row, it)), HashMap::new());
        for window in kinds.collect::<BTreeMap<_, _>>().into_values() {
            parts.add_window(layout, geometry, window, (&mut keys, &mut shapes));
        }
        Parts { count: 1 + keys.len(), ..parts }
    }

    /// Appends the parameters of `row`.
    #[inline(always)]
    pub(super) fn list(&self, row: u32, parameters: &mut Vec<u32>) {
        let Some(table) = self.tables[..self.tables.partition_point(|it| it.first_row <= row)].last() else { return };
        let place = row - table.first_row;
        let terms =
            |half: usize, digits: u32| table.terms[half].iter().skip(table.parts * digits as usize).take(table.parts);
        for (low, high) in terms(0, place % table.divisor).zip(terms(1, place / table.divisor)) {
            parameters.push(self.numbers[(low + high) as usize]);
        }
    }

    fn add_own_rows(&mut self, layout: &PatternLayout, geometry: &Geometry, keys: &mut HashMap<Key, u32>) {
        let images = geometry.images(layout.map.cells());
        for (cell, rows) in layout.map.own_rows().windows(2).enumerate() {
            let orbit = Some(images.iter().fold(cell, |least, image| least.min(image[cell])));
            let (wider, first) = (orbit.filter(|_| cell >= geometry.points.len()), self.numbers.len() as u32);
            for row in 0..rows[1] - rows[0] {
                let (state, turn, flags) = (row / LEGAL_FLAGS / 2, Some(row / LEGAL_FLAGS % 2), row % LEGAL_FLAGS);
                let own = [Key::State { orbit, state, turn: None }, Key::Flags { orbit, flags }];
                let shared = [None, turn].map(|turn| Key::State { orbit: wider, state, turn });
                let all = own.into_iter().chain(shared).chain([Key::Flags { orbit: wider, flags }]);
                self.numbers.extend(all.map(|key| number_of(key, keys)));
            }
            let (divisor, places) = (rows[1] - rows[0], first..self.numbers.len() as u32);
            let parts = places.len() / divisor as usize;
            self.tables.push(Table { first_row: rows[0], parts, divisor, terms: [places.collect(), vec![0; parts]] });
        }
    }

    fn add_window(
        &mut self,
        layout: &PatternLayout,
        geometry: &Geometry,
        window: &Window,
        (keys, shapes): (&mut HashMap<Key, u32>, &mut HashMap<Vec<Offset>, u32>),
    ) {
        // All cells of the board have as many states.
        let base =
            window.cells.iter().map(|&cell| usize::from(layout.map.states[usize::from(cell)])).min().unwrap_or(1);
        let digit = |number: usize, place: usize| number / base.pow(place as u32) % base;
        let (offsets, mut firsts) = (geometry.offsets(window), Vec::new());
        let parts = parts_of(&offsets, geometry);
        for places in &parts {
            let Class { shape, readings } = geometry.class(&places.iter().map(|&it| offsets[it]).collect::<Vec<_>>());
            let shape = number_of(shape, shapes) as usize;
            firsts.push(self.numbers.len());
            self.numbers.push(0);
            for digits in 1..base.pow(places.len() as u32) {
                let read =
                    |reading: &Vec<usize>| reading.iter().fold(0, |pattern, &it| pattern * base + digit(digits, it));
                let pattern = readings.iter().map(read).min().unwrap_or(0);
                self.numbers.push(number_of(Key::Pattern { shape, pattern }, keys));
            }
        }
        let (divisor, rows) = (base.pow(offsets.len() as u32 / 2), base.pow(offsets.len() as u32));
        let term =
            |row: usize, places: &Vec<usize>| places.iter().rev().fold(0, |term, &it| term * base + digit(row, it));
        let lows = (0..divisor)
            .flat_map(|row| parts.iter().zip(&firsts).map(move |(places, first)| first + term(row, places)));
        let highs = (0..rows).step_by(divisor).flat_map(|row| parts.iter().map(move |places| term(row, places)));
        let terms = [lows.map(|term| term as u32).collect(), highs.map(|term| term as u32).collect()];
        self.tables.push(Table { first_row: window.first_row, parts: parts.len(), divisor: divisor as u32, terms });
    }
}

/// The parts of a window, each as places among `offsets`: its straight runs and its clusters, or else itself.
pub(super) fn parts_of(offsets: &[Offset], geometry: &Geometry) -> Vec<Vec<usize>> {
    let copies = |shape: &[Offset]| -> Vec<Vec<usize>> {
        let place =
            |from: Offset, step: &Offset| offsets.iter().position(|&it| it == (from.0 + step.0, from.1 + step.1));
        let copies = offsets.iter().filter_map(|&from| shape.iter().map(|step| place(from, step)).collect());
        copies.collect()
    };
    let runs = |length: i32| -> Vec<Vec<usize>> {
        let run = |step: &Offset| (0..length).map(|far| (far * step.0, far * step.1)).collect::<Vec<_>>();
        geometry.directions().iter().flat_map(|step| copies(&run(step))).collect()
    };
    let mut parts = RUNS.into_iter().map(runs).find(|runs| !runs.is_empty()).unwrap_or_default();
    parts.extend(geometry.clusters().iter().flat_map(|cluster| copies(cluster)));
    if parts.is_empty() {
        parts.push((0..offsets.len()).collect());
    }
    parts
}
