//! The solver's last plies, where most nodes are and each must be cheap: no guesses, no threads and no shared table.
//!
//! The game says how many of them are [shallow](Game::SHALLOW_PLIES), and how many
//! before those are [sorted by priority alone](crate::Tuning::near_plies).

use arrayvec::ArrayVec;

use crate::platform::cpu::{Cpu, compiled_for};
use crate::rules::values::{banked, final_value};
use crate::search::engine::node_result::alpha_flipped_if;
use crate::search::engine::parallel::polling::Halt;
use crate::search::engine::pruning::cutoffs::{
    bounds_cutoff, direct_cutoff, from_node, from_root, mate_distance_cutoff,
};
use crate::search::engine::table::keys::unmixed_solver_key;
use crate::search::engine::worker::Worker;
use crate::{Bounds, Game, MAX_PLIES, Value};

/// Whether the game has asked for `position` to be solved here.
#[inline(always)]
pub(crate) fn is_near_end<G: Game>(position: &G) -> bool {
    is_within(position, G::SHALLOW_PLIES.saturating_add(G::TUNING.ordering.near_plies))
}

#[inline(always)]
fn is_within<G: Game>(position: &G, plies: u32) -> bool {
    plies > 0 && position.plies_left().is_some_and(|left| left <= plies)
}

impl<G: Game> Worker<'_, G> {
    /// A null-window search to the end of the game.
    #[inline(always)]
    pub(crate) fn solve_near_end(
        &mut self,
        cpu: impl Cpu,
        position: &G,
        alpha: Value,
        ply: u32,
    ) -> Result<Value, Halt> {
        if G::TUNING.ordering.near_plies == 0 || is_within(position, G::SHALLOW_PLIES) {
            return self.solve_shallow(cpu, position, alpha, ply);
        }
        compiled_for!(cpu, move || self.solve_with_near_table(cpu, position, alpha, ply))
    }

    #[inline(always)]
    fn solve_with_near_table(&mut self, cpu: impl Cpu, position: &G, alpha: Value, ply: u32) -> Result<Value, Halt> {
        self.tick()?;
        let mut moves = position.candidate_moves().peekable();
        if let Some(value) = settled(position, moves.peek().is_some(), alpha, ply)? {
            return Ok(value);
        }
        if let Some(value) = direct_cutoff(position, alpha, ply) {
            return Ok(value);
        }
        let (key, banked) = (unmixed_solver_key(position), banked(position));
        if let Some(value) = self.near_table.cutoff(key, from_node::<G>(alpha, ply).offset(-banked)) {
            return Ok(from_root::<G>(value, ply).offset(banked));
        }
        let mut best = Value::MIN;
        while best <= alpha && moves.peek().is_some() {
            let mut children = Children::new();
            children.fill(position, &mut moves);
            while best <= alpha
                && let Some(child) = children.take_best()
            {
                let flip = child.turn() != position.turn();
                let value = self.solve_near_end(cpu, child, alpha_flipped_if(alpha, flip), ply + 1)?;
                best = best.max(if flip { -value } else { value });
            }
        }
        let value = from_node::<G>(best, ply).offset(-banked);
        self.near_table.store(key, if best > alpha { Bounds::at_least(value) } else { Bounds::at_most(value) });
        Ok(best)
    }

    /// With the moves in the game's own order, and no table at all.
    #[inline(always)]
    fn solve_shallow(&mut self, cpu: impl Cpu, position: &G, alpha: Value, ply: u32) -> Result<Value, Halt> {
        self.tick()?;
        if let Some(value) = direct_cutoff(position, alpha, ply) {
            return Ok(value);
        }
        compiled_for!(cpu, move || self.solve_in_order(cpu, position, alpha, ply))
    }

    #[inline(always)]
    fn solve_in_order(&mut self, cpu: impl Cpu, position: &G, alpha: Value, ply: u32) -> Result<Value, Halt> {
        let mut moves = position.candidate_moves();
        let mut next = moves.next();
        if let Some(value) = settled(position, next.is_some(), alpha, ply)? {
            return Ok(value);
        }
        let mut best = Value::MIN;
        while let Some(mv) = next {
            let child = position.play(mv);
            let flip = child.turn() != position.turn();
            let value = self.solve_shallow(cpu, &child, alpha_flipped_if(alpha, flip), ply + 1)?;
            best = best.max(if flip { -value } else { value });
            if best > alpha {
                break;
            }
            next = moves.next();
        }
        Ok(best)
    }
}

/// The answer, if the game is over or its bounds give a cutoff. Otherwise there is room on the stack to search on.
#[inline(always)]
fn settled<G: Game>(position: &G, has_moves: bool, alpha: Value, ply: u32) -> Result<Option<Value>, Halt> {
    if !has_moves {
        return Ok(Some(final_value(position, ply).unwrap_or(Value::ZERO)));
    }
    if let Some(value) = mate_distance_cutoff::<G>(alpha, ply) {
        return Ok(Some(value));
    }
    match bounds_cutoff(position, alpha, ply) {
        None if ply >= MAX_PLIES => Err(Halt::TooDeep),
        value => Ok(value),
    }
}

/// So many moves are sorted at a time.
pub(crate) const BATCH: usize = 16;
const TAKEN: i32 = i32::MIN;

/// The positions after some moves, by priority. They are kept, so that no move is played twice.
struct Children<G> {
    positions: ArrayVec<G, BATCH>,
    /// Priority and place in one number, so that the best is one vector maximum away. Ties go to the earlier move.
    ranks: [i32; BATCH],
    /// The first rank to take. It is found while filling, since a vector cannot be read at once from fresh stores.
    first: Option<i32>,
}

impl<G: Game> Children<G> {
    #[inline(always)]
    fn new() -> Children<G> {
        Children { positions: ArrayVec::new(), ranks: [TAKEN; BATCH], first: None }
    }

    #[inline(always)]
    fn fill(&mut self, parent: &G, moves: &mut impl Iterator<Item = G::Move>) {
        const LIMIT: i32 = i32::MAX / BATCH as i32;
        let mut first = TAKEN;
        for place in 0..BATCH {
            let Some(mv) = moves.next() else { break };
            let child = parent.play(mv);
            self.ranks[place] =
                parent.priority(mv, &child).clamp(-LIMIT, LIMIT) * BATCH as i32 + (BATCH - 1 - place) as i32;
            first = first.max(self.ranks[place]);
            self.positions.push(child);
        }
        self.first = Some(first);
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<&G> {
        let rank = self.first.take().unwrap_or_else(|| self.ranks.into_iter().fold(TAKEN, i32::max));
        let place = !rank as usize % BATCH;
        self.ranks[place] = TAKEN;
        self.positions.get(place).filter(|_| rank != TAKEN)
    }
}
