//! What a search may use.

use std::any::Any;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use nply::players::Mcts;
use nply::{Engine, Evaluator, Game};

/// An [`Evaluator`] without its type.
#[derive(Clone, Debug)]
pub struct AnyEvaluator(Arc<dyn Any + Send + Sync>);

impl AnyEvaluator {
    pub(super) fn new<G: Game>(evaluator: Evaluator<G>) -> AnyEvaluator {
        AnyEvaluator(Arc::new(evaluator))
    }
}

#[derive(Clone, Debug)]
pub struct Resources {
    pub threads: usize,
    /// Whether searches that no clock limits must repeat exactly, and so keep to one thread in a player.
    pub must_repeat: bool,
    /// In bytes.
    pub memory: usize,
    pub seed: Option<u64>,
    /// `None` is the game's own evaluation.
    pub weights: Option<AnyEvaluator>,
}

impl Resources {
    /// One thread, this much memory, and the game's own evaluation.
    pub fn within(memory: usize) -> Resources {
        Resources { threads: 1, must_repeat: false, memory, seed: None, weights: None }
    }

    /// The part of one of several `users` that live at once.
    #[must_use]
    pub fn shared_by(&self, users: usize) -> Resources {
        Resources { memory: self.memory / users, ..self.clone() }
    }

    /// The seed given, or another one on each call.
    pub fn seed_or_random(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(0))
    }

    /// Plain UCT keeps to one thread.
    pub(super) fn mcts(&self, is_plain: bool) -> Mcts {
        let mcts = if is_plain { Mcts::uct() } else { Mcts::new().threads(self.threads) };
        mcts.memory(self.memory).seed(self.seed_or_random())
    }

    #[inline(never)]
    pub(super) fn evaluator<G: Game>(&self) -> Evaluator<G> {
        match &self.weights {
            Some(weights) => weights.0.downcast_ref::<Evaluator<G>>().expect("weights stay with their game").clone(),
            None => G::evaluator(),
        }
    }

    #[inline(never)]
    pub(super) fn engine<G: Game>(&self) -> Engine<G> {
        let engine = Engine::new().evaluator(self.evaluator()).threads(self.threads).memory(self.memory);
        match self.seed {
            Some(seed) => engine.seed(seed),
            None => engine,
        }
    }
}
