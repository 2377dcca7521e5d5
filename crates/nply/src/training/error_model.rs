//! How far a shallow search tends to be from a deep one. ProbCut rests on it.

use std::collections::BTreeMap;

use crate::Value;
use crate::search::error_table::ErrorTable;

const TERMS: usize = 5;

/// Predicts the standard deviation between two depths' values of a position.
///
/// Its logarithm is linear in the phase, the phase squared, the logarithm of
/// one more than the shallow depth, and that of the gap between the depths.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ErrorModel(pub(super) [f32; TERMS]);

/// What searches of one position found.
#[derive(Clone, Debug)]
pub struct ErrorSample {
    /// The position's phase.
    pub phase: usize,
    /// Its value at depth 0, 1, 2 and so on.
    pub values: Vec<Value>,
}

/// `progress` runs from 0 in the first phase to 1 in the last.
fn terms(progress: f32, shallow: u32, gap: u32) -> [f32; TERMS] {
    [1.0, progress, progress * progress, (1.0 + shallow as f32).ln(), (gap.max(1) as f32).ln()]
}

fn progress(phase: usize, phases: usize) -> f32 {
    phase as f32 / (phases - 1).max(1) as f32
}

impl ErrorModel {
    /// The model that fits `samples` best, or `None` if they are too few to say.
    pub fn fit(samples: &[ErrorSample], phases: usize) -> Option<ErrorModel> {
        let mut groups: BTreeMap<(usize, u32, u32), (f32, f32)> = BTreeMap::new();
        for ErrorSample { phase, values } in samples {
            let estimates = || (0u32..).zip(values).take_while(|(_, value)| value.plies().is_none());
            for (deep, deep_value) in estimates() {
                // ProbCut compares depths of the same parity, the shallow one about half the other or less.
                let is_used =
                    |shallow: u32| (deep + shallow).is_multiple_of(2) && shallow < deep && 2 * shallow <= deep + 2;
                for (shallow, value) in estimates().filter(|&(shallow, _)| is_used(shallow)) {
                    let (count, squares) = groups.entry((*phase, shallow, deep - shallow)).or_default();
                    (*count, *squares) = (*count + 1.0, *squares + ((deep_value.0 - value.0) as f32).powi(2));
                }
            }
        }
        let rows = groups.into_iter().filter(|&(_, (count, squares))| count >= 5.0 && squares > 0.0);
        let rows: Vec<Row> = rows
            .map(|((phase, shallow, gap), (count, squares))| Row {
                terms: terms(progress(phase, phases), shallow, gap),
                target: (squares / count).ln() / 2.0,
                weight: count,
            })
            .collect();
        (!rows.is_empty()).then(|| ErrorModel(least_squares(&rows)))
    }

    /// The same with every deviation `factor` times as large.
    #[must_use]
    pub fn widened(mut self, factor: f32) -> ErrorModel {
        self.0[0] += factor.ln();
        self
    }

    /// Whether every prediction is a finite number.
    pub(super) fn is_sane(&self) -> bool {
        self.0.iter().all(|coefficient| coefficient.abs() < 1000.0)
    }

    /// The model's predictions for `G`, in the form that the search reads.
    pub(super) fn table<G>(self, (phases, phase_of): (usize, fn(&G) -> usize)) -> ErrorTable<G> {
        let by_phase = (0..phases).map(|phase| self.deviation(terms(progress(phase, phases), 0, 1))).collect();
        let factor = |shallow, gap| self.deviation(terms(0.0, shallow, gap)) / self.deviation(terms(0.0, 0, 1));
        ErrorTable::new(phase_of, by_phase, &factor)
    }

    fn deviation(&self, terms: [f32; TERMS]) -> f32 {
        dot(self.0, terms).exp()
    }
}

struct Row {
    terms: [f32; TERMS],
    target: f32,
    weight: f32,
}

fn dot(left: [f32; TERMS], right: [f32; TERMS]) -> f32 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

/// Ridge regression, one coefficient at a time. That also copes with a term that never varies.
fn least_squares(rows: &[Row]) -> [f32; TERMS] {
    // A wide game reaches few depths. Until they show otherwise, a deeper first search errs less, and a wider gap more.
    const USUAL: [f32; TERMS] = [0.0, 0.0, 0.0, -0.25, 0.3];
    const FIRMNESS: [f32; TERMS] = [0.01, 0.01, 0.01, 100.0, 100.0];
    let mut coefficients = USUAL;
    for term in (0..TERMS).cycle().take(500 * TERMS) {
        let pull: f32 =
            rows.iter().map(|row| row.weight * row.terms[term] * (row.target - dot(coefficients, row.terms))).sum();
        let mass: f32 = rows.iter().map(|row| row.weight * row.terms[term].powi(2)).sum();
        coefficients[term] += (pull + FIRMNESS[term] * (USUAL[term] - coefficients[term])) / (mass + FIRMNESS[term]);
    }
    coefficients
}
