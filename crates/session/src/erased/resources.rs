//! What a search may use.

use std::any::Any;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use nply::book::Book;
use nply::players::Mcts;
use nply::tablebase::Tablebase;
use nply::{Engine, Error, Evaluator, Game, Score, Tuning};

use super::book::AnyBook;
use super::tablebase::AnyTablebase;

/// An [`Evaluator`] without its type.
pub type AnyEvaluator = Arc<dyn Any + Send + Sync>;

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
    /// `None` is the game's own.
    pub tuning: Option<Tuning>,
    pub tablebases: Vec<Arc<dyn AnyTablebase>>,
    pub book: Proofs,
}

/// The book whose proofs an engine takes.
#[derive(Clone, Debug)]
pub enum Proofs {
    /// The game's, if it has one.
    Own,
    None,
    Given(Arc<dyn AnyBook>),
}

impl Resources {
    /// One thread, this much memory, and the game's own evaluation.
    pub fn within(memory: usize) -> Resources {
        Resources {
            threads: 1,
            must_repeat: false,
            memory,
            seed: None,
            weights: None,
            tuning: None,
            tablebases: Vec::new(),
            book: Proofs::Own,
        }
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
            Some(weights) => weights.downcast_ref::<Evaluator<G>>().expect("weights stay with their game").clone(),
            None => G::evaluator(),
        }
    }

    pub(super) fn tablebases<G: Game>(&self) -> impl Iterator<Item = Tablebase<G>> {
        let typed = |table: &dyn Any| table.downcast_ref().cloned().expect("a tablebase stays with its game");
        self.tablebases.iter().map(move |table| typed(&**table))
    }

    /// What to take in place of the game's own book, if anything.
    pub(super) fn other_book<G: Game>(&self) -> Option<Option<Book<G>>> {
        match &self.book {
            Proofs::Own => None,
            Proofs::None => Some(None),
            Proofs::Given(book) => {
                Some(Some((&**book as &dyn Any).downcast_ref().cloned().expect("a book stays with its game")))
            }
        }
    }

    /// The evaluation for a search that probes no tablebase. Inside one it is exact, and a win is the most points.
    /// It cannot fail, so what it gave counts only after [`ensure_whole`](Resources::ensure_whole).
    #[inline(never)]
    pub(super) fn informed_evaluator<G: Game>(&self) -> Evaluator<G> {
        let (tables, mut evaluator): (Vec<_>, _) = (self.tablebases().collect(), self.evaluator());
        if tables.is_empty() {
            return evaluator;
        }
        Evaluator::from_fn(move |position: &G| {
            let known = tables.iter().find_map(|table| table.probe(position).ok()?);
            known.map_or_else(|| evaluator.evaluate(position), Score::as_evaluation)
        })
    }

    /// Fails if a probe has met damage in a tablebase.
    pub(super) fn ensure_whole<G: Game>(&self) -> Result<(), Error> {
        self.tablebases::<G>().try_for_each(|table| table.ensure_whole()).map_err(Error::Tablebase)
    }

    /// An engine with only the tablebases, to ask what it [knows](Engine::knows). It loads no evaluation.
    pub(super) fn prober<G: Game>(&self) -> Engine<G> {
        self.tablebases().fold(Engine::new(), Engine::tablebase)
    }

    #[inline(never)]
    pub(super) fn engine<G: Game>(&self) -> Engine<G> {
        // The game's own evaluation is loaded by the first search.
        let engine = self.weights.iter().fold(self.prober(), |engine, _| engine.evaluator(self.evaluator()));
        let engine = engine.threads(self.threads).memory(self.memory).tuning(self.tuning.unwrap_or(G::TUNING));
        let engine = self.other_book().into_iter().fold(engine, Engine::book);
        self.seed.into_iter().fold(engine, Engine::seed)
    }
}
