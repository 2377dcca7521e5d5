//! Steps that shrink with the square root of how often an input is seen, as in AdaGrad.

const SMALLEST: f32 = 0.15;
/// After about this many sightings, the step is down to 1.
const FAMILIAR: f32 = 2000.0;

/// The size of one input's steps.
#[derive(Clone, Copy)]
pub(crate) struct Step(f32);

impl Step {
    pub(crate) const FIRST: Step = Step(2.5);
    /// A file does not say how often an input was seen.
    pub(crate) const RESUMED: Step = Step(0.5);

    /// The size of this step. The next is a little smaller.
    #[inline(always)]
    pub(crate) fn take(&mut self) -> f32 {
        let step = self.0;
        self.0 = (step - step * step * step * (0.5 / FAMILIAR)).max(SMALLEST);
        step
    }
}
