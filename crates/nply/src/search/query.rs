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
    pub(crate) selectivity: Option<Selectivity>,
    pub(crate) quiescence: Option<bool>,
}

/// What the [`Engine`](crate::Engine) may use to look further than plain minimax would. No proof depends on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Selectivity {
    /// Nothing that sees past the horizon: each finished depth has exactly its minimax value.
    /// A solve has no horizon, and takes this for [`FullWidth`](Selectivity::FullWidth).
    #[doc(alias = "fixed depth")]
    Textbook,
    /// The whole transposition table and the game's hooks, but no move is skipped on a guess.
    FullWidth,
    /// Late move reductions too if there is an evaluation, and ProbCut if it
    /// [knows its errors](crate::Evaluator::typical_error).
    #[doc(alias("ProbCut", "LMR", "forward pruning"))]
    Selective,
}

impl Query {
    /// The best move, with no limit.
    pub fn new() -> Query {
        Query::default()
    }

    /// Looks at most `plies` ahead. With no limit on time or nodes beside it, and no
    /// [selectivity](Query::selectivity), a search gives exactly the textbook value at that depth.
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
    #[doc(alias("MultiPV", "multi_pv"))]
    pub fn all_moves(mut self, wanted: bool) -> Query {
        self.all_moves = wanted;
        self
    }

    /// Whether the solver may stop at win, draw or loss, without the margin or the distance.
    #[doc(alias("WLD", "weak solve"))]
    pub fn outcome_only(mut self, enough: bool) -> Query {
        self.outcome_only = enough;
        self
    }

    /// How selective the engine is, whatever the limits. Without this, a search to a depth alone is
    /// [`Textbook`](Selectivity::Textbook), and anything else is [`Selective`](Selectivity::Selective).
    pub fn selectivity(mut self, selectivity: Selectivity) -> Query {
        self.selectivity = Some(selectivity);
        self
    }

    /// Whether the engine follows [noisy moves](crate::Game::noisy_moves) past its horizon.
    /// Without this, every search does but a [`Textbook`](Selectivity::Textbook) one.
    #[doc(alias = "qsearch")]
    pub fn quiescence(mut self, wanted: bool) -> Query {
        self.quiescence = Some(wanted);
        self
    }

    pub(crate) fn quiesces(&self, selectivity: Selectivity) -> bool {
        self.quiescence.unwrap_or(selectivity != Selectivity::Textbook)
    }

    pub(crate) fn selectivity_to_search(&self) -> Selectivity {
        self.selectivity.unwrap_or(if self.is_depth_only() { Selectivity::Textbook } else { Selectivity::Selective })
    }

    pub(crate) fn selectivity_to_solve(&self) -> Selectivity {
        match self.selectivity {
            None | Some(Selectivity::Selective) => Selectivity::Selective,
            Some(Selectivity::Textbook | Selectivity::FullWidth) => Selectivity::FullWidth,
        }
    }

    /// Whether the search will reach the depth, unless it is stopped.
    #[doc(hidden)]
    pub fn is_depth_only(&self) -> bool {
        self.depth.is_some() && self.time.is_none() && self.nodes.is_none()
    }
}
