//! A no-progress rule, such as the 40-move rule: how near it is, and what it leaves of a proof.
//!
//! The *bare* game is the one without the rule. The rule only adds draws, so it can only bring a value
//! closer to a draw, and it leaves a win alone that ends the game in time.

use crate::{Bounds, Game, Value};

/// How many more plies with no progress draw the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Countdown(pub(crate) u32);

impl Countdown {
    /// That of the bare game.
    pub(crate) const NEVER: Countdown = Countdown(u32::MAX);

    /// Just after progress.
    #[inline(always)]
    pub(crate) fn fresh<G: Game>() -> Countdown {
        G::NO_PROGRESS_PLIES.map_or(Countdown::NEVER, Countdown)
    }

    /// After `mv` is played in `position`.
    #[inline(always)]
    pub(crate) fn after<G: Game>(self, position: &G, mv: G::Move) -> Countdown {
        if G::NO_PROGRESS_PLIES.is_none() || self == Countdown::NEVER {
            Countdown::NEVER
        } else if position.is_progress(mv) {
            Countdown::fresh::<G>()
        } else {
            Countdown(self.0.saturating_sub(1))
        }
    }

    /// Whether the game is drawn, unless it has just ended by itself.
    #[inline(always)]
    pub(crate) fn is_over(self) -> bool {
        self.0 == 0
    }

    /// Whether so many `plies` can be played, whatever they are.
    #[inline(always)]
    pub(crate) fn allows(self, plies: u32) -> bool {
        plies <= self.0
    }

    /// Whether a `value` of the bare game is sure to hold. How long a margin takes is not known.
    pub(crate) fn upholds(self, value: Value) -> bool {
        value == Value::ZERO || self.allows(value.plies().unwrap_or(u32::MAX))
    }

    /// What is sure to hold of the bare game's `bounds`.
    pub(crate) fn weakened(self, Bounds { lower, upper }: Bounds) -> Bounds {
        Bounds {
            lower: if self.upholds(lower) { lower } else { lower.min(Value::ZERO) },
            upper: if self.upholds(upper) { upper } else { upper.max(Value::ZERO) },
        }
    }
}
