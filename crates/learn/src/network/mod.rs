//! A network with one hidden layer while it is learned, by backpropagation.
//!
//! Sums are taken in a fixed order, so every CPU learns the same weights.

mod adam;
mod head;
mod quantise;
mod rows;

use nply::cpu::{compiled_for, with_cpu};
use nply::training::{BLOCK, File, InputLayout, Model};

pub(crate) use self::adam::Adam;
use self::head::Head;
use self::rows::{Optimiser, Rows};
use crate::game_profile::GameProfile;
use crate::model::{Batch, Example, Target, Trainable};
use crate::random::random_for;

/// The size of the network and of its steps.
#[derive(Clone, Copy)]
struct Shape {
    units: usize,
    is_dense: bool,
    /// The size of the first weights of a head, and its first biases.
    start: (f32, f32),
    /// How many examples make a step of Adam.
    batch: usize,
    row_rate: f32,
    head_rate: f32,
}

impl Shape {
    fn of(model: Model) -> Shape {
        if model == Model::BoardNetwork {
            // Units that start turned off come to stand for small groups of cells.
            Shape { units: 256, is_dense: true, start: (6.0, -0.5), batch: 512, row_rate: 0.015, head_rate: 0.003 }
        } else {
            Shape { units: BLOCK, is_dense: false, start: (1.0, 0.0), batch: 128, row_rate: 0.006, head_rate: 0.001 }
        }
    }
}

pub(crate) struct Network {
    shape: Shape,
    target: Target,
    rows: Rows,
    heads: Vec<Head>,
    /// The examples in this batch of the rows.
    examples: usize,
    sums: Vec<f32>,
    activations: Vec<f32>,
}

impl Network {
    /// A network with the usual number of units, or as many as the `earlier` one.
    pub(crate) fn new(layout: &InputLayout, profile: &GameProfile, earlier: Option<&File>) -> Network {
        let mut shape = Shape::of(layout.model);
        let stored = earlier.and_then(File::network);
        shape.units = stored.as_ref().map_or(shape.units, |network| network.scales.len());
        let optimiser =
            if shape.is_dense { Optimiser::Dense(Adam::default()) } else { Optimiser::Sparse(Vec::new(), 1.0) };
        let mut network = Network {
            shape,
            target: profile.target(),
            rows: Rows::new(shape.units, layout.slots, expected_rows(layout, profile), optimiser),
            heads: vec![Head::new(shape.units, shape.start, &mut random_for(0, 0)); layout.phases],
            examples: 0,
            sums: vec![0.0; shape.units],
            activations: vec![0.0; shape.units],
        };
        if let Some(stored) = stored {
            quantise::restore(&stored, &mut network.rows, &mut network.heads, 100.0 * network.target.unit());
        }
        network
    }

    /// The bytes of its weights, and of their file.
    pub(crate) fn size(layout: &InputLayout, profile: &GameProfile) -> (usize, usize) {
        let (Shape { units, is_dense, .. }, rows) = (Shape::of(layout.model), expected_rows(layout, profile));
        // Adam keeps three more numbers for each weight, and an evaluator its own copy.
        let per_weight = if is_dense { 4 * 4 + 3 } else { 4 };
        (4 * layout.slots + rows * (4 + per_weight * units), layout.slots / 8 + rows * units)
    }

    #[inline(always)]
    fn forward(&mut self, example: Example<'_>) -> f32 {
        self.rows.forward(example.slots, &mut self.sums);
        self.heads[example.phase].forward(&self.sums, &mut self.activations)
    }

    #[inline(always)]
    fn learn_from(&mut self, example: Example<'_>, left: f32) {
        let Shape { batch, row_rate, head_rate, .. } = self.shape;
        self.rows.meet(example.slots);
        let error = { self.target }.gradient(example.label, self.forward(example));
        let head = &mut self.heads[example.phase];
        head.backward(error, &mut self.sums, &self.activations);
        head.step(batch, head_rate * left);
        self.rows.backward(&self.sums, row_rate * left);
        self.examples = (self.examples + 1) % batch;
        if self.examples == 0 {
            self.rows.step(row_rate * left);
        }
    }
}

/// Random games show most of what a board can hold, but few of a game's features.
fn expected_rows(layout: &InputLayout, profile: &GameProfile) -> usize {
    if layout.model == Model::BoardNetwork { layout.slots.min(2 * profile.slots) } else { layout.slots }
}

impl Trainable for Network {
    fn learn(&mut self, examples: &Batch, left: f32) {
        with_cpu!(|cpu| compiled_for!(cpu, || {
            for example in examples.iter() {
                self.learn_from(example, left + 0.002);
            }
        }));
    }

    fn squared_error(&mut self, examples: &Batch) -> f64 {
        examples
            .iter()
            .map(|example| f64::from(example.label - { self.target }.points(self.forward(example))).powi(2))
            .sum()
    }

    fn body(&self) -> Vec<u8> {
        quantise::quantise(&self.rows, &self.heads, 100.0 * self.target.unit()).to_bytes()
    }
}

#[inline(always)]
pub(crate) fn dot(left: &[f32], right: &[f32]) -> f32 {
    let mut lanes = [0.0; 8];
    for (left, right) in left.as_chunks::<BLOCK>().0.iter().zip(right.as_chunks::<BLOCK>().0) {
        for (lane, sum) in lanes.iter_mut().enumerate() {
            let product = |quarter: usize| left[8 * quarter + lane] * right[8 * quarter + lane];
            *sum += (product(0) + product(1)) + (product(2) + product(3));
        }
    }
    let halves: [f32; 4] = std::array::from_fn(|lane| lanes[lane] + lanes[4 + lane]);
    (halves[0] + halves[2]) + (halves[1] + halves[3])
}
