//! The move picker: a position's moves, the hash move first and then the best by rank.

use smallvec::SmallVec;

use super::killers::MoveTag;
use crate::Game;
use crate::search::engine::node_result::NodeResult;

/// In a longer list only so many moves are picked by rank. If none of those gives a cutoff, most likely
/// none will, and picking them all would take the square of their number.
const LONG_LIST: usize = 64;
const SELECTED: usize = 8;

/// The ranks of noisy moves lie around this.
const NOISY: i32 = 1 << 30;
/// The rank of a move that has been put off.
const DEFERRED: i32 = i32::MIN + 1;

#[derive(Clone, Copy)]
pub(crate) struct Ranked<M> {
    pub(crate) mv: M,
    /// Higher is tried sooner.
    pub(crate) rank: i32,
}

impl<M> Ranked<M> {
    #[inline(always)]
    pub(crate) fn is_noisy(&self) -> bool {
        self.rank.abs_diff(NOISY) < 1 << 28
    }
}

/// The moves tried so far, in order, followed by the rest. Most nodes need
/// only their first move, so the rest are neither ranked nor sorted in advance.
pub(crate) struct MovePicker<G: Game> {
    moves: SmallVec<[Ranked<G::Move>; 64]>,
    tried: usize,
    is_picking: bool,
    /// The table's best move, which is tried before any ranking.
    pub(crate) hash_move: MoveTag,
    pub(crate) is_ranked: bool,
    pub(crate) is_ranked_by_history: bool,
    /// The best of the moves that were dropped, as known not to be above alpha. A solver that fails low must count it.
    pub(crate) settled: NodeResult,
}

impl<G: Game> MovePicker<G> {
    #[inline(always)]
    pub(crate) fn new() -> MovePicker<G> {
        MovePicker {
            moves: SmallVec::new(),
            tried: 0,
            is_picking: true,
            hash_move: MoveTag::NONE,
            is_ranked: false,
            is_ranked_by_history: false,
            settled: NodeResult::WORST,
        }
    }

    /// A list that hands out `moves` in the order given.
    pub(crate) fn in_order(moves: &[G::Move]) -> MovePicker<G> {
        let moves = (0..).zip(moves).map(|(place, &mv)| Ranked { mv, rank: -place }).collect();
        MovePicker { moves, is_ranked: true, ..MovePicker::new() }
    }

    #[inline(always)]
    pub(crate) fn fill(&mut self, moves: impl Iterator<Item = G::Move>) {
        // Costly lists tend to be iterators of iterators, which are far quicker in `for_each`. Cheap ones lose by
        // that call, which is not always inlined.
        if G::OUTCOME_NEEDS_MOVES {
            return moves.for_each(
                #[inline(always)]
                |mv| self.moves.push(Ranked { mv, rank: 0 }),
            );
        }
        for mv in moves {
            self.moves.push(Ranked { mv, rank: 0 });
        }
    }

    /// Fills an empty list, ranks it and takes its best move. One loop has one end for the CPU to guess, not three.
    #[inline(always)]
    pub(crate) fn fill_and_take_best(
        &mut self,
        moves: impl Iterator<Item = G::Move>,
        rank: impl Fn(G::Move) -> i32,
    ) -> Option<G::Move> {
        let mut best = i64::MIN;
        for (place, mv) in (0u32..).zip(moves) {
            let rank = rank(mv);
            best = best.max(standing(rank, place));
            self.moves.push(Ranked { mv, rank });
        }
        self.take_by_standing(best)
    }

    #[inline(always)]
    pub(crate) fn untried(&mut self) -> &mut [Ranked<G::Move>] {
        &mut self.moves[self.tried..]
    }

    /// Drops all but the first so many moves, which have their ranks.
    #[inline(always)]
    pub(crate) fn keep_ranked(&mut self, count: usize) {
        self.moves.truncate(count);
        self.is_ranked = true;
    }

    /// Drops the untried move at `place`, which is `found` not to be above alpha. The last one takes its place.
    #[inline(always)]
    pub(crate) fn settle(&mut self, place: usize, found: NodeResult) {
        self.moves.swap_remove(self.tried + place);
        self.settled = self.settled.or(found);
    }

    #[inline(always)]
    pub(crate) fn tried(&self) -> usize {
        self.tried
    }

    /// Moves `first` to the front, so that another move with its tag cannot be taken for it.
    pub(crate) fn bring_forward(&mut self, first: Option<G::Move>) {
        if let Some(place) = self.moves.iter().position(|ranked| Some(ranked.mv) == first) {
            self.moves[..=place].rotate_right(1);
        }
    }

