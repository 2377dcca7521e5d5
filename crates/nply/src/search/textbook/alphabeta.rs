//! Alpha-beta: negamax that skips the moves that cannot change the result.

use super::walk::{Searched, Walk};
use crate::{Game, Value};

/// The value of `position` for its side to move, if it lies between `alpha`
/// (which that side can get elsewhere) and `beta` (which its opponent can hold
/// it to elsewhere). Otherwise, some value on the same side of that window.
pub(super) fn search<G: Game>(
    walk: &mut Walk<'_, G>,
    position: &G,
    mut alpha: Value,
    beta: Value,
    ply: u32,
) -> Searched<G> {
    if let Some(value) = walk.leaf_value(position, ply)? {
        return Ok((value, Vec::new()));
    }
    let mut best = Value::MIN;
    let mut best_line = Vec::new();
    for mv in walk.moves(position, ply) {
        let child = position.play(mv);
        let (value, line) = if child.turn() == position.turn() {
            search(walk, &child, alpha, beta, ply + 1)?
        } else {
            let (value, line) = search(walk, &child, -beta, -alpha, ply + 1)?;
            (-value, line)
        };
        if value > best {
            best = value;
            best_line = [mv].into_iter().chain(line).collect();
        }
        alpha = alpha.max(value);
        if alpha >= beta {
            break; // The opponent will not allow this position.
        }
    }
    Ok((best, best_line))
}
