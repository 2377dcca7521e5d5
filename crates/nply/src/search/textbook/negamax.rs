//! Negamax: minimax with every value seen by the side to move, so both sides maximise.

use super::walk::{Searched, Walk};
use crate::{Game, Value};

/// The value of `position` for its side to move.
pub(super) fn search<G: Game>(walk: &mut Walk<'_, G>, position: &G, ply: u32) -> Searched<G> {
    if let Some(value) = walk.leaf_value(position, ply)? {
        return Ok((value, Vec::new()));
    }
    let mut best = Value::MIN;
    let mut best_line = Vec::new();
    for mv in walk.moves(position, ply) {
        let child = position.play(mv);
        let (value, line) = search(walk, &child, ply + 1)?;
        // After an extra turn the child's value is already ours.
        let value = if child.turn() == position.turn() { value } else { -value };
        if value > best {
            best = value;
            best_line = [mv].into_iter().chain(line).collect();
        }
    }
    Ok((best, best_line))
}
