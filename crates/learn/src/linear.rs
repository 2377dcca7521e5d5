//! The linear model while it is learned, by stochastic gradient descent.

use nply::training::{File, InputLayout, MAX_ANCHORS, anchors, blend};

use crate::model::{Batch, Example, Trainable};
use crate::step::Step;

/// The share of each step that goes to all anchors, so that a rare feature learns from every phase.
const SHARED: f32 = 0.2;

type Anchors = [f32; MAX_ANCHORS];

pub(crate) struct Linear {
    phases: usize,
    weights: Vec<Anchors>,
    steps: Vec<Step>,
}

impl Linear {
    /// Zero weights, or those of an `earlier` file.
    pub(crate) fn new(&InputLayout { slots, phases, .. }: &InputLayout, earlier: Option<&File>) -> Linear {
        let mut weights = vec![[0.0; MAX_ANCHORS]; slots];
        for (index, &bytes) in earlier.map_or(&[][..], File::body).as_chunks().0.iter().enumerate() {
            weights[index % slots][index / slots] = f32::from(i16::from_le_bytes(bytes)) / 100.0;
        }
        Linear { phases, weights, steps: vec![earlier.map_or(Step::FIRST, |_| Step::RESUMED); slots] }
    }

    /// The bytes of its weights, and of their file.
    pub(crate) fn size(layout: &InputLayout) -> (usize, usize) {
        (4 * (MAX_ANCHORS + 1) * layout.slots, 2 * anchors(layout.phases) * layout.slots)
    }

    /// The label less the prediction, and each anchor's share in it.
    #[inline]
    fn error(&self, example: Example<'_>) -> (f32, Anchors) {
        let mut sums = [0.0; MAX_ANCHORS];
        for &slot in example.slots {
            sums.iter_mut().zip(self.weights[slot as usize]).for_each(|(sum, weight)| *sum += weight);
        }
        let mut shares = [0.0; MAX_ANCHORS];
        for (anchor, share) in blend(example.phase, self.phases) {
            shares[anchor] += share;
        }
        (example.label - sums.iter().zip(shares).map(|(sum, share)| sum * share).sum::<f32>(), shares)
    }
}

impl Trainable for Linear {
    fn learn(&mut self, examples: &Batch, left: f32) {
        // About this much of each error is removed.
        let rate = 0.01 + 0.3 * left;
        for example in examples.iter() {
            let (error, shares) = self.error(example);
            let change = shares.map(|share| (share + SHARED) * error * rate / example.slots.len() as f32);
            for &slot in example.slots {
                let step = self.steps[slot as usize].take();
                self.weights[slot as usize]
                    .iter_mut()
                    .zip(change)
                    .for_each(|(weight, change)| *weight += step * change);
            }
        }
    }

    fn squared_error(&mut self, examples: &Batch) -> f64 {
        examples.iter().map(|example| f64::from(self.error(example).0).powi(2)).sum()
    }

    fn body(&self) -> Vec<u8> {
        let mut body = Vec::with_capacity(2 * anchors(self.phases) * self.weights.len());
        for anchor in 0..anchors(self.phases) {
            body.extend(
                self.weights.iter().flat_map(|weights| ((100.0 * weights[anchor]).round() as i16).to_le_bytes()),
            );
        }
        body
    }
}
