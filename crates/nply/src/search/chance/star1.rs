//! Expectiminimax with alpha-beta at the decisions, Ballard's Star1 at the rolls, and a table.
//!
//! No mean is beyond the widest. So once some rolls are known, the average lies in a range whatever the others
//! bring, and they need no search if that range is outside the window.

use smallvec::SmallVec;

use super::table::{Bound, Entry, Table};
use super::{Halt, Horizon};
use crate::platform::hash::mix;
use crate::rules::chance::{estimated_mean, final_mean, rolls, widest_mean};
use crate::search::limits::Limits;
use crate::tablebase::Tablebase;
use crate::{Evaluator, Game, MAX_PLIES};

/// The nodes between two looks at the limits.
const STRIDE: u64 = 32;

/// Alpha and beta. A mean that is not strictly between them is only a bound.
pub(super) type Window = (f64, f64);
pub(super) const WHOLE_WINDOW: Window = (f64::NEG_INFINITY, f64::INFINITY);

#[derive(Clone, Copy)]
pub(super) struct Found {
    pub(super) mean: f64,
    /// Whether no estimate went into it.
    pub(super) is_proven: bool,
}

pub(crate) struct Star1<'a, G: Game> {
    pub(crate) evaluator: Evaluator<G>,
    pub(crate) table: &'a mut Table,
    pub(crate) tablebases: &'a [Tablebase<G>],
    pub(crate) limits: Limits,
    /// Whether the table serves only searches of the same depth.
    pub(crate) is_textbook: bool,
    pub(crate) nodes: u64,
    /// The nodes at which to look at the limits again.
    pub(crate) next_look: u64,
}

impl<G: Game> Star1<'_, G> {
    /// The mean of `mv`, for the side to move in `position`. The `horizon` is that after the move.
    #[inline(always)]
    pub(super) fn after(&mut self, position: &G, mv: G::Move, horizon: Horizon, window: Window) -> Result<Found, Halt> {
        let child = position.play(mv);
        let sign = if child.turn() == position.turn() { 1.0 } else { -1.0 };
        let window = if sign > 0.0 { window } else { (-window.1, -window.0) };
        let found = match self.leaf(&child, horizon) {
            Some(found) => found,
            None => self.search(&child, horizon, window)?,
        };
        Ok(Found { mean: sign * found.mean, ..found })
    }

    /// Counts a visit, and gives the mean if the search ends at `position`.
    #[inline(always)]
    pub(super) fn leaf(&mut self, position: &G, horizon: Horizon) -> Option<Found> {
        self.nodes += 1;
        // The engine reports a tablebase's damage afterwards.
        let stored = || self.tablebases.iter().find_map(|table| table.mean(position).ok()?);
        match position.outcome().map(|outcome| final_mean(outcome, position.turn())).or_else(stored) {
            Some(mean) => Some(Found { mean, is_proven: true }),
            None if horizon.decisions > 0 => None,
            None => Some(Found { mean: estimated_mean(&mut self.evaluator, position), is_proven: false }),
        }
    }

    /// The mean of a position that is no leaf.
    fn search(&mut self, position: &G, horizon: Horizon, window: Window) -> Result<Found, Halt> {
        if horizon.ply >= MAX_PLIES {
            return Err(Halt::TooDeep);
        }
        let is_chance = position.is_chance();
        // Below the last decision there are only leaves, which cost less than a look in the table.
        if !is_chance && horizon.decisions == 1 {
            return Ok(self.decide(position, horizon, window, 0)?.0);
        }
        let (key, depth) = (self.key(position, horizon), horizon.decisions.min(u16::MAX.into()) as u16);
        let entry = self.table.get(key);
        if let Some(entry) = entry.filter(|it| (it.depth >= depth || it.is_proven) && answers(it, window)) {
            return Ok(Found { mean: entry.mean, is_proven: entry.is_proven });
        }
        if self.nodes >= self.next_look {
            self.next_look = self.nodes + STRIDE;
            if self.limits.are_reached(self.nodes) {
                return Err(Halt::Limit);
            }
        }
        let (found, best) = if is_chance {
            (self.average(position, horizon, window)?, 0)
        } else {
            self.decide(position, horizon, window, entry.map_or(0, |entry| entry.best.into()))?
        };
        let bound = match found.mean {
            mean if mean <= window.0 => Bound::Upper,
            mean if mean >= window.1 => Bound::Lower,
            _ => Bound::Exact,
        };
        self.table.store(Entry { key, mean: found.mean, depth, best: best as u16, bound, is_proven: found.is_proven });
        Ok(found)
    }

    /// Alpha-beta, which begins with the move at the place `first`. It also gives the place of the best.
    #[inline(always)]
    pub(super) fn decide(
        &mut self,
        position: &G,
        horizon: Horizon,
        (alpha, beta): Window,
        first: usize,
    ) -> Result<(Found, usize), Halt> {
        let (mut best, mut best_place) = (Found { mean: -widest_mean::<G>(), is_proven: true }, 0);
        let mut moves: SmallVec<[(usize, G::Move); 16]> = position.moves().enumerate().collect();
        if first < moves.len() {
            moves.swap(0, first);
        }
        for (place, mv) in moves {
            let found = self.after(position, mv, horizon.after_decision(), (alpha.max(best.mean), beta))?;
            if found.mean >= beta.min(widest_mean::<G>()) {
                return Ok((found, place));
            }
            if found.mean > best.mean {
                (best.mean, best_place) = (found.mean, place);
            }
            best.is_proven &= found.is_proven;
        }
        Ok((best, best_place))
    }

    /// Star1. The likeliest rolls come first, since they narrow the range most.
    #[inline(always)]
    fn average(&mut self, position: &G, horizon: Horizon, (alpha, beta): Window) -> Result<Found, Halt> {
        let mut rolls: SmallVec<[(G::Move, f64); 16]> = rolls(position)?.collect();
        rolls.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (mut sum, mut rest, mut is_proven) = (0.0, 1.0, true);
        for (roll, probability) in rolls {
            rest = f64::max(rest - probability, 0.0);
            // The most that the rolls after this one can add, or take away.
            let open = rest * widest_mean::<G>();
            let (low, high) = ((alpha - sum - open) / probability, (beta - sum + open) / probability);
            let found = self.after(position, roll, horizon.after_roll(), (low, high))?;
            (sum, is_proven) = (sum + probability * found.mean, is_proven && found.is_proven);
            if found.mean <= low {
                return Ok(Found { mean: alpha.min(sum + open), is_proven });
            }
            if found.mean >= high {
                return Ok(Found { mean: beta.max(sum - open), is_proven });
            }
        }
        Ok(Found { mean: sum, is_proven })
    }

    #[inline(always)]
    fn key(&self, position: &G, horizon: Horizon) -> u64 {
        let depth = if self.is_textbook { horizon.decisions } else { 0 };
        let rolls = if position.is_chance() { horizon.rolls } else { 0 };
        // Two words that are mixed alike and XORed could swap or cancel, if the game's keys are small numbers.
        mix(self.evaluator.key(position).wrapping_add(u64::from(depth) << 8 | u64::from(rolls)))
    }
}

/// Whether `entry` tells all that `window` asks.
#[inline(always)]
fn answers(entry: &Entry, (alpha, beta): Window) -> bool {
    match entry.bound {
        Bound::Exact => true,
        Bound::Lower => entry.mean >= beta,
        Bound::Upper => entry.mean <= alpha,
    }
}
