//! What is certain about a value.

use crate::Value;

/// A range that holds a position's true value, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The side to move gets at least this.
    pub lower: Value,
    /// The side to move gets at most this.
    pub upper: Value,
}

impl Bounds {
    /// Nothing is known.
    pub const UNKNOWN: Bounds = Bounds { lower: Value::MIN, upper: Value::MAX };

    /// The value is known exactly.
    #[inline]
    pub const fn exactly(value: Value) -> Bounds {
        Bounds { lower: value, upper: value }
    }

    /// The value is `lower` or more.
    #[inline]
    pub const fn at_least(lower: Value) -> Bounds {
        Bounds { lower, upper: Value::MAX }
    }

    /// The value is `upper` or less.
    #[inline]
    pub const fn at_most(upper: Value) -> Bounds {
        Bounds { lower: Value::MIN, upper }
    }

    /// What a fail-soft search with the window from `alpha` to `beta` shows by returning `value`.
    #[inline(always)]
    pub(crate) fn found_within(value: Value, alpha: Value, beta: Value) -> Bounds {
        let lower = if value > alpha { value } else { Value::MIN };
        Bounds { lower, upper: if value < beta { value } else { Value::MAX } }
    }

    /// The bound that settles whether the value is above `alpha`, if one does.
    #[inline(always)]
    pub(crate) fn cutoff(self, alpha: Value) -> Option<Value> {
        if self.lower > alpha { Some(self.lower) } else { (self.upper <= alpha).then_some(self.upper) }
    }

    /// The same range for the other side, if `flip`.
    #[inline]
    pub(crate) fn flipped_if(self, flip: bool) -> Bounds {
        if flip { Bounds { lower: -self.upper, upper: -self.lower } } else { self }
    }

    /// The same range, seen from `plies` plies earlier.
    #[inline]
    pub(crate) fn delayed(self, plies: i32) -> Bounds {
        Bounds { lower: self.lower.delayed(plies), upper: self.upper.delayed(plies) }
    }

    /// What both ranges allow.
    #[inline]
    pub(crate) fn and(self, other: Bounds) -> Bounds {
        Bounds { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }
}
