//! A value, and how sure it is.

use std::fmt;

use crate::rules::chance::{final_mean, log_odds_of_mean, widest_mean};
use crate::{Game, Outcome, Side, Value, Verdict};

/// What a search found a position to be worth to the side to move: an
/// estimate, or a proof.
///
/// Only a proof has a [verdict](Score::verdict), a [margin](Score::margin) or
/// a [distance](Score::plies). Compare scores by their [value](Score::value).
///
/// With [dice](Game::HAS_CHANCE) a score is a [winning chance](Score::win_chance) or an
/// [expected margin](Score::expected_margin), and only a finished game has a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    value: Value,
    proof: Proof,
    expectation: Option<Expectation>,
}

/// The mean of a game with dice, and the bound on its error.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Expectation {
    mean: f64,
    error: f64,
    is_margin: bool,
}

// Neither number is ever NaN.
impl Eq for Expectation {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Proof {
    None,
    /// Only the sign of the value is proven.
    Verdict,
    Margin,
    Distance,
    /// The expectation is true, to within its error.
    Expectation,
}

impl Score {
    /// A score that proves nothing.
    pub const fn estimate(value: Value) -> Score {
        Score { value, proof: Proof::None, expectation: None }
    }

    /// The true value of a position of `G`.
    pub(crate) const fn exact<G: Game>(value: Value) -> Score {
        Score { value, proof: if G::HAS_MARGIN { Proof::Margin } else { Proof::Distance }, expectation: None }
    }

    /// A value whose sign is proven, and no more.
    pub(crate) const fn verdict_only(value: Value) -> Score {
        Score { value, proof: Proof::Verdict, expectation: None }
    }

    /// An equally sure score with another value: the same one from the other side, say.
    pub(crate) const fn with_value(self, value: Value) -> Score {
        Score { value, ..self }
    }

    /// The `mean` of a position with dice. It is proven if there is a bound on its `error`.
    pub(crate) fn expected<G: Game>(mean: f64, error: Option<f64>) -> Score {
        let (widest, proof) = (widest_mean::<G>(), error.map_or(Proof::None, |_| Proof::Expectation));
        let mean = mean.clamp(-widest, widest) + 0.0;
        let value = Value((mean * if G::HAS_MARGIN { 100.0 } else { 5000.0 }).round() as i32);
        let error = error.unwrap_or(widest + mean.abs());
        Score { value, proof, expectation: Some(Expectation { mean, error, is_margin: G::HAS_MARGIN }) }
    }

    /// That of a finished game with dice, for `side`.
    pub(crate) fn ended<G: Game>(outcome: Outcome, side: Side) -> Score {
        let proof = Score::exact::<G>(Value::ZERO).proof;
        Score { proof, ..Score::expected::<G>(final_mean(outcome, side), Some(0.0)) }
    }

    /// The score of a game with dice, as the other side sees it if `flips`.
    pub(crate) fn flipped_if(self, flips: bool) -> Score {
        let expectation = self.expectation.map(|it| Expectation { mean: 0.0 - it.mean, ..it });
        if flips { Score { value: -self.value, expectation, ..self } } else { self }
    }

    /// The mean of a game with dice.
    pub(crate) fn mean(self) -> f64 {
        self.expectation.map_or(0.0, |it| it.mean)
    }

    /// What an evaluation that knew this score would give.
    #[doc(hidden)]
    pub fn as_evaluation(self) -> Value {
        let log_odds = self.win_chance().map(|_| log_odds_of_mean(self.mean()));
        log_odds.map_or(self.value, |points| Value::hundredths((100.0 * points).round() as i32))
    }

    /// With dice and no margin, the chance of winning, from 0 to 1. A draw counts half.
    pub fn win_chance(self) -> Option<f64> {
        self.expectation.filter(|it| !it.is_margin).map(|it| (1.0 + it.mean) / 2.0)
    }

    /// With dice and a margin, the mean of the final margin.
    pub fn expected_margin(self) -> Option<f64> {
        self.expectation.filter(|it| it.is_margin).map(|it| it.mean)
    }

    /// With dice, the most by which that chance or margin can differ from the one under best play.
    /// An estimate rules nothing out, so its error reaches to the far end of the scale.
    pub fn error(self) -> Option<f64> {
        self.expectation.map(|it| if it.is_margin { it.error } else { it.error / 2.0 })
    }

    /// Whether nothing about it is proven.
    #[doc(hidden)]
    pub fn is_estimate(self) -> bool {
        self.proof == Proof::None
    }

    /// The value, whether estimated or proven. That of a winning chance is its percentage less 50.
    pub const fn value(self) -> Value {
        self.value
    }

    /// Whether the value is the position's true value, to the last point or ply, or to within its
    /// [error](Score::error).
    pub fn is_proven(self) -> bool {
        matches!(self.proof, Proof::Margin | Proof::Distance | Proof::Expectation)
    }

    /// Win, draw or loss under best play, if that much is proven.
    pub fn verdict(self) -> Option<Verdict> {
        (!matches!(self.proof, Proof::None | Proof::Expectation)).then_some(match self.value.0 {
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
/// With dice it is `53.06% to win` or `+1.25 expected`, and a proof has two more places.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = if self.is_proven() { 4 } else { 2 };
        f.pad(&match (self.verdict(), self.margin(), self.plies()) {
            (Some(verdict), Some(margin), _) if margin != 0 => format!("{verdict} by {}", margin.abs()),
            (Some(verdict), _, Some(plies)) => format!("{verdict} in {plies}"),
            (Some(verdict), ..) => verdict.to_string(),
            (None, ..) if self.expectation.is_some() => match self.win_chance() {
                Some(chance) => format!("{:.places$}% to win", 100.0 * chance),
                None => format!("{:+.places$} expected", self.mean()),
            },
            (None, ..) if self.value.plies().is_some() => format!("{}?", self.value),
            (None, ..) => format!("{:+.2}", self.value.to_f64()),
        })
    }
}
