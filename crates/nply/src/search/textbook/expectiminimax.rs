//! Expectiminimax: minimax, in which a position before a roll is worth the average over the rolls.

use super::walk::{Halt, Walk};
use crate::rules::chance::rolls;
use crate::search::chance::Horizon;
use crate::{Game, Side};

/// The mean of `position` for `us`, whoever is to move in it, and the best moves up to the next roll.
pub(super) fn search<G: Game>(
    walk: &mut Walk<'_, G>,
    position: &G,
    us: Side,
    horizon: Horizon,
) -> Result<(f64, Vec<G::Move>), Halt> {
    let our_turn = position.turn() == us;
    if let Some(mean) = walk.leaf_mean(position, horizon)? {
        return Ok((if our_turn { mean } else { -mean }, Vec::new()));
    }
    if position.is_chance() {
        let mut average = 0.0;
        for (roll, probability) in rolls(position)? {
            let (mean, _) = search(walk, &position.play(roll), us, horizon.after_roll())?;
            average += probability * mean;
        }
        return Ok((average, Vec::new()));
    }
    let mut best = if our_turn { f64::MIN } else { f64::MAX };
    let mut best_line = Vec::new();
    for mv in walk.moves(position, horizon.ply) {
        let (mean, line) = search(walk, &position.play(mv), us, horizon.after_decision())?;
        if (our_turn && mean > best) || (!our_turn && mean < best) {
            best = mean;
            best_line = [mv].into_iter().chain(line).collect();
        }
    }
    Ok((best, best_line))
}
