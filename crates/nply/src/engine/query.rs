//! What a search is asked for, and when it gives up.

use std::time::Duration;

use crate::Stop;

/// What a search is asked for, and when it gives up.
///
/// The search ends at the first limit that it meets. Zero is a limit like any
/// other, and there is still a legal move in the answer.
///
/// ```
/// use std::time::Duration;
///
/// let query = nply::Query::new().depth(12).time(Duration::from_millis(500)).all_moves(true);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Query {
    pub(crate) depth: Option<u32>,
    pub(crate) time: Option<Duration>,
    pub(crate) nodes: Option<u64>,
    pub(crate) stop: Option<Stop>,
    pub(crate) all_moves: bool,
    pub(crate) outcome_only: bool,
}

impl Query {
    /// The best move, with no limit.
    pub fn new() -> Query {
        Query::default()
    }

    /// Looks at most `plies` ahead. With no limit on time or nodes beside it,
    /// the search gives exactly the textbook value at that depth.
    pub fn depth(mut self, plies: u32) -> Query {
        self.depth = Some(plies);
        self
    }

    /// Answers within `time`.
    pub fn time(mut self, time: Duration) -> Query {
        self.time = Some(time);
        self
    }

    /// Answers after about `nodes` positions.
    pub fn nodes(mut self, nodes: u64) -> Query {
        self.nodes = Some(nodes);
        self
    }

    /// Answers as soon as `stop` is stopped.
    pub fn stop(mut self, stop: Stop) -> Query {
        self.stop = Some(stop);
        self
    }

    /// Whether to score every legal move, not only the best.
    pub fn all_moves(mut self, wanted: bool) -> Query {
        self.all_moves = wanted;
        self
    }

    /// Whether the solver may stop at win, draw or loss, without the margin or the distance.
    pub fn outcome_only(mut self, enough: bool) -> Query {
        self.outcome_only = enough;
        self
    }

    /// Whether the answer must be the textbook value at the depth.
    pub(crate) fn is_depth_only(&self) -> bool {
        self.depth.is_some() && self.time.is_none() && self.nodes.is_none()
    }
}
