//! The linear model while it is learned, by stochastic gradient descent.

use nply::training::{File, MAX_ANCHORS, Outline, anchors, blend};

use crate::learner::{Learner, Lesson, Lessons};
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
    pub(crate) fn new(&Outline { slots, phases, .. }: &Outline, earlier: Option<&File>) -> Linear {
        let mut weights = vec![[0.0; MAX_ANCHORS]; slots];
        for (index, &bytes) in earlier.map_or(&[][..], File::body).as_chunks().0.iter().enumerate() {
            weights[index % slots][index / slots] = f32::from(i16::from_le_bytes(bytes)) / 100.0;
        }
        Linear { phases, weights, steps: vec![earlier.map_or(Step::FIRST, |_| Step::RESUMED); slots] }
    }

    /// The bytes of its weights, and of their file.
    pub(crate) fn size(outline: &Outline) -> (usize, usize) {
        (4 * (MAX_ANCHORS + 1) * outline.slots, 2 * anchors(outline.phases) * outline.slots)
    }

    /// The label less the prediction, and each anchor's share in it.
    #[inline]
    fn error(&self, lesson: Lesson<'_>) -> (f32, Anchors) {
        let mut sums = [0.0; MAX_ANCHORS];
        for &slot in lesson.slots {
            sums.iter_mut().zip(self.weights[slot as usize]).for_each(|(sum, weight)| *sum += weight);
        }
        let mut shares = [0.0; MAX_ANCHORS];
        for (anchor, share) in blend(lesson.phase, self.phases) {
            shares[anchor] += share;
        }
        (lesson.label - sums.iter().zip(shares).map(|(sum, share)| sum * share).sum::<f32>(), shares)
    }
}

impl Learner for Linear {
    fn learn(&mut self, lessons: &Lessons, left: f32) {
        // About this much of each error is removed.
        let rate = 0.01 + 0.3 * left;
        for lesson in lessons.iter() {
            let (error, shares) = self.error(lesson);
            let change = shares.map(|share| (share + SHARED) * error * rate / lesson.slots.len() as f32);
            for &slot in lesson.slots {
                let step = self.steps[slot as usize].take();
                self.weights[slot as usize]
                    .iter_mut()
                    .zip(change)
                    .for_each(|(weight, change)| *weight += step * change);
            }
        }
    }

    fn squared_error(&mut self, lessons: &Lessons) -> f64 {
        lessons.iter().map(|lesson| f64::from(self.error(lesson).0).powi(2)).sum()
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
