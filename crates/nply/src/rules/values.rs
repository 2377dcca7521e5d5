//! What follows from a game's rules for the values of its positions.

use crate::{Bounds, Evaluator, Game, Outcome, Side, Value};

impl<G: Game> Evaluator<G> {
    /// The estimate for `position`. It stays within [`Game::MAX_MARGIN`] and [`Value::MAX_POINTS`],
    /// so it never passes for a win.
    #[inline]
    pub fn evaluate(&mut self, position: &G) -> Value {
        within_the_rules::<G>(self.unclamped(position))
    }

    /// The same, and in `logits` the policy for the moves, in their order. With no policy that is left empty.
    #[inline]
    #[doc(hidden)]
    pub fn evaluate_with_policy(&mut self, position: &G, logits: &mut Vec<f32>) -> Value {
        within_the_rules::<G>(self.unclamped_with_policy(position, logits))
    }
}

/// The nearest number of points to `estimate` that a game of `G` can end on.
#[inline(always)]
pub(crate) fn within_the_rules<G: Game>(estimate: Value) -> Value {
    let most = Value::MAX_POINTS as u32;
    let most = 100 * if G::HAS_MARGIN { G::MAX_MARGIN.min(most) } else { most } as i32;
    Value(estimate.0.clamp(-most, most))
}

/// Whether a rule about its past can draw a game of `G`.
#[inline(always)]
pub(crate) fn has_past<G: Game>() -> bool {
    G::REPEATS || G::NO_PROGRESS_PLIES.is_some()
}

/// The hundredths of a point in the value of `position` that its solver key leaves out.
#[inline(always)]
pub(crate) fn banked<G: Game>(position: &G) -> i32 {
    if G::HAS_MARGIN && position.solver_key().is_some() { Value::points(position.banked()).0 } else { 0 }
}

/// How many of its [endings](Game::ENDINGS) the solver can use.
#[inline(always)]
pub(crate) fn endings_of<G: Game>() -> usize {
    if G::HAS_MARGIN && !G::HAS_CHANCE && !has_past::<G>() { G::ENDINGS } else { 0 }
}

/// A draw, with a margin if `G` counts one.
#[inline]
pub(crate) fn drawn<G: Game>() -> Outcome {
    if G::HAS_MARGIN { Outcome::by_margin(Side::First, 0) } else { Outcome::DRAW }
}

/// The range of every unfinished position of `G`, `ply` plies below the root.
#[inline]
pub(crate) fn unfinished<G: Game>(ply: u32) -> Bounds {
    let upper = if G::HAS_MARGIN { Value::points(Value::MAX_POINTS) } else { Value::win_in(ply + 1) };
    Bounds { lower: -upper, upper }
}

/// The value of `position` for its side to move, `ply` plies below the root, if its game is over.
#[inline(always)]
pub(crate) fn final_value<G: Game>(position: &G, ply: u32) -> Option<Value> {
    position.outcome().map(|outcome| outcome.value(position.turn(), ply))
}

/// The `value` of `child`, as the side to move in `parent` sees it.
#[inline(always)]
pub(crate) fn seen_from<G: Game>(parent: &G, child: &G, value: Value) -> Value {
    if parent.turn() == child.turn() { value } else { -value }
}
