//! Refuting moves: a search for the first move of a list that does not lose by force.

use crate::rules::countdown::Countdown;
use crate::rules::values::seen_from;
use crate::search::engine::node_result::{NodeResult, Trust};
use crate::search::engine::parallel::polling::Halt;
use crate::search::engine::parallel::workers::Workers;
use crate::search::engine::worker::Pass;
use crate::{Game, History, MAX_PLIES, Query, Value};

/// What came of trying to refute some moves.
pub(crate) struct Refutations<M> {
    /// The moves that are proven to lose, each with the most that it can be worth.
    pub(crate) refuted: Vec<(M, Value)>,
    /// The first of the other moves does not lose within so many plies.
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
}

impl<G: Game> Workers<'_, G> {
    /// Looks ever deeper at the first of `moves` that still stands, or at all if the query wants all moves.
    ///
    /// The engine must have no evaluation. Every open line is then worth 0, so a value below that
    /// is a proof, if it comes in time for a no-progress rule.
    pub(crate) fn refute(&mut self, history: &History<G>, moves: &[G::Move], query: &Query) -> Refutations<G::Move> {
        let (root, countdown) = (history.position(), history.countdown());
        let (mut standing, mut refuted, mut killer) =
            (Vec::from_iter(moves.iter().map(|&mv| (mv, 0))), Vec::new(), None);
        'deepening: for depth in 1..=query.depth.unwrap_or(u32::MAX).min(countdown.0).min(MAX_PLIES - 2) {
            let (mut place, mut is_open) = (0, false);
            while let Some((mv, outlasted)) = standing.get_mut(place).filter(|_| place == 0 || query.all_moves) {
                // The first is a ply ahead, since it is the one that will be played.
                let depth = if place == 0 { depth } else { (depth - 1).max(1) };
                let Ok(found) = self.test_move(root, *mv, depth, &mut killer) else { break 'deepening };
                if found.value < Value::ZERO && countdown.upholds(found.value) {
                    refuted.push((standing.remove(place).0, found.value));
                } else {
                    (*outlasted, place, is_open) = (depth, place + 1, is_open || found.trust < Trust::PROVEN);
                }
            }
            if !is_open {
                break;
            }
        }
        Refutations { refuted, depth: standing.first().map_or(0, |&(_, depth)| depth), nodes: self.nodes() }
    }

    /// A bound on what `mv` is worth within `depth` plies of the bare game, which says whether that is less than a draw.
    /// The `killer` is the reply that refuted the last move, and is likely to refute this one too.
    fn test_move(
        &mut self,
        root: &G,
        mv: G::Move,
        depth: u32,
        killer: &mut Option<G::Move>,
    ) -> Result<NodeResult, Halt> {
        let child = root.play(mv);
        let found = match self.leader.known_value(&child, 0) {
            Some(value) => NodeResult::proven(value),
            None if depth == 1 => NodeResult { value: Value::ZERO, trust: Trust::FULL_WIDTH },
            None => {
                let alpha = if child.turn() == root.turn() { Value::ZERO.offset(-1) } else { Value::ZERO };
                let pass =
                    Pass { trust: Trust::FULL_WIDTH, countdown: Countdown::NEVER, first_move: *killer, order: None };
                let reply = self.search(&child, depth - 1, (alpha, alpha.offset(1)), pass)?;
                *killer = reply.line.first().copied().or(*killer);
                reply.found
            }
        };
        Ok(NodeResult { value: seen_from(root, &child, found.value).delayed(1), ..found })
    }
}
