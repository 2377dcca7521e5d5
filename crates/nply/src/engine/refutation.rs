//! Refuting moves: a search for the first move of a list that does not lose by force.

use super::found::Trust;
use super::polling::Halt;
use super::team::Team;
use super::worker::Pass;
use crate::analysis::is_within;
use crate::game::seen_from;
use crate::{Game, Value};

/// What came of trying to refute some moves.
pub(crate) struct Refutations<M> {
    /// The moves that are proven to lose, each with the most that it can be worth.
    pub(crate) refuted: Vec<(M, Value)>,
    /// The first of the other moves does not lose within so many plies.
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
}

impl<G: Game> Team<'_, G> {
    /// Looks ever deeper at the first of `moves` that still stands. The engine must have no evaluation:
    /// every open line is then worth 0, so a value below that is a proof, if it comes within the `patience`.
    pub(super) fn refute(&mut self, root: &G, moves: &[G::Move], deepest: u32, patience: u32) -> Refutations<G::Move> {
        let (mut refuted, mut depth) = (Vec::new(), 0);
        while let Some(&mv) = moves.get(refuted.len()).filter(|_| depth < deepest) {
            // A move that is new gets the depth of the last at once: killers make that cheaper than working up to it.
            match self.test_move(root, mv, depth + 1) {
                Ok((value, _)) if value < Value::ZERO && !is_within(value, patience) => break,
                Ok((value, _)) if value < Value::ZERO => refuted.push((mv, value)),
                Ok((_, Trust::PROVEN)) => depth = deepest,
                Ok(_) => depth += 1,
                Err(_) => break,
            }
        }
        Refutations { refuted, depth, nodes: self.nodes() }
    }

    /// A bound on what `mv` is worth within `depth` plies, which says whether that is less than a draw.
    fn test_move(&mut self, root: &G, mv: G::Move, depth: u32) -> Result<(Value, Trust), Halt> {
        let child = root.play(mv);
        let (value, trust) = match self.leader.final_value(&child, 0) {
            Some(value) => (value, Trust::PROVEN),
            None if depth == 1 => (Value::ZERO, Trust::FULL_WIDTH),
            None => {
                let alpha = if child.turn() == root.turn() { Value::ZERO.offset(-1) } else { Value::ZERO };
                let pass = Pass { trust: Trust::FULL_WIDTH, first_move: None, order: None };
                let found = self.search(&child, depth - 1, (alpha, alpha.offset(1)), pass)?.found;
                (found.value, found.trust)
            }
        };
        Ok((seen_from(root, &child, value).delayed(1), trust))
    }
}
