//! The engine behind hints, the graph and reviews.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;
use nply::{Analysis, Engine, Game, History, Query, Side, Stop, Value};

use crate::commands::review::{Assessment, Effort, assess};

const HINT_TIME: Duration = Duration::from_secs(1);
const GLANCE_TIME: Duration = Duration::from_millis(30);

/// One engine that any thread may ask, a question at a time.
#[derive(Clone)]
pub(super) struct Adviser<G: Game>(Arc<Mutex<Engine<G>>>);

impl<G: Game> Adviser<G> {
    pub(super) fn new(engine: Engine<G>) -> Adviser<G> {
        Adviser(Arc::new(Mutex::new(engine)))
    }

    fn engine(&self) -> MutexGuard<'_, Engine<G>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Scores every move of `position`, and hands each finished depth to `report`.
    pub(super) fn hint(
        &self,
        position: &G,
        stop: &Stop,
        report: &mut (dyn FnMut(&Analysis<G>) + Send),
    ) -> Result<Analysis<G>> {
        let query = Query::new().all_moves(true).time(HINT_TIME).stop(stop.clone());
        Ok(self.engine().search_with(position, &query, report)?)
    }

    /// A quick value of `position`, for the first side.
    pub(super) fn glance(&self, position: &G, stop: &Stop) -> Result<Value> {
        let value = self.engine().search(position, &Query::new().time(GLANCE_TIME).stop(stop.clone()))?.score.value();
        Ok(if position.turn() == Side::First { value } else { -value })
    }

    /// Judges every move, and tells `progress` how many of all are done.
    pub(super) fn review(
        &self,
        history: &History<G>,
        stop: &Stop,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<Assessment<G>> {
        assess(&mut self.engine(), history, Effort::default(), stop, progress)
    }
}
