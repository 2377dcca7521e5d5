//! Cutoffs that need no search: mate-distance pruning, and the game's own bounds and endgame solver.

use crate::rules::values::unfinished;
use crate::{Bounds, Game, Value};

/// Mate-distance pruning: an unfinished position lasts at least one more ply.
#[inline(always)]
pub(crate) fn mate_distance_cutoff<G: Game>(alpha: Value, ply: u32) -> Option<Value> {
    if G::HAS_MARGIN { None } else { unfinished::<G>(ply).cutoff(alpha) }
}

/// What [`Game::bounds`] says of an unfinished position.
#[inline(always)]
pub(crate) fn bounds_cutoff<G: Game>(position: &G, alpha: Value, ply: u32) -> Option<Value> {
    let threshold = from_node::<G>(alpha, ply);
    position.bounds(threshold).cutoff(threshold).map(|value| from_root::<G>(value, ply))
}

/// What [`Game::bounds`] still says once some positions are draws by the past. Those can only bring
/// a value closer to a draw, and none of them stands in the way of a win at once.
#[inline(always)]
pub(crate) fn bounds_cutoff_despite_past<G: Game>(position: &G, alpha: Value, ply: u32) -> Option<Value> {
    let threshold = from_node::<G>(alpha, ply);
    let Bounds { lower, upper } = position.bounds(threshold);
    let lower = if lower == Value::win_in(1) { lower } else { lower.min(Value::ZERO) };
    Bounds { lower, upper: upper.max(Value::ZERO) }.cutoff(threshold).map(|value| from_root::<G>(value, ply))
}

/// What [`Game::solve_directly`] says.
#[inline(always)]
pub(crate) fn direct_cutoff<G: Game>(position: &G, alpha: Value, ply: u32) -> Option<Value> {
    position.solve_directly(from_node::<G>(alpha, ply)).map(|value| from_root::<G>(value, ply))
}

/// A value whose distance counts from the root, counted from the position at `ply` instead.
#[inline(always)]
pub(crate) fn from_node<G: Game>(value: Value, ply: u32) -> Value {
    if G::HAS_MARGIN { value } else { value.delayed(-(ply as i32)) }
}

/// The reverse of [`from_node`].
#[inline(always)]
pub(crate) fn from_root<G: Game>(value: Value, ply: u32) -> Value {
    if G::HAS_MARGIN { value } else { value.delayed(ply as i32) }
}
