//! The odds of a roll, and the one number that can be averaged over rolls.
//!
//! That number, the *mean*, is the expected margin or, in a game without one, the expected result from -1 to +1.

use crate::{Error, Evaluator, Game, Outcome, Side, Value, Verdict};

/// A position before a roll has no roll that can come up.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the dice cannot be rolled: a position that `is_chance` has no rolls, or every `chance_weight` is zero")]
pub struct BadWeights;

impl From<BadWeights> for Error {
    fn from(_: BadWeights) -> Error {
        Error::BadWeights
    }
}

/// Whether the game goes on with a roll.
#[inline(always)]
pub fn is_roll_due<G: Game>(position: &G) -> bool {
    G::HAS_CHANCE && position.is_chance() && position.outcome().is_none()
}

/// Fails if `G` has dice and a rule that no search of such a game can mind.
pub(crate) fn ensure_supported<G: Game>() -> Result<(), Error> {
    G::NO_PROGRESS_PLIES.map_or(Ok(()), |_| Err(Error::NotForDice("`NO_PROGRESS_PLIES`")))
}

#[inline(always)]
pub(crate) fn total_weight<G: Game>(position: &G) -> Result<u64, BadWeights> {
    let total = position.moves().map(|roll| u64::from(position.chance_weight(roll))).sum();
    if total > 0 { Ok(total) } else { Err(BadWeights) }
}

/// The rolls that can come up, each with its probability.
#[inline(always)]
pub fn rolls<G: Game>(position: &G) -> Result<impl Iterator<Item = (G::Move, f64)>, BadWeights> {
    let share = 1.0 / total_weight(position)? as f64;
    let rolls = position.moves().map(move |roll| (roll, share * f64::from(position.chance_weight(roll))));
    Ok(rolls.filter(|&(_, probability)| probability > 0.0))
}

/// The roll that 64 `random` bits stand for.
#[inline(always)]
pub fn roll_for<G: Game>(position: &G, random: u64) -> Result<G::Move, BadWeights> {
    let (ticket, mut rolls) = (below(total_weight(position)?, random), position.moves());
    // For plain dice the compiler knows this, and leaves no loop.
    if position.moves().all(|roll| position.chance_weight(roll) == 1) {
        return rolls.nth(ticket as usize).ok_or(BadWeights);
    }
    let (mut sum, mut passed) = (0, 0);
    for roll in position.moves() {
        sum += u64::from(position.chance_weight(roll));
        passed += usize::from(sum <= ticket);
    }
    rolls.nth(passed).ok_or(BadWeights)
}

/// A number below `count`, by 64 `random` bits.
#[inline(always)]
pub(crate) fn below(count: u64, random: u64) -> u64 {
    ((u128::from(random) * u128::from(count)) >> 64) as u64
}

/// No mean of `G` is beyond this, either way.
#[inline(always)]
pub(crate) fn widest_mean<G: Game>() -> f64 {
    if G::HAS_MARGIN { G::MAX_MARGIN.min(Value::MAX_POINTS as u32).into() } else { 1.0 }
}

/// The mean of a finished game, for `side`.
#[inline(always)]
pub fn final_mean(outcome: Outcome, side: Side) -> f64 {
    let result = match outcome.verdict(side) {
        Verdict::Win => 1,
        Verdict::Draw => 0,
        Verdict::Loss => -1,
    };
    outcome.margin(side).unwrap_or(result).into()
}

/// The evaluation of an unfinished position as a mean, for its side to move.
#[inline(always)]
pub fn estimated_mean<G: Game>(evaluator: &mut Evaluator<G>, position: &G) -> f64 {
    let points = f64::from(evaluator.evaluate(position).0) / 100.0;
    if G::HAS_MARGIN { points } else { mean_of_log_odds(points) }
}

/// It stays short of a sure win.
#[inline(always)]
pub fn mean_of_log_odds(log_odds: f64) -> f64 {
    // A continued fraction for tanh(x / 2), since the library's differs from system to system.
    let x = (log_odds / 2.0).clamp(-4.9, 4.9);
    let square = x * x;
    let above = 135_135.0 + square * (17_325.0 + square * (378.0 + square));
    x * above / (135_135.0 + square * (62_370.0 + square * (3150.0 + square * 28.0)))
}

/// The reverse, as far as ten points either way.
pub fn log_odds_of_mean(mean: f64) -> f64 {
    ((1.0 + mean).max(0.0) / (1.0 - mean).max(0.0)).ln().clamp(-10.0, 10.0)
}

/// The `mean` of `child`, as the side to move in `parent` sees it.
#[inline(always)]
pub fn mean_seen_from<G: Game>(parent: &G, child: &G, mean: f64) -> f64 {
    if parent.turn() == child.turn() { mean } else { -mean }
}

/// The greatest common divisor, which brings odds to their lowest terms.
pub(crate) fn common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}
