//! The players that do what the engine says.

use std::time::Duration;

use super::choosing::legal_moves;
use super::hybrid::Hybrid;
use crate::search::evaluator::BestSearch;
use crate::{Analysis, Engine, Error, Game, History, Player, Query, Selectivity, Stop, Thinking, Value};

/// Plays the best move that an [`Engine`] finds within the limits of a [`Query`].
///
/// Give the engine a [seed](Engine::seed) to vary its choice among equally good moves.
#[must_use]
pub struct Search<G: Game> {
    engine: Engine<G>,
    query: Query,
}

impl<G: Game> Search<G> {
    /// A player that puts `query` to `engine` for each move. Each [`Thinking`] [limits](Thinking::limit) it.
    pub fn new(engine: Engine<G>, query: Query) -> Search<G> {
        Search { engine, query }
    }
}

impl<G: Game> Player<G> for Search<G> {
    fn choose(&mut self, history: &History<G>, thinking: &mut Thinking<'_, G>) -> Result<G::Move, Error> {
        if let [only] = legal_moves(history)?[..] {
            return Ok(only);
        }
        let query = thinking.limit(self.query.clone().move_only(true));
        self.engine.search_game(history, &query, |analysis| thinking.report(analysis))?.best().ok_or(Error::GameOver)
    }

    /// Searches the opponent's position, which fills the table with the answers to its best moves.
    fn ponder(&mut self, history: &History<G>, stop: &Stop) -> Result<(), Error> {
        // A textbook search can use nothing from another position's.
        if self.query.selectivity_to_search() == Selectivity::Textbook {
            return Ok(());
        }
        let Query { selectivity, quiescence, .. } = self.query;
        let query = Query { selectivity, quiescence, ..Query::new() }.stop(stop.clone());
        self.engine.search_game(history, &query, |_| {}).map(drop)
    }
}

/// Plays as well as it can within the limits of a [`Query`]: by the search that a [`Hybrid`] chooses for the engine's
/// evaluation, or for none.
#[must_use]
pub struct Best<G: Game> {
    search: Hybrid<G>,
    query: Query,
}

impl<G: Game> Best<G> {
    /// As [`Search::new`].
    pub fn new(engine: Engine<G>, query: Query) -> Best<G> {
        Best { search: Hybrid::new(engine), query }
    }
}

impl<G: Game> Player<G> for Best<G> {
    fn choose(&mut self, history: &History<G>, thinking: &mut Thinking<'_, G>) -> Result<G::Move, Error> {
        if let [only] = legal_moves(history)?[..] {
            return Ok(only);
        }
        let query = thinking.limit(self.query.clone().move_only(true));
        self.search.search_game(history, &query, |analysis| thinking.report(analysis))?.best().ok_or(Error::GameOver)
    }

    fn ponder(&mut self, history: &History<G>, stop: &Stop) -> Result<(), Error> {
        self.search.ponder(history, stop)
    }
}

/// Plays a move that is proven best. If the proof takes more than five
/// seconds, it plays its best estimate. In a game with no evaluation, it keeps
/// a quarter of that time for the estimate, which a [`Hybrid`] makes.
///
/// Give the engine a [seed](Engine::seed) to vary its choice among equally good moves.
#[must_use]
pub struct Perfect<G: Game> {
    search: Hybrid<G>,
    time: Duration,
}

impl<G: Game> Perfect<G> {
    /// A player that solves each position with `engine`.
    pub fn new(engine: Engine<G>) -> Perfect<G> {
        // The engine may overrun by a few milliseconds.
        Perfect { search: Hybrid::new(engine), time: Duration::from_millis(4950) }
    }

    /// Gives up on a proof after `time` instead.
    pub fn time(mut self, time: Duration) -> Perfect<G> {
        self.time = time;
        self
    }
}

impl<G: Game> Player<G> for Perfect<G> {
    fn choose(&mut self, history: &History<G>, thinking: &mut Thinking<'_, G>) -> Result<G::Move, Error> {
        if let [only] = legal_moves(history)?[..] {
            return Ok(only);
        }
        let (query, time) = (Query::new().move_only(true).stop(thinking.stop().clone()), thinking.at_most(self.time));
        let spare = if self.search.best_search() == BestSearch::AlphaBeta { Duration::ZERO } else { time / 4 };
        let engine = self.search.engine();
        let mut report = |analysis: &Analysis<G>| thinking.report(analysis);
        let mut analysis = engine.solve_game(history, &query.clone().time(time - spare), &mut report)?;
        let is_won =
            !G::HAS_MARGIN && !G::HAS_CHANCE && !engine.has_evaluation() && analysis.score.value() > Value::ZERO;
        if !spare.is_zero() && analysis.score.is_estimate() && !is_won {
            let rest = query.time(time.saturating_sub(analysis.elapsed).max(spare));
            analysis = self.search.search_game(history, &rest, report)?;
        }
        analysis.best().ok_or(Error::GameOver)
    }

    fn ponder(&mut self, history: &History<G>, stop: &Stop) -> Result<(), Error> {
        // With dice, a solve that has no limit fails where the game is too large.
        let query = if G::HAS_CHANCE { Query::new().nodes(u64::MAX) } else { Query::new() };
        self.search.engine().solve_game(history, &query.stop(stop.clone()), |_| {}).map(drop)
    }
}
