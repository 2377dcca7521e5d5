//! Fail-soft results: the value that the recursion returns, and how far it can be trusted.

use crate::Value;

/// How much guessing went into a value. More is surer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Trust(pub(super) u8);

impl Trust {
    /// Moves were skipped or cut short on little evidence. The levels up to `FULL_WIDTH` ask for more and more.
    pub(super) const BOLD: Trust = Trust(0);
    /// The level that plays best against the clock.
    pub(super) const PLAY: Trust = Trust(1);
    /// No move was skipped on a guess, but some line ended in an evaluation.
    pub(super) const FULL_WIDTH: Trust = Trust(6);
    /// Nothing was guessed.
    pub(super) const PROVEN: Trust = Trust(7);
}

/// The answer to "is the value above alpha?": a lower bound if it is above, else an upper bound.
#[derive(Clone, Copy, Debug)]
pub(super) struct NodeResult {
    pub(super) value: Value,
    pub(super) trust: Trust,
}

impl NodeResult {
    /// Where a loop over moves starts.
    pub(super) const WORST: NodeResult = NodeResult::proven(Value::MIN);

    #[inline(always)]
    pub(super) const fn proven(value: Value) -> NodeResult {
        NodeResult { value, trust: Trust::PROVEN }
    }

    /// The same answer for the other side, if `flip`.
    #[inline(always)]
    pub(super) fn flipped_if(self, flip: bool) -> NodeResult {
        NodeResult { value: if flip { -self.value } else { self.value }, trust: self.trust }
    }

    /// The same answer with so many `hundredths` of a point more.
    #[inline(always)]
    pub(super) fn plus(self, hundredths: i32) -> NodeResult {
        NodeResult { value: self.value.offset(hundredths), ..self }
    }

    /// The better of two moves. Saying that neither is better than that takes trust in both.
    #[inline(always)]
    pub(super) fn or(self, other: NodeResult) -> NodeResult {
        NodeResult { value: self.value.max(other.value), trust: self.trust.min(other.trust) }
    }
}

/// The other side's form of the question "is the value above `alpha`?", if `flip`.
#[inline(always)]
pub(super) fn alpha_flipped_if(alpha: Value, flip: bool) -> Value {
    if flip { (-alpha).offset(-1) } else { alpha }
}
