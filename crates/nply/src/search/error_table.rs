//! ProbCut's margins: how far an evaluation's shallow searches tend to be from its deep ones.

const DEPTHS: usize = 64;

/// A standard deviation as three factors, worked out in advance.
pub(crate) struct ErrorTable<G> {
    phase: fn(&G) -> usize,
    by_phase: Vec<f32>,
    by_shallow: [f32; DEPTHS],
    by_gap: [f32; DEPTHS],
}

impl<G> ErrorTable<G> {
    /// The deviation between depths 0 and 1 in each phase, and the `factor` on it for a shallow depth and a gap.
    pub(crate) fn new(phase: fn(&G) -> usize, by_phase: Vec<f32>, factor: &dyn Fn(u32, u32) -> f32) -> ErrorTable<G> {
        let by_shallow = std::array::from_fn(|shallow| factor(shallow as u32, 1));
        ErrorTable { phase, by_phase, by_shallow, by_gap: std::array::from_fn(|gap| factor(0, gap as u32)) }
    }

    /// The standard deviation, in hundredths of a point, between the values at two depths.
    #[inline(always)]
    pub(crate) fn deviation(&self, position: &G, shallow: u32, deep: u32) -> f32 {
        let index = |depth: u32| (depth as usize).min(DEPTHS - 1);
        let by_phase = self.by_phase[(self.phase)(position).min(self.by_phase.len() - 1)];
        (by_phase * self.by_shallow[index(shallow)] * self.by_gap[index(deep - shallow)]).min(1e5)
    }
}
