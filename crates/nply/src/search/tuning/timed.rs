//! The parameters of a timed search. An engine reads them at run time, so that matches can choose them.

use super::Tuning;
use crate::Value;

/// Each is described at the method of [`Tuning`] that has its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Timed {
    /// In hundredths of a point.
    pub(crate) aspiration_window: u32,
    pub(crate) priority_depth: u32,
    pub(crate) ranking_depth: u32,
    pub(crate) counter_moves: u32,
    pub(crate) kept_history: u32,
    pub(crate) early_moves: u32,
    pub(crate) reduction: u32,
    pub(crate) reduction_growth: u32,
    pub(crate) late_move_pruning: u32,
    pub(crate) reverse_futility: u32,
    pub(crate) razoring: u32,
    pub(crate) truncation: u32,
    pub(crate) probcut: u32,
    pub(crate) forced_extension: u32,
    pub(crate) repetition_plies: u32,
}

impl Timed {
    /// What has done no harm in any game that was tried.
    pub(crate) const DEFAULT: Timed = Timed {
        aspiration_window: 400,
        priority_depth: 2,
        ranking_depth: 4,
        counter_moves: 100,
        kept_history: 75,
        early_moves: 2,
        reduction: 70,
        reduction_growth: 18,
        late_move_pruning: 100,
        reverse_futility: 200,
        razoring: 0,
        truncation: 0,
        probcut: 100,
        forced_extension: 64,
        repetition_plies: 32,
    };

    /// For a search that ends at a depth. What these guesses save it could not spend, so they would only weaken it.
    pub(crate) fn up_to_a_depth(self) -> Timed {
        Timed { late_move_pruning: 0, reverse_futility: 0, razoring: 0, truncation: 0, ..self }
    }
}

/// The most that any of these parameters can be, so that no product of them overflows.
const fn within(value: u32) -> u32 {
    if value < 1000 { value } else { 1000 }
}

/// The parameters of a timed search, which `nply tune` chooses for you.
///
/// A *strength* is in percent, and 0 turns its method off. Those that compare the evaluation with alpha need no unit:
/// the engine measures the evaluation's *error*, which is how far it tends to be from a short search.
impl Tuning {
    /// How far to each side of the last depth's value the next depth looks first. The presets have 4 points.
    pub const fn aspiration_window(mut self, width: Value) -> Tuning {
        self.timed.aspiration_window = if width.0 > 0 { width.0 as u32 } else { 1 };
        self
    }

    /// From this depth up, quiet moves are ordered by [priority](crate::Game::priority) as well as by their history.
    pub const fn priority_depth(mut self, depth: u32) -> Tuning {
        self.timed.priority_depth = depth;
        self
    }

    /// From this depth up, every move is also looked up in the table and evaluated before any is searched.
    pub const fn ranking_depth(mut self, depth: u32) -> Tuning {
        self.timed.ranking_depth = depth;
        self
    }

    /// The strength of counter-move history: how a move has done as a reply to the one before it.
    pub const fn counter_moves(mut self, strength: u32) -> Tuning {
        self.timed.counter_moves = within(strength);
        self
    }

    /// How much of the moves' history the next search inherits, in percent.
    pub const fn kept_history(mut self, percent: u32) -> Tuning {
        self.timed.kept_history = if percent < 100 { percent } else { 100 };
        self
    }

    /// How many of a position's moves escape late move reductions (LMR): at least one. Noisy moves all do.
    pub const fn early_moves(mut self, moves: usize) -> Tuning {
        self.timed.early_moves = if moves > 1000 {
            1000
        } else if moves > 0 {
            moves as u32
        } else {
            1
        };
        self
    }

    /// The least that a late move is reduced by, in hundredths of a ply.
    pub const fn reduction(mut self, hundredths: u32) -> Tuning {
        self.timed.reduction = within(hundredths);
        self
    }

    /// So many hundredths more, times log₂ of the depth and log₂ of the move's place.
    pub const fn reduction_growth(mut self, hundredths: u32) -> Tuning {
        self.timed.reduction_growth = within(hundredths);
        self
    }

    /// The strength of late move pruning, in a game with [noisy moves](crate::Game::noisy_moves). At 100, a quiet move
    /// after the first 6 × depth² is searched only if it [forces](crate::Game::is_forced) the reply.
    pub const fn late_move_pruning(mut self, strength: u32) -> Tuning {
        self.timed.late_move_pruning = within(strength);
        self
    }

    /// The strength of reverse futility pruning. At 100, a position that is an error above alpha for each ply of depth
    /// is not searched.
    pub const fn reverse_futility(mut self, strength: u32) -> Tuning {
        self.timed.reverse_futility = within(strength);
        self
    }

    /// The strength of razoring. At 100, one that is as far below alpha has only its noisy moves searched.
    pub const fn razoring(mut self, strength: u32) -> Tuning {
        self.timed.razoring = within(strength);
        self
    }

    /// The strength of truncation. At 100, a position loses a ply of depth for each error below alpha, up to two.
    pub const fn truncation(mut self, strength: u32) -> Tuning {
        self.timed.truncation = within(strength);
        self
    }

    /// The strength of ProbCut, for an evaluation that [states its errors](crate::Evaluator::typical_error).
    pub const fn probcut(mut self, strength: u32) -> Tuning {
        self.timed.probcut = within(strength);
        self
    }

    /// A [forced](crate::Game::is_forced) position with at most so many moves uses up no depth.
    pub const fn forced_extension(mut self, moves: u32) -> Tuning {
        self.timed.forced_extension = moves;
        self
    }

    /// A position that has occurred within so many plies before counts as a draw, in a game where they
    /// [repeat](crate::Game::REPEATS). No more than 64 are looked at.
    pub const fn repetition_plies(mut self, plies: u32) -> Tuning {
        self.timed.repetition_plies = plies;
        self
    }
}