    /// Drops moves from a list that has not been begun.
    pub(crate) fn retain(&mut self, mut keeps: impl FnMut(G::Move) -> bool) {
        self.moves.retain(|ranked| keeps(ranked.mv));
    }

    /// Takes the hash move, once, if the list has it.
    #[inline(always)]
    pub(crate) fn take_hash_move(&mut self) -> Option<G::Move> {
        let hash_move = std::mem::replace(&mut self.hash_move, MoveTag::NONE);
        if hash_move == MoveTag::NONE {
            return None;
        }
        let place = self.untried().iter().position(|ranked| MoveTag::of(ranked.mv) == hash_move)?;
        Some(self.take(place))
    }

    #[inline(always)]
    pub(crate) fn take_best(&mut self) -> Option<G::Move> {
        if (!self.is_picking || (self.moves.len() > LONG_LIST && self.tried >= SELECTED))
            && self.untried().first().is_some_and(|next| next.rank != DEFERRED)
        {
            return self.take_next();
        }
        let mut best = i64::MIN;
        for (place, ranked) in (0u32..).zip(self.untried().iter()) {
            best = best.max(standing(ranked.rank, place));
        }
        self.take_by_standing(best)
    }

    /// Takes the next move in the list, whatever its rank.
    #[inline(always)]
    pub(crate) fn take_next(&mut self) -> Option<G::Move> {
        let mv = self.moves.get(self.tried)?.mv;
        self.tried += 1;
        Some(mv)
    }

    #[inline(always)]
    fn take_by_standing(&mut self, standing: i64) -> Option<G::Move> {
        if standing == i64::MIN { None } else { Some(self.take(!(standing as u32) as usize)) }
    }

    #[inline(always)]
    fn take(&mut self, place: usize) -> G::Move {
        let untried = self.untried();
        untried.swap(0, place);
        let mv = untried[0].mv;
        self.tried += 1;
        mv
    }

    /// Puts the move just taken behind all the others, unless it has been put off before.
    #[inline(always)]
    pub(crate) fn defer_last(&mut self) -> bool {
        // Keep the branch: Rust 1.95 miscompiles a comparison that is both cast to a number and
        // branched on (rust-lang/rust#158206), and here that would lose a move.
        let last = &mut self.moves[self.tried - 1];
        if last.rank == DEFERRED {
            return false;
        }
        last.rank = DEFERRED;
        self.tried -= 1;
        true
    }

    #[inline(always)]
    pub(crate) fn last_tried(&self) -> Option<G::Move> {
        self.moves[..self.tried].last().map(|ranked| ranked.mv)
    }

    /// That of the last move that was taken, unless it had been put off.
    #[inline(always)]
    pub(crate) fn last_rank(&self) -> Option<i32> {
        self.moves[..self.tried].last().map(|ranked| ranked.rank).filter(|&rank| rank != DEFERRED)
    }

    /// Ranks the untried move `mv` above all quiet ones: by its `priority`, and then by its rank so far.
    #[inline(always)]
    pub(crate) fn mark_noisy(&mut self, mv: G::Move, priority: impl FnOnce() -> i32) {
        if let Some(ranked) = self.untried().iter_mut().find(|it| it.mv == mv && it.rank != i32::MAX) {
            ranked.rank = NOISY + 256 * priority().clamp(-1 << 19, 1 << 19) + (ranked.rank / 512).clamp(-127, 127);
        }
    }

    #[inline(always)]
    pub(crate) fn is_last_noisy(&self) -> bool {
        self.moves[..self.tried].last().is_some_and(Ranked::is_noisy)
    }

    /// Hands out the rest as listed.
    #[inline(always)]
    pub(crate) fn stop_picking(&mut self) {
        self.is_picking = false;
    }

    /// The moves tried before the last one.
    #[inline(always)]
    pub(crate) fn failed(&self) -> impl Iterator<Item = MoveTag> {
        self.moves[..self.tried.saturating_sub(1)].iter().map(|ranked| MoveTag::of(ranked.mv))
    }
}

/// Rank and place in one number, which makes a scan for the best free of branches. Ties go to the earlier move.
#[inline(always)]
fn standing(rank: i32, place: u32) -> i64 {
    i64::from(rank) << 32 | i64::from(!place)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::engine::tests::Maze;

    #[test]
    fn moves_that_are_put_off_come_last_and_none_is_lost() {
        let mut moves = MovePicker::<Maze<true, false>>::in_order(std::hint::black_box(&[0, 1, 2, 3]));
        let mut order = Vec::new();
        while let Some(mv) = moves.take_best() {
            if !(mv == 1 && moves.defer_last()) {
                order.push(mv);
            }
        }
        assert_eq!(order, [0, 2, 3, 1]);
    }
}
