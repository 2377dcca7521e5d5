//! Minimax: one side maximises the value, the other minimises it.

use super::walk::{Searched, Walk};
use crate::{Game, Side, Value};

/// The value of `position` for `us`, whoever is to move in it.
pub(super) fn search<G: Game>(walk: &mut Walk<'_, G>, position: &G, us: Side, ply: u32) -> Searched<G> {
    let our_turn = position.turn() == us;
    if let Some(value) = walk.leaf_value(position, ply)? {
        return Ok((if our_turn { value } else { -value }, Vec::new()));
    }
    let mut best = if our_turn { Value::MIN } else { Value::MAX };
    let mut best_line = Vec::new();
    for mv in walk.moves(position, ply) {
        let (value, line) = search(walk, &position.play(mv), us, ply + 1)?;
        if (our_turn && value > best) || (!our_turn && value < best) {
            best = value;
            best_line = [mv].into_iter().chain(line).collect();
        }
    }
    Ok((best, best_line))
}
