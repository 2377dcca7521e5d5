//! The first layer: a row of weights for each input that has been seen.

use nply::training::BLOCK;

use super::adam::Adam;
use crate::step::Step;

const UNSEEN: u32 = u32::MAX;

/// How the rows are moved.
pub(super) enum Optimiser {
    /// In batches, where all inputs are common.
    Dense(Adam),
    /// After each example, where most are rare. It has the running mean of the gradient's square.
    Sparse(Vec<Step>, f32),
}

pub(super) struct Rows {
    pub(super) units: usize,
    /// For each slot, its row.
    row_of: Vec<u32>,
    weights: Vec<f32>,
    optimiser: Optimiser,
    /// The rows of the example in hand.
    present: Vec<usize>,
}

impl Rows {
    /// There is room for `expected` rows.
    pub(super) fn new(units: usize, slots: usize, expected: usize, optimiser: Optimiser) -> Rows {
        let weights = Vec::with_capacity(expected * units);
        Rows { units, row_of: vec![UNSEEN; slots], weights, optimiser, present: Vec::new() }
    }

    /// Each slot's weights, if it has been seen.
    pub(super) fn iter(&self) -> impl Iterator<Item = Option<&[f32]>> {
        self.row_of.iter().map(|&row| (row != UNSEEN).then(|| &self.weights[row as usize * self.units..][..self.units]))
    }

    /// The weights of a new row for `slot`, all zero.
    #[cold]
    pub(super) fn create(&mut self, slot: usize, step: Step) -> &mut [f32] {
        let start = self.weights.len();
        self.row_of[slot] = (start / self.units) as u32;
        self.weights.resize(start + self.units, 0.0);
        match &mut self.optimiser {
            Optimiser::Dense(adam) => adam.resize(self.weights.len()),
            Optimiser::Sparse(steps, _) => steps.push(step),
        }
        &mut self.weights[start..]
    }

    /// Gives a row to each of `slots` that has none.
    #[inline(always)]
    pub(super) fn meet(&mut self, slots: &[u32]) {
        for &slot in slots {
            if self.row_of[slot as usize] == UNSEEN {
                self.create(slot as usize, Step::FIRST);
            }
        }
    }

    /// Adds up the rows of `slots`.
    #[inline(always)]
    pub(super) fn forward(&mut self, slots: &[u32], sums: &mut [f32]) {
        self.present.clear();
        let rows = slots.iter().map(|&slot| self.row_of[slot as usize]).filter(|&row| row != UNSEEN);
        self.present.extend(rows.map(|row| row as usize));
        let (weights, blocks) = (self.weights.as_chunks::<BLOCK>().0, self.units / BLOCK);
        for (block, sums) in sums.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
            let mut total = [0.0; BLOCK];
            for &row in &self.present {
                add_scaled(&mut total, &weights[row * blocks + block], 1.0);
            }
            *sums = total;
        }
    }

    /// Passes the `gradient` of the sums on to the rows that made them. A sparse layer moves at once, by `rate`.
    #[inline(always)]
    pub(super) fn backward(&mut self, gradient: &[f32], rate: f32) {
        let (blocks, pulls) = (self.units / BLOCK, gradient.as_chunks::<BLOCK>().0);
        match &mut self.optimiser {
            Optimiser::Dense(adam) => {
                let sums = adam.gradient.as_chunks_mut::<BLOCK>().0;
                for (block, &pull) in pulls.iter().enumerate() {
                    for &row in &self.present {
                        add_scaled(&mut sums[row * blocks + block], &pull, 1.0);
                    }
                }
            }
            Optimiser::Sparse(steps, square) => {
                *square += (super::dot(gradient, gradient) + 1e-8 - *square) * 1e-3;
                let (rate, weights) = (rate / square.sqrt(), self.weights.as_chunks_mut::<BLOCK>().0);
                for &row in &self.present {
                    let step = rate * steps[row].take();
                    for (pull, weights) in pulls.iter().zip(&mut weights[row * blocks..]) {
                        add_scaled(weights, pull, step);
                    }
                }
            }
        }
    }

    /// Ends a batch. A dense layer moves now, by `rate`.
    #[inline(always)]
    pub(super) fn step(&mut self, rate: f32) {
        if let Optimiser::Dense(adam) = &mut self.optimiser {
            adam.step(&mut self.weights, rate);
        }
    }
}

#[inline(always)]
fn add_scaled(sums: &mut [f32; BLOCK], terms: &[f32; BLOCK], factor: f32) {
    let (mut result, terms) = (*sums, *terms);
    for unit in 0..BLOCK {
        result[unit] += factor * terms[unit];
    }
    *sums = result;
}
