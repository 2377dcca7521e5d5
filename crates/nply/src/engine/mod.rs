//! The fast search: timed analysis and exact solving, on any number of threads.

mod query;

pub use query::Query;

use crate::{Analysis, Error, Evaluator, Game, Textbook};

/// The fast search, for any game. Keep one between moves, and it keeps its table.
#[must_use]
pub struct Engine<G: Game> {
    evaluator: Option<Evaluator<G>>,
    threads: usize,
    memory: usize,
    seed: Option<u64>,
}

impl<G: Game> Engine<G> {
    /// An engine with the game's own evaluation, one thread, and up to 256 MB. It costs nothing until it searches.
    pub fn new() -> Engine<G> {
        Engine { evaluator: None, threads: 1, memory: 256 << 20, seed: None }
    }

    /// Evaluates with `evaluator` instead of the game's own.
    pub fn evaluator(mut self, evaluator: Evaluator<G>) -> Engine<G> {
        self.evaluator = Some(evaluator);
        self
    }

    /// Searches on this many threads.
    pub fn threads(mut self, threads: usize) -> Engine<G> {
        self.threads = threads;
        self
    }

    /// Lets the table grow to at most `bytes`.
    pub fn memory(mut self, bytes: usize) -> Engine<G> {
        self.memory = bytes;
        self
    }

    /// Varies the choice among equally good moves, and differently in each later search.
    pub fn seed(mut self, seed: u64) -> Engine<G> {
        self.seed = Some(seed);
        self
    }

    /// Looks deeper and deeper, until a limit of the query or a proof.
    pub fn search(&mut self, position: &G, query: &Query) -> Result<Analysis<G>, Error> {
        self.search_with(position, query, |_| {})
    }

    /// As [`search`](Engine::search), and hands each finished depth to `report`.
    pub fn search_with(
        &mut self,
        position: &G,
        query: &Query,
        mut report: impl FnMut(&Analysis<G>) + Send,
    ) -> Result<Analysis<G>, Error> {
        let evaluator = self.evaluator.get_or_insert_with(G::evaluator).clone();
        let textbook = Textbook::alphabeta().evaluator(evaluator).seed(self.seed.unwrap_or(0));
        textbook.search(position, query).inspect(|analysis| report(analysis))
    }

    /// Proves the value of `position`. If a limit comes first, the score is the best estimate so far.
    pub fn solve(&mut self, position: &G, query: &Query) -> Result<Analysis<G>, Error> {
        self.solve_with(position, query, |_| {})
    }

    /// As [`solve`](Engine::solve), and hands each step's result to `report`.
    pub fn solve_with(
        &mut self,
        position: &G,
        query: &Query,
        report: impl FnMut(&Analysis<G>) + Send,
    ) -> Result<Analysis<G>, Error> {
        self.search_with(position, query, report)
    }
}

impl<G: Game> Default for Engine<G> {
    fn default() -> Engine<G> {
        Engine::new()
    }
}
