//! A query's time, nodes and stop handle, as every kind of search checks them.

use std::time::Duration;

use crate::platform::Instant;
use crate::{Query, Stop};

/// The limits of a search that is under way.
pub(crate) struct Limits {
    pub(crate) started: Instant,
    pub(crate) max_nodes: u64,
    deadline: Option<Instant>,
    stop: Option<Stop>,
}

impl Limits {
    /// Starts the clock.
    pub(crate) fn start(query: &Query) -> Limits {
        let started = Instant::now();
        let deadline = query.time.and_then(|time| started.checked_add(time));
        Limits { started, max_nodes: query.nodes.unwrap_or(u64::MAX), deadline, stop: query.stop.clone() }
    }

    /// The limits of a step that begins after so many `nodes`, and ends once the search has taken `time`.
    pub(crate) fn step(&self, nodes: u64, time: Option<Duration>) -> Limits {
        let deadline = time.and_then(|time| self.started.checked_add(time)).into_iter().chain(self.deadline).min();
        Limits { max_nodes: self.max_nodes.saturating_sub(nodes), deadline, stop: self.stop.clone(), ..*self }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Whether a search that has visited `nodes` nodes must end.
    #[inline]
    pub(crate) fn are_reached(&self, nodes: u64) -> bool {
        self.are_reached_at(nodes, Instant::now)
    }

    /// The same, for a caller that may know the time already. `now` is asked only if there is a deadline.
    #[inline]
    pub(crate) fn are_reached_at(&self, nodes: u64, now: impl FnOnce() -> Instant) -> bool {
        nodes >= self.max_nodes
            || self.stop.as_ref().is_some_and(Stop::is_stopped)
            || self.deadline.is_some_and(|deadline| now() >= deadline)
    }
}
