//! The Adam optimiser (Kingma and Ba): each weight's step is its recent gradient over that gradient's typical size.

/// The shares of a new gradient in its running mean, and in that of its square.
const MEAN_SHARE: f32 = 0.1;
const SQUARE_SHARE: f32 = 0.005;
/// Keeps a unit that has gone quiet from dividing by zero, and from slow subnormal numbers.
const TINY: f32 = 1e-12;

/// The optimiser's state for one list of weights.
#[derive(Clone, Default)]
pub(crate) struct Adam {
    /// The sum over the batch so far. It points downhill.
    pub(crate) gradient: Vec<f32>,
    mean: Vec<f32>,
    square: Vec<f32>,
    steps: u32,
}

impl Adam {
    /// Makes room for so many `weights`.
    pub(crate) fn resize(&mut self, weights: usize) {
        [&mut self.gradient, &mut self.mean, &mut self.square].into_iter().for_each(|list| list.resize(weights, 0.0));
    }

    /// Ends the batch, moving each of `weights` by about `rate`.
    #[inline(always)]
    pub(crate) fn step(&mut self, weights: &mut [f32], rate: f32) {
        // The first squares say little, so the steps warm up.
        self.steps = self.steps.saturating_add(1);
        let rate = rate * (self.steps as f32 * SQUARE_SHARE).min(1.0);
        let moments = self.mean.iter_mut().zip(&mut self.square);
        for ((weight, gradient), (mean, square)) in weights.iter_mut().zip(&mut self.gradient).zip(moments) {
            let gradient = std::mem::take(gradient) + TINY;
            *mean += (gradient - *mean) * MEAN_SHARE;
            *square += (gradient * gradient + 1e-8 - *square) * SQUARE_SHARE;
            *weight += rate * *mean / square.sqrt();
        }
    }
}
