//! Every kernel, updated step by step, against the formula.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::RngExt;

use super::accumulator::{Accumulator, Tables};
use super::*;
use crate::board::slots::{Changes, Slots};
use crate::platform::cpu::{Portable, with_cpu};
use crate::platform::random::{Random, seeded};
use crate::training::network::{BLOCK, Kernel};
use crate::training::reader::Reader;
use crate::{Side, Value};

/// More than fit in one word of bits. Each is its own place, and its states are its first slots.
const CELLS: usize = 70;
const STATES: usize = 3;

fn slot(cell: usize, state: usize) -> u32 {
    (state * CELLS + cell) as u32
}

fn network(random: &mut Random) -> PatternNetwork<'static> {
    let meaning = |it| Meaning { slot: slot(it / 2, 1 + it % 2), cell: it as u16 / 2, state: 1 + it as u8 % 2 };
    let map = CellMap {
        states: vec![STATES as u8; CELLS],
        meanings: (0..2 * CELLS).map(meaning).collect(),
        cells_of_places: [(); 2].map(|()| (0..CELLS as u16).collect()),
        roles: random.random_range(1..=ROLES),
        sees_legal: true,
        has_fixed_spots: false,
        is_hexagonal: false,
        symmetries: 1,
    };
    let mut windows = Vec::new();
    for centre in 0..CELLS as u16 {
        for _ in 0..random.random_range(0..3) {
            let cells = (0..random.random_range(1..5)).map(|_| random.random_range(0..CELLS as u16)).collect();
            windows.push(Window { centre, first_row: random.random_range(0..2000), cells });
        }
    }
    let layout = PatternLayout { map, windows };
    let rows: Vec<u8> = (0..layout.rows() * BLOCK).map(|at| if at < BLOCK { 0 } else { random.random() }).collect();
    // The larger numbers overflow.
    let smaller = random.random_range(0..10);
    let layer = |shape: &Shape| Layer {
        weights: (0..shape.weights).map(|_| random.random::<i16>() >> smaller).collect(),
        biases: (0..shape.biases).map(|_| random.random::<i32>() >> (8 + smaller)).collect(),
    };
    PatternNetwork { layers: Layers::from_array(Layers::of(&layout).each().map(layer)), layout, rows: rows.into() }
}

fn output(layer: &Layer, index: usize, inputs: &[i64]) -> i64 {
    let products = inputs.iter().zip(&layer.weights[index * inputs.len()..]).map(|(x, &weight)| x * i64::from(weight));
    (products.sum::<i64>() + i64::from(layer.biases[index])) as i32 as i64
}

fn by_the_formula(network: &PatternNetwork<'_>, board: &[usize], turn: usize, moves: &[Spots]) -> (Value, Vec<f32>) {
    let (Layers { pooling, hidden, value, queries, spots }, map) = (&network.layers, &network.layout.map);
    let activations = |cell: usize| -> Vec<i64> {
        let flag = |role: usize| usize::from(moves.iter().any(|spots| usize::from(spots[role]) == cell)) << role;
        let own = map.own_rows()[cell] as usize + 8 * board[cell] + 4 * turn + flag(0) + flag(1);
        let windows = network.layout.windows.iter().filter(|window| usize::from(window.centre) == cell);
        let pattern = |it: &Window| it.cells.iter().rev().fold(0, |sum, &cell| sum * STATES + board[usize::from(cell)]);
        let rows: Vec<usize> = windows.map(|it| it.first_row as usize + pattern(it)).chain([own]).collect();
        let sum = |channel| rows.iter().map(|row| i64::from(network.rows[BLOCK * row + channel] as i8)).sum::<i64>();
        (0..BLOCK).map(|channel| sum(channel).max(0)).collect()
    };
    let (all, narrow): (Vec<_>, _) = ((0..CELLS).map(activations).collect(), |it: i64| it.clamp(-32_768, 32_767));
    let unit = |sum: i64| narrow(sum.max(sum >> 4) >> 10);
    let pool = |index: usize| {
        let product =
            |cell: usize, lane: usize| all[cell][lane % BLOCK] * i64::from(pooling.weights[128 * cell + lane]);
        let sum: i64 = (0..CELLS).map(|cell| product(cell, 2 * index) + product(cell, 2 * index + 1)).sum();
        unit((sum + i64::from(pooling.biases[index])) as i32 as i64)
    };
    let pooled: Vec<i64> = (0..POOLED).map(pool).collect();
    let units: Vec<i64> = (0..BLOCK).map(|index| unit(output(hidden, index, &pooled))).collect();
    let hundredths = (100 * output(value, 0, &[&pooled[..], &units].concat()) + (1 << 16)) >> 17;
    let score = |(role, &cell): (usize, &u16)| {
        let Some(activations) = all.get(usize::from(cell)) else { return 0.0 };
        let product = |channel| activations[channel] * narrow(output(queries, role * BLOCK + channel, &units) >> 7);
        let sum = (0..BLOCK).map(product).sum::<i64>() + output(spots, role * CELLS + usize::from(cell), &units);
        sum as i32 as f32 / 32_768.0
    };
    let logit = |spots: &Spots| spots[..map.roles].iter().enumerate().map(score).fold(0.0, |sum, score| sum + score);
    (Value::hundredths(hundredths as i32), moves.iter().map(logit).collect())
}

fn updated(
    kernel: impl Kernel,
    sums: &mut Accumulator,
    tables: &Tables,
    changes: &Changes,
    moves: &[Spots],
) -> (Value, Vec<f32>) {
    sums.update(tables, changes);
    sums.update_legal(tables, moves);
    let (value, mut logits) = (sums.value(kernel, tables), Vec::new());
    sums.policy(kernel, tables, moves, &mut logits);
    (value, logits)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn updates_on_any_kernel_give_the_formula(seed: u64, turn in 0..2usize) {
        let mut random = seeded(seed);
        let (written, mut board) = (network(&mut random), vec![0; CELLS]);
        let bytes = written.to_bytes();
        let tables = Tables::new(&PatternNetwork::read(&mut Reader(&bytes), Slots::count_for(CELLS)).unwrap());
        let [mut best, mut portable] = [(); 2].map(|()| Accumulator::new(&tables, Side::BOTH[turn]));
        for count in [0, 40, 1, 3, 10] {
            let mut changes = Changes::default();
            for _ in 0..count {
                let (cell, state) = (random.random_range(0..CELLS), random.random_range(0..STATES));
                changes.removed.push(slot(cell, std::mem::replace(&mut board[cell], state)));
                changes.added.push(slot(cell, state));
            }
            let moves: Vec<Spots> = (0..count).map(|_| [(); ROLES].map(|()| random.random_range(0..=CELLS as u16))).collect();
            let expected = by_the_formula(&written, &board, turn, &moves);
            prop_assert_eq!(&with_cpu!(|kernel| updated(kernel, &mut best, &tables, &changes, &moves)), &expected);
            prop_assert_eq!(&updated(Portable, &mut portable, &tables, &changes, &moves), &expected);
        }
    }
}
