//! Guessing the value of an unfinished position.

use std::fmt;
use std::sync::Arc;

use super::error_table::ErrorTable;
use crate::platform::cpu::{compiled_for, with_cpu};
use crate::platform::hash::{hash_of, mix};
use crate::platform::maths::ln;
use crate::{Game, Value};

/// Guesses the value of an unfinished position, for its side to move.
///
/// The guess depends on the position alone, stays short of [`Value::MAX_POINTS`],
/// and in a game with a margin predicts the final margin. An evaluator is a value that
/// owns its weights and any state, so two evaluators can meet in one program.
/// [`Game::evaluator`](crate::Game::evaluator) supplies the default one.
pub struct Evaluator<G> {
    function: Option<Box<dyn Function<G>>>,
    errors: Option<Arc<ErrorTable<G>>>,
    pub(crate) traits: Traits,
}

/// What searches and players must know of an evaluation.
#[derive(Clone, Copy, Default)]
pub(crate) struct Traits {
    /// Whether positions that share a key may evaluate differently, as they do to a network that reads the board.
    pub(crate) ignores_keys: bool,
    pub(crate) is_trained: bool,
    pub(crate) has_policy: bool,
    pub(crate) best_search: BestSearch,
    pub(crate) level_calibration: Option<&'static [f32; 10]>,
}

/// The search that plays best with an evaluation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum BestSearch {
    /// The engine.
    #[default]
    AlphaBeta,
    /// MCTS that the evaluation guides.
    Puct,
    /// MCTS by playouts, which plays better than the evaluation does in any search.
    Playouts,
}

impl<G> Evaluator<G> {
    /// No evaluation: every unfinished position is even.
    pub fn none() -> Evaluator<G> {
        Evaluator { function: None, errors: None, traits: Traits::default() }
    }

    /// Evaluates with `function`. Each thread gets its own clone, which may
    /// keep state between calls to work incrementally.
    pub fn from_fn(function: impl FnMut(&G) -> Value + Clone + Send + Sync + 'static) -> Evaluator<G> {
        Evaluator { function: Some(Box::new(function)), ..Evaluator::none() }
    }

    /// This evaluation, but wherever `applies` holds, that of `other`, which is made when it is first needed.
    /// So a variant can have weights of its own. Both are taken to err alike, and to have no policy.
    #[must_use]
    pub fn except(
        mut self,
        applies: impl Fn(&G) -> bool + Clone + Send + Sync + 'static,
        other: fn() -> Evaluator<G>,
    ) -> Evaluator<G>
    where
        G: 'static,
    {
        let (mut usual, mut made) = (Evaluator { function: self.function.take(), ..Evaluator::none() }, None);
        let either = move |position: &G| {
            if applies(position) { made.get_or_insert_with(other) } else { &mut usual }.unclamped(position)
        };
        Evaluator { function: Some(Box::new(either)), traits: Traits { has_policy: false, ..self.traits }, ..self }
    }

    /// Evaluates with a `function` that has a policy too.
    pub(crate) fn with_policy(self, function: impl Function<G> + 'static) -> Evaluator<G> {
        Evaluator { function: Some(Box::new(function)), traits: Traits { has_policy: true, ..self.traits }, ..self }
    }

    /// Whether this is [`Evaluator::none`].
    pub fn is_none(&self) -> bool {
        self.function.is_none()
    }

    /// Says by how much the estimate typically differs from the result of a short search, which turns on
    /// ProbCut and lets the solver order its moves by the evaluation. Trained weights know that already.
    #[must_use]
    #[doc(alias = "ProbCut")]
    pub fn typical_error(self, error: Value) -> Evaluator<G> {
        // A wider gap between two depths leaves more to go wrong, and a deeper first search less.
        let factor = |shallow: u32, gap: u32| (gap.max(1) as f32 / (1 + shallow) as f32).powf(0.25);
        self.with_errors(Some(ErrorTable::new(|_| 0, vec![error.0.abs().max(1) as f32], &factor)))
    }

    /// For each level, the level whose effort it takes with this evaluation; 2.3 takes that of 3 for three moves in ten.
    /// So a game can get a better evaluation, and its levels stay as hard as they were.
    #[must_use]
    #[doc(hidden)]
    pub fn level_calibration(self, level_calibration: &'static [f32; 10]) -> Evaluator<G> {
        Evaluator { traits: Traits { level_calibration: Some(level_calibration), ..self.traits }, ..self }
    }

