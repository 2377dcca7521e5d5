//! One position on its way through the network, and its errors on their way back.

use nply::maths::softmax;
use nply::training::BLOCK;
use nply::training::patterns::{GROUPS, LEAK_BITS, Layers, POOLED, ROLES};

use super::add_scaled;
use super::layer::Layer;
use super::rows::{Row, Rows};
use crate::model::Policy;
use crate::network::dot;

/// The pooled units, and then the hidden ones.
type Units = [f32; POOLED + BLOCK];

const LEAK: f32 = 1.0 / (1 << LEAK_BITS) as f32;

pub(super) struct Pass {
    /// For each cell, so many places among the rows' sums.
    pub(super) picks: Vec<u32>,
    width: usize,
    /// The cells of each move, by role. One past the cells stands for none.
    pub(super) moves: Vec<[usize; ROLES]>,
    activations: Vec<Row>,
    units: Units,
    /// The errors of those two.
    cell_errors: Vec<Row>,
    unit_errors: Units,
    /// Each cell's score or its error in one role, and each move's share or its error.
    scores: Vec<f32>,
    shares: Vec<f32>,
}

impl Pass {
    pub(super) fn new(cells: usize, width: usize) -> Pass {
        Pass {
            picks: vec![0; cells * width],
            width,
            moves: Vec::new(),
            activations: vec![[0.0; BLOCK]; cells],
            units: [0.0; POOLED + BLOCK],
            cell_errors: vec![[0.0; BLOCK]; cells],
            unit_errors: [0.0; POOLED + BLOCK],
            scores: vec![0.0; cells + 1],
            shares: Vec::new(),
        }
    }

    /// The output for the value.
    #[inline(always)]
    pub(super) fn forward(&mut self, rows: &Rows, layers: &Layers<Layer>) -> f32 {
        for (activations, picks) in self.activations.iter_mut().zip(self.picks.chunks_exact(self.width)) {
            let mut sum = [0.0; BLOCK];
            for &pick in picks {
                add_scaled(&mut sum, 1.0, &rows.sums[pick as usize]);
            }
            activations.iter_mut().zip(sum).for_each(|(it, sum)| *it = if sum > 0.0 { sum } else { 0.0 });
        }
        let weights = layers.pooling.numbers.as_chunks::<BLOCK>().0.as_chunks::<GROUPS>().0;
        let mut pooled = [0.0; POOLED];
        for group in 0..GROUPS {
            let mut products = [0.0; BLOCK];
            for (activations, weights) in self.activations.iter().zip(weights) {
                add_products(&mut products, activations, &weights[group]);
            }
            for (unit, [left, right]) in (group * BLOCK / 2..).zip(products.as_chunks().0) {
                pooled[unit] = leaky(left + right + layers.pooling.bias(unit));
            }
        }
        self.units[..POOLED].copy_from_slice(&pooled);
        for unit in 0..BLOCK {
            self.units[POOLED + unit] = leaky(layers.hidden.output(unit, &pooled));
        }
        layers.value.output(0, &self.units)
    }

    /// Begins the way back, with the `error` of the value's output.
    #[inline(always)]
    pub(super) fn blame_value(&mut self, layers: &mut Layers<Layer>, error: f32) {
        self.unit_errors = [0.0; POOLED + BLOCK];
        self.cell_errors.fill([0.0; BLOCK]);
        layers.value.blame(0, error, &self.units, &mut self.unit_errors);
    }

    #[inline(always)]
    fn hidden(&self) -> Row {
        *self.units.last_chunk().expect("the hidden units come last")
    }

    /// The policy's shares, and each role's query.
    #[inline(always)]
    pub(super) fn policy(&mut self, layers: &Layers<Layer>, roles: usize) -> (&[f32], [Row; ROLES]) {
        let (hidden, cells, mut queries) = (self.hidden(), self.activations.len(), [[0.0; BLOCK]; ROLES]);
        self.shares.clear();
        self.shares.resize(self.moves.len(), 0.0);
        for (role, query) in queries[..roles].iter_mut().enumerate() {
            for (channel, weight) in query.iter_mut().enumerate() {
                *weight = layers.queries.output(role * BLOCK + channel, &hidden);
            }
            self.scores.fill(f32::NAN);
            self.scores[cells] = 0.0;
            for (logit, spots) in self.shares.iter_mut().zip(&self.moves) {
                let cell = spots[role];
                if self.scores[cell].is_nan() {
                    self.scores[cell] =
                        dot(query, &self.activations[cell]) + layers.spots.output(role * cells + cell, &hidden);
                }
                *logit += self.scores[cell];
            }
        }
        softmax(&mut self.shares);
        (&self.shares, queries)
    }

