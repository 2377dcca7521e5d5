//! The weights while they are learned, by stochastic gradient descent.

use nply::training::{ErrorModel, Features, Layout, MAX_ANCHORS, Progress, Weights};

use crate::self_play::{Sample, WIN_POINTS};

/// The share of each step that goes to all anchors, so that a rare feature learns from every phase.
const SHARED: f32 = 0.2;
/// A slot's steps shrink with the square root of how often it is seen, between these sizes.
const FIRST_STEP: f32 = 2.5;
const SMALLEST_STEP: f32 = 0.15;
/// After about this many sightings, the step is down to 1.
const FAMILIAR: f32 = 2000.0;

type Anchors = [f32; MAX_ANCHORS];

pub(crate) struct Model<G> {
    layout: Layout<G>,
    weights: Vec<Anchors>,
    /// For each slot, the size of its steps.
    steps: Vec<f32>,
}

impl<G: Features> Model<G> {
    pub(crate) fn new() -> Model<G> {
        let layout = Layout::new();
        Model { weights: vec![[0.0; MAX_ANCHORS]; layout.slots()], steps: vec![FIRST_STEP; layout.slots()], layout }
    }

    pub(crate) fn slots(&self) -> usize {
        self.layout.slots()
    }

    pub(crate) fn load(&mut self, weights: &Weights<G>) {
        self.steps.fill(0.5);
        for (slot, anchors) in self.weights.iter_mut().enumerate() {
            (0..Layout::<G>::ANCHORS).for_each(|anchor| anchors[anchor] = weights.weight(slot, anchor));
        }
    }

    pub(crate) fn to_weights(&self, variant: &str, errors: Option<ErrorModel>, progress: Progress) -> Weights<G> {
        Weights::from_fn(variant, |slot, anchor| self.weights[slot][anchor], errors, progress)
    }

    /// Moves the weights towards each sample in turn, removing about `rate` of its error.
    pub(crate) fn learn(&mut self, samples: &[Sample<G>], rate: f32) {
        let mut slots = Vec::new();
        for sample in samples {
            let (error, blend) = self.error(sample, &mut slots);
            let change = blend.map(|share| (share + SHARED) * error * rate / slots.len() as f32);
            for &slot in &slots {
                let step = self.steps[slot];
                self.weights[slot].iter_mut().zip(change).for_each(|(weight, change)| *weight += step * change);
                self.steps[slot] = (step - step * step * step * (0.5 / FAMILIAR)).max(SMALLEST_STEP);
            }
        }
    }

    /// The root mean square of the error, in points.
    pub(crate) fn typical_error<'a>(&self, samples: impl ExactSizeIterator<Item = &'a Sample<G>>) -> f64 {
        let (count, mut slots) = (samples.len().max(1), Vec::new());
        let squares: f64 = samples.map(|sample| f64::from(self.error(sample, &mut slots).0).powi(2)).sum();
        (squares / count as f64).sqrt()
    }

    /// The label less the prediction, and each anchor's share in it. Leaves the sample's slots in `slots`.
    #[inline]
    fn error(&self, sample: &Sample<G>, slots: &mut Vec<usize>) -> (f32, Anchors) {
        slots.clear();
        sample.position.features(|feature| slots.push(self.layout.slot(feature)));
        let mut sums = [0.0; MAX_ANCHORS];
        for &slot in slots.iter() {
            sums.iter_mut().zip(self.weights[slot]).for_each(|(sum, weight)| *sum += weight);
        }
        let mut blend = [0.0; MAX_ANCHORS];
        for (anchor, share) in Layout::<G>::blend(sample.position.phase()) {
            blend[anchor] += share;
        }
        let prediction: f32 = sums.iter().zip(blend).map(|(sum, share)| sum * share).sum();
        let label = if G::HAS_MARGIN { sample.label } else { sample.label.clamp(-WIN_POINTS, WIN_POINTS) };
        (label - prediction, blend)
    }
}