    /// The same evaluation, with the knowledge of its errors that turns ProbCut on.
    pub(crate) fn with_errors(self, errors: Option<ErrorTable<G>>) -> Evaluator<G> {
        Evaluator { errors: errors.filter(|_| !self.is_none()).map(Arc::new), ..self }
    }

    #[inline(always)]
    pub(crate) fn error_model(&self) -> Option<&ErrorTable<G>> {
        self.errors.as_deref()
    }

    /// What the function itself returns, in range or not.
    #[inline]
    pub(crate) fn unclamped(&mut self, position: &G) -> Value {
        self.function.as_mut().map_or(Value::ZERO, |function| function.call(position))
    }

    #[inline]
    pub(crate) fn unclamped_with_policy(&mut self, position: &G, logits: &mut Vec<f32>) -> Value {
        logits.clear();
        self.function.as_mut().map_or(Value::ZERO, |function| function.call_with_policy(position, logits))
    }

    pub(crate) fn sharpness(&self) -> f32 {
        self.function.as_ref().map_or(1.0, |function| function.sharpness())
    }
}

impl<G: Game> Evaluator<G> {
    /// A well mixed key that only positions with the same estimate share.
    #[inline(always)]
    pub(crate) fn key(&self, position: &G) -> u64 {
        if self.traits.ignores_keys { hash_of(position) } else { mix(position.key()) }
    }

    /// Adds a policy: how likely each legal move is to be the best, in proportion to the others. [`Puct`] visits
    /// moves by it. The engine tries them in its order, and a timed search leaves out the least likely.
    ///
    /// [`Puct`]: crate::players::Puct
    #[must_use]
    #[doc(alias = "policy")]
    pub fn priors(mut self, prior: impl FnMut(&G, G::Move) -> f32 + Clone + Send + Sync + 'static) -> Evaluator<G> {
        let value = Evaluator { function: self.function.take(), ..Evaluator::none() };
        self.with_policy(WithPriors { value, prior })
    }
}

impl<G> Clone for Evaluator<G> {
    fn clone(&self) -> Evaluator<G> {
        let function = self.function.as_ref().map(|function| function.duplicate());
        Evaluator { function, errors: self.errors.clone(), traits: self.traits }
    }
}

impl<G> fmt::Debug for Evaluator<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Evaluator").finish_non_exhaustive()
    }
}

/// A closure that can be cloned behind a pointer, compiled for each CPU path.
pub(crate) trait Function<G>: Send + Sync {
    fn call(&mut self, position: &G) -> Value;

    /// Also appends a logit for each move, if it has a policy.
    fn call_with_policy(&mut self, position: &G, _logits: &mut Vec<f32>) -> Value {
        self.call(position)
    }

    /// What PUCT multiplies those logits by in play.
    fn sharpness(&self) -> f32 {
        1.0
    }

    fn duplicate(&self) -> Box<dyn Function<G>>;
}

impl<G, F: FnMut(&G) -> Value + Clone + Send + Sync + 'static> Function<G> for F {
    fn call(&mut self, position: &G) -> Value {
        with_cpu!(|cpu| compiled_for!(cpu, || self(position)))
    }

    fn duplicate(&self) -> Box<dyn Function<G>> {
        Box::new(self.clone())
    }
}

/// An evaluation, and priors that are written by hand.
#[derive(Clone)]
struct WithPriors<G, F> {
    value: Evaluator<G>,
    prior: F,
}

impl<G: Game, F: FnMut(&G, G::Move) -> f32 + Clone + Send + Sync + 'static> Function<G> for WithPriors<G, F> {
    fn call(&mut self, position: &G) -> Value {
        self.value.unclamped(position)
    }

    fn call_with_policy(&mut self, position: &G, logits: &mut Vec<f32>) -> Value {
        logits.extend(position.moves().map(|mv| ln((self.prior)(position, mv).max(0.0))));
        self.call(position)
    }

    fn duplicate(&self) -> Box<dyn Function<G>> {
        Box::new(self.clone())
    }
}
