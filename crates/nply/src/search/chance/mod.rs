//! Searching a game with dice. Every number here is a [mean](crate::rules::chance).
//!
//! `star1` is the recursion, which `table` shortens and `deepening` drives. `mcts` needs no evaluation.
//! The plain twin of the first is in `textbook`, and exact chances come from `tablebase`.

pub(crate) mod deepening;
pub(crate) mod mcts;
mod playout;
mod sampled_tree;
pub(crate) mod star1;
pub(crate) mod table;
mod threads;

use crate::rules::chance::{BadWeights, is_roll_due, rolls, widest_mean};
use crate::{Game, Query, ScoredMove};

/// So many rolls in a row count as a decision. Otherwise "roll again on a double" would have no horizon.
const ROLLS_IN_A_ROW: u32 = 8;

/// How much further a search looks.
#[derive(Clone, Copy)]
pub(crate) struct Horizon {
    pub(crate) decisions: u32,
    /// The rolls since the last decision.
    rolls: u32,
    /// The plies from the root, rolls included.
    pub(crate) ply: u32,
}

impl Horizon {
    /// That of the root.
    #[inline]
    pub(crate) fn at(decisions: u32) -> Horizon {
        Horizon { decisions, rolls: 0, ply: 0 }
    }

    #[inline(always)]
    pub(crate) fn after_decision(self) -> Horizon {
        Horizon { decisions: self.decisions.saturating_sub(1), rolls: 0, ply: self.ply + 1 }
    }

    #[inline(always)]
    pub(crate) fn after_roll(self) -> Horizon {
        let rolls = self.rolls + 1;
        if rolls < ROLLS_IN_A_ROW { Horizon { rolls, ply: self.ply + 1, ..self } } else { self.after_decision() }
    }

    /// After any move of `position`.
    pub(crate) fn after<G: Game>(self, position: &G) -> Horizon {
        if position.is_chance() { self.after_roll() } else { self.after_decision() }
    }
}

/// Why a recursion ended early.
pub(crate) enum Halt {
    Limit,
    TooDeep,
    BadWeights,
}

impl From<BadWeights> for Halt {
    #[inline]
    fn from(_: BadWeights) -> Halt {
        Halt::BadWeights
    }
}

/// More than floating point can lose in the averages of one line.
pub(crate) fn rounding<G: Game>() -> f64 {
    1e-11 * widest_mean::<G>()
}

/// The rolls with their probabilities, or else the legal moves with 0.
pub(crate) fn possible_moves<G: Game>(position: &G) -> Result<Vec<(G::Move, f64)>, BadWeights> {
    Ok(if is_roll_due(position) { rolls(position)?.collect() } else { position.moves().map(|mv| (mv, 0.0)).collect() })
}

/// As many of `moves` as the query wants: the `chosen` one, and then the others by their means.
pub(crate) fn best_first<G: Game>(
    mut moves: Vec<ScoredMove<G>>,
    chosen: Option<&G::Move>,
    query: &Query,
) -> Vec<ScoredMove<G>> {
    let rank = |it: &ScoredMove<G>| if chosen == Some(&it.mv) { f64::MAX } else { it.score.mean() };
    moves.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
    moves.truncate(if query.all_moves { query.most_lines() } else { 0 });
    moves
}
