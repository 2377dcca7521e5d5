//! The engine behind hints, the graph and reviews.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;
use nply::{Query, Side, Stop, Value};

use crate::erased::{Algorithm, AnyAnalysis, AnyEngine, AnyGame, AnyHistory, Listener, Resources};
use crate::review::{Assessment, Effort, Judgement, assess, assess_last};

const GLANCE_TIME: Duration = Duration::from_millis(30);

/// One engine that any thread may ask, a question at a time.
#[derive(Clone)]
pub struct Adviser(Arc<Mutex<Box<dyn AnyEngine>>>);

impl Adviser {
    pub(super) fn new(game: &dyn AnyGame, resources: &Resources) -> Adviser {
        Adviser(Arc::new(Mutex::new(game.engine(resources))))
    }

    fn engine(&self) -> MutexGuard<'_, Box<dyn AnyEngine>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Scores every move of the side to move, ever deeper until the `time` is up.
    pub fn hint(
        &self,
        history: &AnyHistory,
        time: Duration,
        stop: &Stop,
        listener: Listener<'_>,
    ) -> Result<AnyAnalysis> {
        let query = Query::new().all_moves(true).time(time).stop(stop.clone());
        // The analysis board goes on past a draw by a rule.
        let how = if history.is_drawn_by_past() { Algorithm::Alone } else { Algorithm::Hybrid };
        Ok(self.engine().search(how, history, &query, listener)?)
    }

    /// A quick value of the game as it stands, for the first side.
    pub fn glance(&self, history: &AnyHistory, stop: &Stop) -> Result<Value> {
        let query = Query::new().time(GLANCE_TIME).stop(stop.clone());
        let value = self.engine().search(Algorithm::Hybrid, history, &query, None)?.score.value();
        Ok(if history.turn() == Side::First { value } else { -value })
    }

    /// Judges the moves that are not `known`, and tells `progress` how many of all are done.
    pub fn review(
        &self,
        history: &AnyHistory,
        known: Assessment,
        stop: &Stop,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<Assessment> {
        assess(self.engine().as_mut(), history, known, Effort::default(), stop, progress)
    }

    /// Judges the last move. `None` after `stop`.
    pub fn judge(&self, history: &AnyHistory, stop: &Stop) -> Result<Option<Judgement>> {
        assess_last(self.engine().as_mut(), history, stop)
    }
}
