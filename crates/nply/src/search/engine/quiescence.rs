//! Quiescence search: past the horizon, noisy moves and forced replies are followed until the evaluation can be trusted.

use super::node_result::{NodeResult, Trust};
use super::ordering::move_picker::MovePicker;
use super::parallel::polling::Halt;
use super::worker::Worker;
use crate::platform::cpu::{Cpu, compiled_for};
use crate::{Game, MAX_PLIES, Value};

/// How far noisy moves are followed in a game whose noisy moves do not run out as they should.
pub(crate) const NOISY_PLIES: u32 = 64;
/// Any forced reply but a single noisy one counts as so many of them, since checks need never run out.
const FORCED_PLIES: u32 = 8;

/// A timed search leaves unasked what the rules would deny less than once in so many times.
const NO_QUIET_MOVE: u32 = 25;
const DECIDED: u32 = 100;
/// This near the root it always asks, so that no short win is missed.
const CAREFUL_PLIES: u32 = 3;

/// Where a quiescence search stands.
#[derive(Clone, Copy)]
struct Beyond {
    alpha: Value,
    beta: Value,
    ply: u32,
    /// The ply at which the evaluation stands, whatever the position.
    last_ply: u32,
}

impl<G: Game> Worker<'_, G> {
    /// Whether this search follows noisy moves, and `position` has one.
    /// In a game that has none, this test and all that depends on it are compiled away.
    #[inline(always)]
    pub(super) fn is_noisy(&self, position: &G) -> bool {
        self.quiesces && position.noisy_moves().next().is_some()
    }

    /// Whether the side to move may well be unable to stand pat: the game says so, or its noisy moves are compulsory.
    #[inline(always)]
    pub(super) fn must_move(&self, position: &G) -> bool {
        position.is_forced()
            || (!self.experience.no_quiet_move.is_below_one_in(NO_QUIET_MOVE) && self.is_noisy(position))
    }

    /// Whether the outcome of `position` takes its moves, and nothing else can settle it.
    #[inline(always)]
    pub(super) fn can_defer_outcome(&self, position: &G, ply: u32) -> bool {
        G::OUTCOME_NEEDS_MOVES && self.tablebases.is_none() && self.known_value_in_play(position, ply).is_none()
    }

    /// Whether a position at `ply` that is not forced may be taken to have moves.
    #[inline(always)]
    pub(super) fn is_likely_unfinished(&self, ply: u32) -> bool {
        ply > CAREFUL_PLIES && self.experience.decided.is_below_one_in(DECIDED)
    }

    /// The value of a position at the horizon, if it lies between `alpha` and `beta`, else a bound.
    #[inline(always)]
    pub(super) fn horizon(
        &mut self,
        cpu: impl Cpu,
        position: &G,
        (alpha, beta): (Value, Value),
        ply: u32,
    ) -> Result<NodeResult, Halt> {
        self.quiesce(cpu, position, Beyond { alpha, beta, ply, last_ply: (ply + NOISY_PLIES).min(MAX_PLIES - 1) })
    }

    #[inline(always)]
    fn quiesce(&mut self, cpu: impl Cpu, position: &G, at: Beyond) -> Result<NodeResult, Halt> {
        if !self.quiesces || at.ply >= at.last_ply {
            return self.leaf(position, at.ply);
        }
        self.tick()?;
        if position.is_forced() {
            return compiled_for!(cpu, move || self.forced_node(cpu, position, at));
        }
        let guesses = at.ply > CAREFUL_PLIES && self.is_guessing();
        let is_unasked =
            guesses && self.can_defer_outcome(position, at.ply) && self.experience.decided.skips_test(DECIDED);
        if !is_unasked {
            let known = self.known_value(position, at.ply);
            if G::OUTCOME_NEEDS_MOVES {
                self.experience.decided.record(known.is_some_and(|value| value != Value::ZERO));
            }
            if let Some(value) = known {
                return Ok(NodeResult::proven(value));
            }
        }
        let value = self.estimate(position, at.ply);
        if value >= at.beta && guesses && self.experience.no_quiet_move.skips_test(NO_QUIET_MOVE) {
            return Ok(self.guess(value));
        }
        let pat = if is_unasked { self.guess(value) } else { NodeResult { value, trust: Trust::FULL_WIDTH } };
        // Borrowed, since it may be large.
        let noisy = &mut position.noisy_moves();
        let Some(first) = noisy.next() else { return Ok(pat) };
        compiled_for!(cpu, move || self.noisy_node(cpu, position, at, std::iter::once(first).chain(noisy), pat))
    }

    /// Searches the `noisy` moves of a position, which is worth `pat` as it stands.
    #[inline(always)]
    fn noisy_node(
        &mut self,
        cpu: impl Cpu,
        position: &G,
        at: Beyond,
        noisy: impl Iterator<Item = G::Move>,
        mut pat: NodeResult,
    ) -> Result<NodeResult, Halt> {
        let mut moves = MovePicker::<G>::new();
        moves.fill(noisy);
        // Standing pat takes a quiet move. Below alpha that need not be known: the result is a bound either way.
        if pat.value > at.alpha {
            let has_quiet_move = position.moves().nth(moves.untried().len()).is_some();
            self.experience.no_quiet_move.record(!has_quiet_move);
            pat = if has_quiet_move { pat } else { NodeResult::WORST };
        }
        if pat.value >= at.beta { Ok(pat) } else { self.quiesce_moves(cpu, position, at, &mut moves, pat) }
    }

    #[inline(always)]
    fn forced_node(&mut self, cpu: impl Cpu, position: &G, mut at: Beyond) -> Result<NodeResult, Halt> {
        let mut moves = MovePicker::<G>::new();
        if let Some(value) = self.ending::<false>(position, at.ply, &mut moves) {
            return Ok(NodeResult::proven(value));
        }
        self.list_moves::<false>(&mut moves, position);
        if moves.untried().len() > 1 || !self.is_noisy(position) {
            at.last_ply = at.last_ply.saturating_sub(FORCED_PLIES - 1);
        }
        self.quiesce_moves(cpu, position, at, &mut moves, NodeResult::WORST)
    }

    /// Tries `moves` by priority, to improve on `best`.
    #[inline(always)]
    fn quiesce_moves(
        &mut self,
        cpu: impl Cpu,
        position: &G,
        at: Beyond,
        moves: &mut MovePicker<G>,
        mut best: NodeResult,
    ) -> Result<NodeResult, Halt> {
        if moves.untried().len() > 1 {
            moves.untried().iter_mut().for_each(|it| it.rank = position.priority(it.mv, &position.play(it.mv)));
        }
        while best.value < at.beta
            && let Some(mv) = moves.take_best()
        {
            let (child, floor) = (self.play(position, mv, at.ply), at.alpha.max(best.value));
            let flip = child.turn() != position.turn();
            let (alpha, beta) = if flip { (-at.beta, -floor) } else { (floor, at.beta) };
            best = best.or(self.quiesce(cpu, &child, Beyond { alpha, beta, ply: at.ply + 1, ..at })?.flipped_if(flip));
        }
        Ok(best)
    }
}
