//! The searches, for any game.

use nply::players::Mcts;
use nply::{Engine, Error, Notation, Query, Textbook};

use super::analysis::{AnyAnalysis, Listener, relay};
use super::history::AnyHistory;
use super::resources::Resources;

/// An [`Engine`] without its type. It minds the threefold rule; `Plies::alone` lifts that.
pub trait AnyEngine: Send {
    fn search(&mut self, history: &AnyHistory, query: &Query, listener: Listener<'_>) -> Result<AnyAnalysis, Error>;
    fn solve(&mut self, history: &AnyHistory, query: &Query, listener: Listener<'_>) -> Result<AnyAnalysis, Error>;
}

impl<G: Notation> AnyEngine for Engine<G> {
    fn search(&mut self, history: &AnyHistory, query: &Query, listener: Listener<'_>) -> Result<AnyAnalysis, Error> {
        let history = history.typed::<G>();
        let analysis = self.search_game(history, query, relay(history.position(), listener))?;
        Ok(AnyAnalysis::new(history.position(), &analysis))
    }

    fn solve(&mut self, history: &AnyHistory, query: &Query, listener: Listener<'_>) -> Result<AnyAnalysis, Error> {
        let history = history.typed::<G>();
        let analysis = self.solve_game(history, query, relay(history.position(), listener))?;
        Ok(AnyAnalysis::new(history.position(), &analysis))
    }
}

/// The searches beside the engine's own. They look at a position alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    Minimax,
    Negamax,
    Alphabeta,
    Mcts,
}

impl Algorithm {
    pub(super) fn search<G: Notation>(
        self,
        position: &G,
        query: &Query,
        resources: &Resources,
        listener: Listener<'_>,
    ) -> Result<AnyAnalysis, Error> {
        let textbook = |textbook: Textbook<G>| {
            let textbook = textbook.evaluator(resources.evaluator());
            resources.seed.into_iter().fold(textbook, Textbook::seed).search(position, query)
        };
        let analysis = match self {
            Algorithm::Minimax => textbook(Textbook::minimax()),
            Algorithm::Negamax => textbook(Textbook::negamax()),
            Algorithm::Alphabeta => textbook(Textbook::alphabeta()),
            Algorithm::Mcts => {
                let mcts = Mcts::new().memory(resources.memory).seed(resources.seed_or_random());
                mcts.search_with(position, query, relay(position, listener))
            }
        };
        Ok(AnyAnalysis::new(position, &analysis?))
    }
}
