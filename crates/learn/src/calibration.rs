//! Measuring how far shallow searches are from deep ones, for ProbCut.

use nply::training::{ErrorModel, ErrorSample};
use nply::{Engine, Error, Evaluator, Game, Query, Selectivity, Value};
use rayon::prelude::*;

use crate::budget::SEARCH_MEMORY;

/// Where more than one position in so many is an upset, ProbCut does harm at any usual margin, as in gomoku.
const RARE: usize = 100;
/// The margins are then so many times as wide, and it cuts only what is all but decided.
const CAUTION: f32 = 30.0;

/// Fits a model of `evaluator`'s errors, by searching each of `positions` ever deeper within `nodes`.
/// The evaluator must have no such model yet, or the searches would hand over to the solver.
pub(crate) fn calibrate<G: Game>(
    evaluator: &Evaluator<G>,
    (stages, stage_of): (usize, fn(&G) -> usize),
    positions: Vec<G>,
    nodes: u64,
    is_logistic: bool,
) -> Result<Option<ErrorModel>, Error> {
    // A search with dice has no ProbCut.
    if const { G::HAS_CHANCE } {
        return Ok(None);
    }
    let measure = |position: G| {
        let mut values = vec![evaluator.clone().evaluate(&position)];
        let mut engine = Engine::new().evaluator(evaluator.clone()).memory(SEARCH_MEMORY);
        engine.search_with(&position, &Query::new().nodes(nodes).selectivity(Selectivity::FullWidth), |analysis| {
            values.push(analysis.score.value())
        })?;
        Ok(ErrorSample { phase: stage_of(&position).min(stages - 1), values })
    };
    let samples: Vec<ErrorSample> = positions.into_par_iter().map(measure).collect::<Result<_, Error>>()?;
    let is_treacherous = is_logistic && RARE * samples.iter().filter(|it| is_upset(&it.values)).count() > samples.len();
    Ok(ErrorModel::fit(&samples, stages).map(|model| if is_treacherous { model.widened(CAUTION) } else { model }))
}

/// Whether a search finds a win where the evaluation saw a loss, or the reverse. The fit sees only estimates.
fn is_upset(values: &[Value]) -> bool {
    values.iter().any(|&value| value.plies().is_some() && (value > Value::ZERO) != (values[0] > Value::ZERO))
}
