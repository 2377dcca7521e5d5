//! One of the layers after the rows, while it is learned.

use nply::training::patterns::{self as stored, Shape};

use super::add_scaled;
use crate::network::{Adam, dot};

pub(super) struct Layer {
    shape: Shape,
    /// The weights, and then the biases.
    pub(super) numbers: Vec<f32>,
    pub(super) adam: Adam,
}

impl Layer {
    /// One with the `stored` numbers, or else with no biases and each weight from `start`.
    pub(super) fn new(shape: Shape, stored: Option<&stored::Layer>, mut start: impl FnMut(usize) -> f32) -> Layer {
        let numbers: Vec<f32> = match stored {
            Some(stored) => {
                let weights = stored.weights.iter().map(|&it| f32::from(it) / (1 << shape.weight_bits) as f32);
                weights.chain(stored.biases.iter().map(|&it| it as f32 / (1 << shape.bias_bits) as f32)).collect()
            }
            None => (0..shape.weights).map(&mut start).chain(vec![0.0; shape.biases]).collect(),
        };
        let mut adam = Adam::default();
        adam.resize(numbers.len());
        Layer { shape, numbers, adam }
    }

    #[inline(always)]
    pub(super) fn bias(&self, output: usize) -> f32 {
        self.numbers[self.shape.weights + output]
    }

    #[inline(always)]
    pub(super) fn output<const N: usize>(&self, output: usize, inputs: &[f32; N]) -> f32 {
        dot(&self.numbers.as_chunks::<N>().0[output], inputs) + self.bias(output)
    }

    #[inline(always)]
    pub(super) fn blame_bias(&mut self, output: usize, error: f32) {
        self.adam.gradient[self.shape.weights + output] += error;
    }

    /// Takes in that `output` should have been higher by `error`, and passes that on to the `errors` of its inputs.
    #[inline(always)]
    pub(super) fn blame<const N: usize>(
        &mut self,
        output: usize,
        error: f32,
        inputs: &[f32; N],
        errors: &mut [f32; N],
    ) {
        self.blame_bias(output, error);
        add_scaled(&mut self.adam.gradient.as_chunks_mut().0[output], error, inputs);
        add_scaled(errors, error, &self.numbers.as_chunks().0[output]);
    }

    /// Ends the batch, moving each number by about `rate`, and then keeping a share of it.
    #[inline(always)]
    pub(super) fn step(&mut self, rate: f32, kept: f32) {
        self.adam.step(&mut self.numbers, rate);
        self.numbers.iter_mut().for_each(|number| *number *= kept);
    }

    /// As a file holds it, with every number times `factor`.
    pub(super) fn to_stored(&self, factor: f32) -> stored::Layer {
        let fixed = |number: &f32, bits: u32| number * factor * (1 << bits) as f32 + 0.5f32.copysign(*number);
        let (weights, biases) = self.numbers.split_at(self.shape.weights);
        stored::Layer {
            weights: weights.iter().map(|weight| fixed(weight, self.shape.weight_bits) as i16).collect(),
            biases: biases.iter().map(|bias| fixed(bias, self.shape.bias_bits) as i32).collect(),
        }
    }
}
