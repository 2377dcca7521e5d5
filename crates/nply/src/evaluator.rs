//! Guessing the value of an unfinished position.

use std::fmt;

use crate::cpu::{Cpu, with_cpu};
use crate::{Game, Value};

/// Guesses the value of an unfinished position, for its side to move.
///
/// In a game with a margin it predicts the final margin. It is a value that
/// owns its weights and any state, so two evaluators can meet in one program.
/// [`Game::evaluator`] supplies the default one.
pub struct Evaluator<G> {
    function: Option<Box<dyn Function<G>>>,
}

impl<G: Game> Evaluator<G> {
    /// No evaluation: every unfinished position is even.
    pub fn none() -> Evaluator<G> {
        Evaluator { function: None }
    }

    /// Evaluates with `function`. Each thread gets its own clone, which may
    /// keep state between calls to work incrementally.
    pub fn from_fn(function: impl FnMut(&G) -> Value + Clone + Send + Sync + 'static) -> Evaluator<G> {
        Evaluator { function: Some(Box::new(function)) }
    }

    /// Whether this is [`Evaluator::none`].
    pub fn is_none(&self) -> bool {
        self.function.is_none()
    }

    /// The estimate for `position`. It stays within [`Value::MAX_POINTS`], so it never passes for a win.
    #[inline]
    pub fn evaluate(&mut self, position: &G) -> Value {
        Value::hundredths(self.unclamped(position).0)
    }

    /// What the function itself returns, in range or not.
    #[inline]
    pub(crate) fn unclamped(&mut self, position: &G) -> Value {
        self.function.as_mut().map_or(Value::ZERO, |function| function.call(position))
    }
}

impl<G> Clone for Evaluator<G> {
    fn clone(&self) -> Evaluator<G> {
        Evaluator { function: self.function.as_ref().map(|function| function.duplicate()) }
    }
}

impl<G> fmt::Debug for Evaluator<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Evaluator").finish_non_exhaustive()
    }
}

/// A closure that can be cloned behind a pointer, compiled for each CPU path.
trait Function<G>: Send + Sync {
    fn call(&mut self, position: &G) -> Value;
    fn duplicate(&self) -> Box<dyn Function<G>>;
}

impl<G, F: FnMut(&G) -> Value + Clone + Send + Sync + 'static> Function<G> for F {
    fn call(&mut self, position: &G) -> Value {
        with_cpu!(|cpu| cpu.run(
            #[inline(always)]
            || self(position)
        ))
    }

    fn duplicate(&self) -> Box<dyn Function<G>> {
        Box::new(self.clone())
    }
}
