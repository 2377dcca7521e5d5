//! A value, and how sure it is.

use std::fmt;

use crate::{Game, Value, Verdict};

/// What a search found a position to be worth to the side to move: an
/// estimate, or a proof.
///
/// Only a proof has a [verdict](Score::verdict), a [margin](Score::margin) or
/// a [distance](Score::plies). Compare scores by their [value](Score::value).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    value: Value,
    proof: Proof,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Proof {
    None,
    /// Only the sign of the value is proven.
    Verdict,
    Margin,
    Distance,
}

impl Score {
    /// A score that proves nothing.
    pub const fn estimate(value: Value) -> Score {
        Score { value, proof: Proof::None }
    }

    /// The true value of a position of `G`.
    pub(crate) const fn exact<G: Game>(value: Value) -> Score {
        Score { value, proof: if G::HAS_MARGIN { Proof::Margin } else { Proof::Distance } }
    }

    /// A value whose sign is proven, and no more.
    pub(crate) const fn verdict_only(value: Value) -> Score {
        Score { value, proof: Proof::Verdict }
    }

    /// An equally sure score with another value: the same one from the other side, say.
    pub(crate) const fn with_value(self, value: Value) -> Score {
        Score { value, proof: self.proof }
    }

    /// The value, whether estimated or proven.
    pub const fn value(self) -> Value {
        self.value
    }

    /// Whether the value is the position's true value, to the last point or ply.
    pub fn is_proven(self) -> bool {
        matches!(self.proof, Proof::Margin | Proof::Distance)
    }

    /// Win, draw or loss under best play, if that much is proven.
    pub fn verdict(self) -> Option<Verdict> {
        (self.proof != Proof::None).then_some(match self.value.0 {
            1.. => Verdict::Win,
            0 => Verdict::Draw,
            _ => Verdict::Loss,
        })
    }

    /// The proven final margin, in a game that counts one.
    pub fn margin(self) -> Option<i32> {
        (self.proof == Proof::Margin).then_some(self.value.whole_points())
    }

    /// The proven plies to the end of a won or lost game that counts no margin.
    pub fn plies(self) -> Option<u32> {
        self.value.plies().filter(|_| self.proof == Proof::Distance)
    }
}

/// A proof reads `win in 5`, `loss by 2`, `draw` or `win`; an estimate `+3.25` or `win in 9?`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match (self.verdict(), self.margin(), self.plies()) {
            (Some(verdict), Some(margin), _) if margin != 0 => format!("{verdict} by {}", margin.abs()),
            (Some(verdict), _, Some(plies)) => format!("{verdict} in {plies}"),
            (Some(verdict), ..) => verdict.to_string(),
            (None, ..) if self.value.plies().is_some() => format!("{}?", self.value),
            (None, ..) => format!("{:+.2}", self.value.to_f64()),
        })
    }
}
