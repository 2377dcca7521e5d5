//! Incremental updates: only the cells that look at one that has changed are worked out again.

use super::index::RowIndex;
use super::layout::CellMap;
use super::spots::Spots;
use super::stored::{GROUPS, LEAK_BITS, Layer, Layers, POOLED, PatternNetwork, QUERY_BITS, ROW_BITS, Shape, UNIT_BITS};
use crate::board::slots::Changes;
use crate::training::network::{BLOCK, Kernel, Lanes, Pairs, Row};
use crate::{Side, Value};

const WEIGHT_BITS: u32 = Layers::<Shape>::WEIGHT_BITS;

/// A network, ready to be updated.
pub(super) struct Tables {
    pub(super) map: CellMap,
    index: RowIndex,
    /// For each cell, a bit for each cell that looks at it.
    onlookers: Vec<u64>,
    rows: Vec<Row>,
    layers: Layers<Dense>,
}

struct Dense {
    weights: Vec<Lanes>,
    biases: Vec<i32>,
}

impl Tables {
    pub(super) fn new(network: &PatternNetwork<'_>) -> Tables {
        let (map, index) = (network.layout.map.clone(), RowIndex::new(&network.layout));
        let words = map.cells().div_ceil(64);
        let mut onlookers = vec![0; words * map.cells()];
        for cell in 0..map.cells() {
            index.onlookers(cell).for_each(|other| onlookers[words * cell + other / 64] |= 1 << (other % 64));
        }
        let dense = |Layer { weights, biases }: &Layer| Dense {
            weights: weights.as_chunks().0.iter().copied().map(Lanes).collect(),
            biases: biases.clone(),
        };
        let layers = Layers::from_array(network.layers.each().map(dense));
        Tables { map, index, onlookers, rows: network.rows.as_chunks().0.to_vec(), layers }
    }
}

impl Dense {
    /// The sums of its outputs from `first` on.
    #[inline(always)]
    fn outputs<const N: usize>(&self, kernel: impl Kernel, inputs: &[Lanes; N], first: usize) -> [i32; BLOCK] {
        let (weights, mut sums) = (&self.weights.as_chunks::<N>().0[first..][..BLOCK], [0; BLOCK]);
        for ((sum, weights), bias) in sums.iter_mut().zip(weights).zip(&self.biases[first..]) {
            *sum = dot(kernel, inputs, weights).wrapping_add(*bias);
        }
        sums
    }
}

#[inline(always)]
fn dot<const N: usize>(kernel: impl Kernel, left: &[Lanes; N], right: &[Lanes; N]) -> i32 {
    let mut pairs = Pairs::default();
    for (left, right) in left.iter().zip(right) {
        pairs = kernel.add_products(pairs, kernel.load(left), right);
    }
    pairs.into_iter().fold(0, i32::wrapping_add)
}

/// Units from their `sums`, which have so many `bits` more after the point.
#[inline(always)]
fn activate(sums: &[i32; BLOCK], bits: u32) -> Lanes {
    narrow(sums, |sum| sum.max(sum >> LEAK_BITS) >> bits)
}

#[inline(always)]
fn narrow(sums: &[i32; BLOCK], function: impl Fn(i32) -> i32) -> Lanes {
    let mut lanes = Lanes::default();
    for (lane, &sum) in lanes.0.iter_mut().zip(sums) {
        *lane = function(sum).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
    }
    lanes
}

/// What is kept of the last position with one side to move. It starts with an empty board.
#[derive(Clone)]
pub(super) struct Accumulator {
    turn: Side,
    picks: Vec<u32>,
    /// A bit for each cell whose picks have changed since its activations were worked out.
    stale: Vec<u64>,
    activations: Vec<Lanes>,
    pooled: [Pairs; GROUPS],
    hidden: Lanes,
    /// Each cell's legal flags, and room for the next position's. One more cell takes the places that have none.
    flags: [Vec<u8>; 2],
}

impl Accumulator {
    pub(super) fn new(tables: &Tables, turn: Side) -> Accumulator {
        let cells = tables.map.cells();
        Accumulator {
            turn,
            picks: tables.index.empty[turn.index()].clone(),
            stale: (0..cells).step_by(64).map(|first| u64::MAX >> 64usize.saturating_sub(cells - first)).collect(),
            activations: vec![Lanes::default(); cells],
            pooled: std::array::from_fn(|group| tables.layers.pooling.biases.as_chunks().0[group]),
            hidden: Lanes::default(),
            flags: [(); 2].map(|()| vec![0; cells + 1]),
        }
    }

    /// Takes in the slots that have come and gone.
    #[inline(always)]
    pub(super) fn update(&mut self, tables: &Tables, changes: &Changes) {
        for (slots, sign) in [(&changes.added, 1), (&changes.removed, u32::MAX)] {
            for (cell, state) in slots.iter().filter_map(|&slot| tables.index.meaning(slot)) {
                tables.index.change(&mut self.picks, cell, state.wrapping_mul(sign));
                let onlookers = &tables.onlookers[self.stale.len() * cell..];
                self.stale.iter_mut().zip(onlookers).for_each(|(stale, onlookers)| *stale |= onlookers);
            }
        }
    }

