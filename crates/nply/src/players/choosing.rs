//! Ways to pick among moves that several players share.

use rand::seq::IndexedRandom;

use crate::platform::random;
use crate::rules::chance::is_roll_due;
use crate::{Error, Game, History};

/// The moves that a player may choose from: at least one.
pub(crate) fn legal_moves<G: Game>(history: &History<G>) -> Result<Vec<G::Move>, Error> {
    if is_roll_due(history.position()) {
        return Err(Error::RollIsDue);
    }
    let moves: Vec<G::Move> = history.position().moves().collect();
    if moves.is_empty() || history.outcome().is_some() { Err(Error::GameOver) } else { Ok(moves) }
}

/// Any of `moves`, each as likely as the others.
pub(crate) fn any_of<M: Copy>(moves: &[M], random: &mut random::Random) -> Result<M, Error> {
    moves.choose(random).copied().ok_or(Error::GameOver)
}

/// All the `moves` that share the lowest `cost`.
pub(super) fn cheapest<M: Copy, C: Ord>(moves: impl IntoIterator<Item = M>, mut cost: impl FnMut(M) -> C) -> Vec<M> {
    let costed: Vec<(M, C)> = moves.into_iter().map(|mv| (mv, cost(mv))).collect();
    let lowest = costed.iter().map(|(_, cost)| cost).min();
    costed.iter().filter(|(_, cost)| Some(cost) == lowest).map(|&(mv, _)| mv).collect()
}

/// The standard deviation of `samples`: a unit that suits any game's scale of scores.
pub(super) fn spread(samples: &[f64]) -> f64 {
    let count = samples.len().max(1) as f64;
    let mean = samples.iter().sum::<f64>() / count;
    (samples.iter().map(|sample| (sample - mean) * (sample - mean)).sum::<f64>() / count).sqrt()
}