    /// Goes on with the cross-entropy of the policy against `target`.
    #[inline(always)]
    pub(super) fn blame_policy(&mut self, layers: &mut Layers<Layer>, roles: usize, target: &Policy) {
        let (queries, hidden, cells) = (self.policy(layers, roles).1, self.hidden(), self.activations.len());
        target.errors(&mut self.shares);
        let mut hidden_errors = [0.0; BLOCK];
        for (role, query) in queries[..roles].iter().enumerate() {
            self.scores.fill(0.0);
            self.shares.iter().zip(&self.moves).for_each(|(error, spots)| self.scores[spots[role]] += error);
            let mut query_errors = [0.0; BLOCK];
            for (cell, &error) in self.scores[..cells].iter().enumerate() {
                // Most moves are far too unlikely to matter.
                if error.abs() > 1e-5 {
                    layers.spots.blame(role * cells + cell, error, &hidden, &mut hidden_errors);
                    add_scaled(&mut query_errors, error, &self.activations[cell]);
                    add_scaled(&mut self.cell_errors[cell], error, query);
                }
            }
            for (channel, error) in query_errors.into_iter().enumerate() {
                layers.queries.blame(role * BLOCK + channel, error, &hidden, &mut hidden_errors);
            }
        }
        self.unit_errors[POOLED..].iter_mut().zip(hidden_errors).for_each(|(error, more)| *error += more);
    }

    /// Takes the errors the rest of the way, down to the rows.
    #[inline(always)]
    pub(super) fn backward(&mut self, rows: &mut Rows, layers: &mut Layers<Layer>) {
        let (pooled, mut pooled_errors) = (self.units.as_chunks::<POOLED>().0[0], self.unit_errors.as_chunks().0[0]);
        for (unit, (&output, error)) in self.units[POOLED..].iter().zip(&self.unit_errors[POOLED..]).enumerate() {
            layers.hidden.blame(unit, slope(output) * error, &pooled, &mut pooled_errors);
        }
        let mut product_errors = [[0.0; BLOCK]; GROUPS];
        for (unit, pair) in product_errors.as_flattened_mut().as_chunks_mut().0.iter_mut().enumerate() {
            *pair = [slope(pooled[unit]) * pooled_errors[unit]; 2];
            layers.pooling.blame_bias(unit, pair[0]);
        }
        let weights = layers.pooling.numbers.as_chunks::<BLOCK>().0.as_chunks::<GROUPS>().0;
        let gradients = layers.pooling.adam.gradient.as_chunks_mut::<BLOCK>().0.as_chunks_mut::<GROUPS>().0;
        for (cell, picks) in self.picks.chunks_exact(self.width).enumerate() {
            let (activations, mut errors) = (self.activations[cell], self.cell_errors[cell]);
            for group in 0..GROUPS {
                add_products(&mut errors, &product_errors[group], &weights[cell][group]);
                add_products(&mut gradients[cell][group], &product_errors[group], &activations);
            }
            errors.iter_mut().zip(activations).for_each(|(error, it)| *error = if it > 0.0 { *error } else { 0.0 });
            for &pick in picks {
                add_scaled(&mut rows.gradients[pick as usize], 1.0, &errors);
            }
        }
    }
}

#[inline(always)]
fn add_products(sums: &mut Row, left: &Row, right: &Row) {
    let mut result = *sums;
    for channel in 0..BLOCK {
        result[channel] += left[channel] * right[channel];
    }
    *sums = result;
}

#[inline(always)]
fn leaky(sum: f32) -> f32 {
    sum * slope(sum)
}

/// It is the same for a unit's sum and for its output.
#[inline(always)]
fn slope(output: f32) -> f32 {
    std::hint::select_unpredictable(output > 0.0, 1.0, LEAK)
}