    /// Takes in which moves are legal.
    #[inline(always)]
    pub(super) fn update_legal(&mut self, tables: &Tables, moves: &[Spots]) {
        let ([old, new], cell_of) = (&mut self.flags, &tables.map.cells_of_places[self.turn.index()]);
        new.fill(0);
        for &[to, from, _] in moves {
            for (place, flag) in [(to, 1), (from, 2)] {
                cell_of.get(usize::from(place)).into_iter().for_each(|&cell| new[usize::from(cell)] |= flag);
            }
        }
        let own_picks = self.picks.iter_mut().step_by(tables.index.width);
        for (cell, (pick, (&old, &new))) in own_picks.zip(old.iter().zip(&*new)).enumerate() {
            *pick = pick.wrapping_add(new.into()).wrapping_sub(old.into());
            self.stale[cell / 64] |= u64::from(old != new) << (cell % 64);
        }
        std::mem::swap(old, new);
    }

    #[inline(always)]
    pub(super) fn value(&mut self, kernel: impl Kernel, tables: &Tables) -> Value {
        self.refresh(kernel, tables);
        let (halves, bits) = (self.pooled.as_flattened().as_chunks().0, Layers::<Shape>::POOLING_BITS + ROW_BITS);
        let pooled: [Lanes; POOLED / BLOCK] =
            [activate(&halves[0], bits - UNIT_BITS), activate(&halves[1], bits - UNIT_BITS)];
        let Layers { hidden, value, .. } = &tables.layers;
        self.hidden = activate(&hidden.outputs(kernel, &pooled, 0), WEIGHT_BITS);
        let sum = dot(kernel, &[pooled[0], pooled[1], self.hidden], &value.weights.as_chunks().0[0]);
        let hundredths = 100 * i64::from(sum.wrapping_add(value.biases[0]));
        Value::hundredths(((hundredths + (1 << (WEIGHT_BITS + UNIT_BITS - 1))) >> (WEIGHT_BITS + UNIT_BITS)) as i32)
    }

    #[inline(always)]
    fn refresh(&mut self, kernel: impl Kernel, tables: &Tables) {
        let (width, last_row, mut pooled) = (tables.index.width, tables.rows.len() - 1, self.pooled);
        let pooling = tables.layers.pooling.weights.as_chunks::<GROUPS>().0;
        for (word, stale) in self.stale.iter_mut().enumerate() {
            let mut stale = std::mem::take(stale);
            while stale != 0 {
                let cell = 64 * word + stale.trailing_zeros() as usize;
                stale &= stale - 1;
                let mut sums = kernel.load(&Lanes::default());
                for &row in &self.picks[width * cell..][..width] {
                    // Only two pieces on one cell could lead past the end.
                    sums = kernel.add(sums, &tables.rows[(row as usize).min(last_row)]);
                }
                let activations = kernel.positive(sums);
                let change = kernel.difference(activations, kernel.load(&self.activations[cell]));
                self.activations[cell] = kernel.store(activations);
                for (pairs, weights) in pooled.iter_mut().zip(&pooling[cell]) {
                    *pairs = kernel.add_products(*pairs, change, weights);
                }
            }
        }
        self.pooled = pooled;
    }

    /// Appends the logits of `moves`, in the position whose value was the last to be asked for.
    #[inline(always)]
    pub(super) fn policy(&self, kernel: impl Kernel, tables: &Tables, moves: &[Spots], logits: &mut Vec<f32>) {
        let (Layers { queries, spots, .. }, cells) = (&tables.layers, tables.map.cells());
        let (cell_of, first) = (&tables.map.cells_of_places[self.turn.index()], logits.len());
        logits.resize(first + moves.len(), 0.0);
        for role in 0..tables.map.roles {
            let sums = queries.outputs(kernel, &[self.hidden], role * BLOCK);
            let query = narrow(&sums, |sum| sum >> (WEIGHT_BITS + UNIT_BITS - QUERY_BITS));
            let (weights, biases) = (&spots.weights[role * cells..][..cells], &spots.biases[role * cells..][..cells]);
            let (inputs, activations) = ([query, self.hidden], &self.activations[..cells]);
            // Moves that share a spot mostly come together.
            let (mut place, mut score) = (u16::MAX, 0);
            for (logit, spots) in logits[first..].iter_mut().zip(moves) {
                if spots[role] != place {
                    (place, score) = (spots[role], 0);
                    let cell = cell_of.get(usize::from(place)).map_or(cells, |&cell| cell.into());
                    if cell < cells {
                        score = dot(kernel, &inputs, &[activations[cell], weights[cell]]).wrapping_add(biases[cell]);
                    }
                }
                *logit += score as f32 / (1 << (QUERY_BITS + ROW_BITS)) as f32;
            }
        }
    }
}
