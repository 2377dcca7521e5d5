//! What a search is asked for, and when it gives up.

use std::time::Duration;

use super::clock::Share;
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
    /// Whether a clock replaces the `time`.
    pub(crate) is_time_a_default: bool,
    /// What a clock would have the search take on average.
    pub(crate) soft_time: Option<Duration>,
    pub(crate) nodes: Option<u64>,
    pub(crate) stop: Option<Stop>,
    pub(crate) all_moves: bool,
    /// How many of all the moves are wanted, if only the best are.
    pub(crate) lines: Option<usize>,
    pub(crate) move_only: bool,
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
    /// If there is an evaluation, also the guesses that the game's [`Tuning`](crate::Tuning) allows: late move
    /// reductions, null moves, ProbCut and, unless a depth is given, futility.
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
    ///
    /// With [dice](crate::Game::HAS_CHANCE) it counts decisions. Rolls are free, but eight in a row count as one.
    pub fn depth(mut self, plies: u32) -> Query {
        self.depth = Some(plies);
        self
    }

    /// Answers within `time`.
    pub fn time(mut self, time: Duration) -> Query {
        (self.time, self.is_time_a_default) = (Some(time), false);
        self
    }

    /// Answers within `time`, unless there is a [clock](crate::Clock).
    #[doc(hidden)]
    pub fn default_time(self, time: Duration) -> Query {
        Query { is_time_a_default: true, ..self.time(time) }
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
        (self.all_moves, self.lines) = (wanted, None);
        self
    }

    /// Scores the best `count` moves, and at least one. The engine only shows that the others are worse,
    /// which costs less than scoring [all moves](Query::all_moves).
    #[doc(alias("MultiPV", "multi_pv"))]
    pub fn lines(mut self, count: usize) -> Query {
        (self.all_moves, self.lines) = (true, Some(count.max(1)));
        self
    }

    /// Whether a search with a [time](Query::time) may end once its move is certain, whatever the score: there is
    /// no other, every other is proven to lose, or it forces a win in a game that has no margin and cannot repeat.
    pub fn move_only(mut self, enough: bool) -> Query {
        self.move_only = enough;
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

    /// Whether the engine follows [noisy moves](crate::Game::noisy_moves) and [forced](crate::Game::is_forced) replies past its horizon.
    /// Without this, every search does but a [`Textbook`](Selectivity::Textbook) one.
    #[doc(alias = "qsearch")]
    pub fn quiescence(mut self, wanted: bool) -> Query {
        self.quiescence = Some(wanted);
        self
    }

    pub(crate) fn within(self, Share { soft, hard }: Share) -> Query {
        let time = self.time.filter(|_| !self.is_time_a_default).map_or(hard, |time| time.min(hard));
        Query { soft_time: Some(soft), move_only: true, ..self.time(time) }
    }

    /// For work that is planned in shares of its time: the soft limit is all that it has.
    pub(crate) fn at_soft_limit(&self) -> Query {
        Query { time: self.time.into_iter().chain(self.soft_time).min(), soft_time: None, ..self.clone() }
    }

    /// Whether the search ends once its move is certain.
    pub(crate) fn ends_when_certain(&self) -> bool {
        self.move_only && self.time.is_some() && !self.all_moves
    }

    pub(crate) fn most_lines(&self) -> usize {
        self.lines.unwrap_or(usize::MAX)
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
