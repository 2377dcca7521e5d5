//! Measuring how far shallow searches are from deep ones, for ProbCut.

use nply::training::{ErrorModel, ErrorSample, Features};
use nply::{Engine, Error, Evaluator, Query, Selectivity};
use rayon::prelude::*;

/// Fits a model of `evaluator`'s errors, by searching each of `positions` ever deeper within `nodes`.
/// The evaluator must have no such model yet, or the searches would hand over to the solver.
pub(crate) fn calibrate<G: Features>(
    evaluator: &Evaluator<G>,
    positions: Vec<G>,
    nodes: u64,
    memory: usize,
) -> Result<Option<ErrorModel>, Error> {
    let measure = |position: G| {
        let mut values = vec![evaluator.clone().evaluate(&position)];
        let mut engine = Engine::new().evaluator(evaluator.clone()).memory(memory);
        engine.search_with(&position, &Query::new().nodes(nodes).selectivity(Selectivity::FullWidth), |analysis| {
            values.push(analysis.score.value())
        })?;
        Ok(ErrorSample { position, values })
    };
    let samples: Result<Vec<ErrorSample<G>>, Error> = positions.into_par_iter().map(measure).collect();
    Ok(ErrorModel::fit(&samples?))
}
