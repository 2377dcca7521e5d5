//! The output layer of one phase.

use rand::RngExt;

use super::adam::Adam;
use super::dot;
use crate::random::Random;

/// The output is a constant, and for each unit `slope * max(sum + bias, 0) + skip * sum`.
#[derive(Clone)]
pub(super) struct Head {
    /// The biases, the slopes, the skips and the constant.
    pub(super) weights: Vec<f32>,
    adam: Adam,
    /// The examples in this batch.
    examples: usize,
}

/// The biases, slopes and skips in such a list, and the constant.
#[inline(always)]
pub(super) fn parts(weights: &mut [f32]) -> ([&mut [f32]; 3], &mut f32) {
    let units = weights.len() / 3;
    let (biases, rest) = weights.split_at_mut(units);
    let (slopes, rest) = rest.split_at_mut(units);
    let (skips, rest) = rest.split_at_mut(units);
    ([biases, slopes, skips], &mut rest[0])
}

impl Head {
    /// Random weights of about this `size`, and biases near `bias`, so that the units learn different things.
    pub(super) fn new(units: usize, (size, bias): (f32, f32), random: &mut Random) -> Head {
        let (mut weights, mut adam) = (vec![0.0; 3 * units + 1], Adam::default());
        adam.resize(weights.len());
        let ([biases, slopes, skips], _) = parts(&mut weights);
        let size = size / (units as f32).sqrt();
        biases.fill_with(|| bias + random.random_range(0.0..0.2));
        slopes.fill_with(|| random.random_range(-size..size));
        skips.fill_with(|| random.random_range(-size..size) / 2.0);
        Head { weights, adam, examples: 0 }
    }

    /// The output for the units' `sums`. Leaves their `activations`.
    #[inline(always)]
    pub(super) fn forward(&mut self, sums: &[f32], activations: &mut [f32]) -> f32 {
        let ([biases, slopes, skips], constant) = parts(&mut self.weights);
        for ((activation, sum), bias) in activations.iter_mut().zip(sums).zip(&*biases) {
            *activation = if sum + bias > 0.0 { sum + bias } else { 0.0 };
        }
        *constant + dot(slopes, activations) + dot(skips, sums)
    }

    /// Notes the gradient for an output that was too low by `error`, and replaces the `sums` by theirs.
    #[inline(always)]
    pub(super) fn backward(&mut self, error: f32, sums: &mut [f32], activations: &[f32]) {
        let ([_, slopes, skips], _) = parts(&mut self.weights);
        let ([to_biases, to_slopes, to_skips], to_constant) = parts(&mut self.adam.gradient);
        *to_constant += error;
        to_slopes.iter_mut().zip(activations).for_each(|(pull, activation)| *pull += error * activation);
        to_skips.iter_mut().zip(&*sums).for_each(|(pull, sum)| *pull += error * sum);
        let units = activations.iter().zip(&*slopes).zip(&*skips);
        for ((sum, to_bias), ((&activation, &slope), skip)) in sums.iter_mut().zip(to_biases).zip(units) {
            let pull = if activation > 0.0 { error * slope } else { 0.0 };
            *to_bias += pull;
            *sum = pull + error * skip;
        }
    }

    /// Counts an example, and moves by `rate` if that ends a `batch`.
    #[inline(always)]
    pub(super) fn step(&mut self, batch: usize, rate: f32) {
        self.examples += 1;
        if self.examples == batch {
            self.examples = 0;
            self.adam.step(&mut self.weights, rate);
        }
    }
}
