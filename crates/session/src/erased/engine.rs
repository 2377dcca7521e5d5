//! The searches, for any game.

use nply::players::Hybrid;
use nply::{Analysis, Error, History, Notation, Query, Textbook};

use super::analysis::{AnyAnalysis, Listener, relay};
use super::history::AnyHistory;
use super::resources::Resources;

/// A [`Hybrid`] and its engine, without their type. They mind the game's past.
pub trait AnyEngine: Send {
    fn has_evaluation(&mut self) -> bool;
    /// With playouts, if there is no evaluation and the query limits time or nodes.
    fn search(&mut self, history: &AnyHistory, query: &Query, listener: Listener<'_>) -> Result<AnyAnalysis, Error>;
    /// With no playouts.
    fn search_by_pvs(
        &mut self,
        history: &AnyHistory,
        query: &Query,
        listener: Listener<'_>,
    ) -> Result<AnyAnalysis, Error>;
    fn solve(&mut self, history: &AnyHistory, query: &Query, listener: Listener<'_>) -> Result<AnyAnalysis, Error>;
    /// As `search`, for the position alone. What the game's past might undo is an estimate.
    fn search_alone(
        &mut self,
        history: &AnyHistory,
        query: &Query,
        listener: Listener<'_>,
    ) -> Result<AnyAnalysis, Error>;
}

impl<G: Notation> AnyEngine for Hybrid<G> {
    fn has_evaluation(&mut self) -> bool {
        self.engine().has_evaluation()
    }

    fn search(&mut self, history: &AnyHistory, query: &Query, listener: Listener<'_>) -> Result<AnyAnalysis, Error> {
        erased(history, listener, &mut |history, report| self.search_game(history, query, report))
    }

    fn search_by_pvs(
        &mut self,
        history: &AnyHistory,
        query: &Query,
        listener: Listener<'_>,
    ) -> Result<AnyAnalysis, Error> {
        erased(history, listener, &mut |history, report| self.engine().search_game(history, query, report))
    }

    fn solve(&mut self, history: &AnyHistory, query: &Query, listener: Listener<'_>) -> Result<AnyAnalysis, Error> {
        erased(history, listener, &mut |history, report| self.engine().solve_game(history, query, report))
    }

    fn search_alone(
        &mut self,
        history: &AnyHistory,
        query: &Query,
        listener: Listener<'_>,
    ) -> Result<AnyAnalysis, Error> {
        erased(history, listener, &mut |history, report| {
            let report = |so_far: &Analysis<G>| report(&so_far.clone().after(history));
            let analysis = if query.is_depth_only() {
                self.engine().search_with(history.position(), query, report)
            } else {
                self.search_game(&History::new(history.position().clone()), query, report)
            };
            Ok(analysis?.after(history))
        })
    }
}

type Search<'a, G> =
    &'a mut dyn FnMut(&History<G>, &mut (dyn FnMut(&Analysis<G>) + Send)) -> Result<Analysis<G>, Error>;

#[inline(never)]
fn erased<G: Notation>(
    history: &AnyHistory,
    listener: Listener<'_>,
    search: Search<'_, G>,
) -> Result<AnyAnalysis, Error> {
    let history = history.typed::<G>();
    let analysis = search(history, &mut relay(history.position(), listener))?;
    Ok(AnyAnalysis::new(history.position(), &analysis))
}

/// The searches beside the engine's own. The textbook's look at the position alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    Minimax,
    Negamax,
    Alphabeta,
    Mcts,
    Uct,
}

impl Algorithm {
    pub(super) fn search<G: Notation>(
        self,
        history: &History<G>,
        query: &Query,
        resources: &Resources,
        listener: Listener<'_>,
    ) -> Result<AnyAnalysis, Error> {
        let position = history.position();
        let textbook = |textbook: Textbook<G>| {
            let textbook = textbook.evaluator(resources.informed_evaluator());
            let analysis = resources.seed.into_iter().fold(textbook, Textbook::seed).search(position, query)?;
            resources.ensure_whole::<G>().map(|()| analysis.after(history))
        };
        let analysis = match self {
            Algorithm::Minimax => textbook(Textbook::minimax()),
            Algorithm::Negamax => textbook(Textbook::negamax()),
            Algorithm::Alphabeta => textbook(Textbook::alphabeta()),
            Algorithm::Mcts | Algorithm::Uct if resources.prober().knows(position) => {
                resources.engine().search_game(history, query, relay(position, listener))
            }
            Algorithm::Mcts | Algorithm::Uct => {
                resources.mcts(self == Algorithm::Uct).search_game(history, query, relay(position, listener))
            }
        };
        Ok(AnyAnalysis::new(position, &analysis?))
    }
}
