//! One thread's state, and what it can know of a position without searching it.

use std::time::Instant;

use super::entry::{Entry, TO_END};
use super::found::{Found, Trust};
use super::history::{MoveTag, Refutations};
use super::limits::{Halt, Limits, Meter};
use super::sharing::Crowd;
use super::table::Table;
use crate::game::final_value;
use crate::hash::mix;
use crate::{Bounds, Evaluator, Game, Value};

/// Only entries that took this many nodes make the table grow. Finding a cheaper
/// one again costs less than fetching it from a table too large for the cache.
const DEAR_NODES: u64 = 48;

/// What is asked of a position: is its value above `alpha`?
#[derive(Clone, Copy)]
pub(super) struct Question {
    pub(super) alpha: Value,
    /// The plies left to search, or [`TO_END`].
    pub(super) depth: u32,
    /// The plies from the root. Distances in values count from there.
    pub(super) ply: u32,
}

/// How one pass over the tree starts.
pub(super) struct Pass<'a, G: Game> {
    /// The least trust that the answer may have.
    pub(super) trust: Trust,
    /// The root's best move so far.
    pub(super) first_move: Option<G::Move>,
    /// The order of the root's moves, if it is prescribed.
    pub(super) order: Option<&'a [G::Move]>,
}

pub(super) struct Worker<'a, G: Game> {
    pub(super) table: &'a Table,
    pub(super) limits: &'a Limits,
    pub(super) meter: Meter,
    pub(super) evaluator: Evaluator<G>,
    pub(super) refutations: Refutations,
    /// The value must be the textbook's, so nothing may see past the horizon.
    pub(super) textbook: bool,
    /// The least trust that an answer may have.
    pub(super) trust: Trust,
    /// The best line found from each ply.
    pub(super) lines: Vec<Vec<G::Move>>,
    /// The value of the root's line, once a move has beaten the root's alpha.
    pub(super) root_value: Option<Value>,
    /// The other threads, while there are any.
    pub(super) crowd: Option<&'a Crowd>,
    /// The positions on the way here that another thread may answer first.
    pub(super) shared_path: Vec<(u64, Question, Trust)>,
    /// The place in that path of the position that another thread answered, and its answer.
    pub(super) overtaken: Option<(u32, Found)>,
    new_positions: usize,
}

impl<'a, G: Game> Worker<'a, G> {
    pub(super) fn new(table: &'a Table, limits: &'a Limits, evaluator: Evaluator<G>, textbook: bool) -> Self {
        Worker {
            table,
            limits,
            meter: Meter::new(limits),
            evaluator,
            refutations: Refutations::new(),
            textbook,
            trust: Trust::PROVEN,
            lines: Vec::new(),
            root_value: None,
            crowd: None,
            shared_path: Vec::new(),
            overtaken: None,
            new_positions: 0,
        }
    }

    /// Counts a node and, now and then, sees whether to go on.
    #[inline(always)]
    pub(super) fn tick(&mut self) -> Result<(), Halt> {
        if self.meter.tick() { self.look_up_from_work() } else { Ok(()) }
    }

    #[cold]
    #[inline(never)]
    fn look_up_from_work(&mut self) -> Result<(), Halt> {
        self.meter.check(self.limits)?;
        self.check_overtaken()
    }

    /// The value of a position at the horizon.
    #[inline(always)]
    pub(super) fn leaf(&mut self, position: &G, ply: u32) -> Result<Found, Halt> {
        self.tick()?;
        Ok(match final_value(position, ply) {
            Some(value) => Found::proven(value),
            None => Found { value: self.evaluator.evaluate(position), trust: Trust::FULL_WIDTH },
        })
    }

    /// Whether `question` may be answered without searching every move in full.
    #[inline(always)]
    pub(super) fn may_guess(&self, question: Question) -> bool {
        self.trust < Trust::FULL_WIDTH
            && !self.textbook
            && question.alpha.plies().is_none()
            && self.evaluator.error_model().is_some()
    }

    /// The position's key in the table.
    #[inline(always)]
    pub(super) fn key(&self, position: &G, ply: u32) -> u64 {
        // Textbook values hold at one depth only, so each ply has entries of its own.
        let key = mix(position.key());
        if self.textbook { mix(key.wrapping_add(ply.into())) } else { key }
    }

    /// The answer that `entry` gives to `question`, if it was searched well enough.
    #[inline(always)]
    pub(super) fn recall(&self, entry: &Entry, question: Question) -> Option<Found> {
        let is_enough = if self.textbook {
            entry.depth == question.depth
        } else {
            entry.trust == Trust::PROVEN || (entry.depth >= question.depth && entry.trust >= self.trust)
        };
        let found = entry.answer(from_node::<G>(question.alpha, question.ply)).filter(|_| is_enough)?;
        Some(Found { value: from_root::<G>(found.value, question.ply), ..found })
    }

    /// Stores the answer to `question`, which took `nodes` nodes.
    #[inline(always)]
    pub(super) fn remember(&mut self, key: u64, question: Question, found: Found, best: MoveTag, nodes: u64) {
        let value = from_node::<G>(found.value, question.ply);
        let bounds = if found.value > question.alpha { Bounds::at_least(value) } else { Bounds::at_most(value) };
        let effort = if question.depth == TO_END { (nodes | 1).ilog2() } else { 0 };
        let is_new = self.table.store(key, Entry { bounds, best, depth: question.depth + effort, trust: found.trust });
        if is_new && nodes >= DEAR_NODES {
            self.count_dear_position();
        }
    }

    #[inline]
    fn count_dear_position(&mut self) {
        self.new_positions += 1;
        if self.new_positions == 256 {
            let limits = self.limits;
            self.table.make_room(std::mem::take(&mut self.new_positions), || limits.is_out_of_time(Instant::now()));
        }
    }
}

/// What the length of the game alone says of an unfinished position: it lasts at least one more ply.
#[inline(always)]
pub(super) fn answer_by_distance<G: Game>(alpha: Value, ply: u32) -> Option<Value> {
    if G::HAS_MARGIN { None } else { Bounds::unfinished::<G>(ply).answer(alpha) }
}

/// What [`Game::bounds`] says of an unfinished position.
#[inline(always)]
pub(super) fn answer_by_bounds<G: Game>(position: &G, alpha: Value, ply: u32) -> Option<Value> {
    let threshold = from_node::<G>(alpha, ply);
    position.bounds(threshold).answer(threshold).map(|value| from_root::<G>(value, ply))
}

/// What [`Game::solve_directly`] says.
#[inline(always)]
pub(super) fn answer_directly<G: Game>(position: &G, alpha: Value, ply: u32) -> Option<Value> {
    position.solve_directly(from_node::<G>(alpha, ply)).map(|value| from_root::<G>(value, ply))
}

/// A value whose distance counts from the root, counted from the position at `ply` instead.
#[inline(always)]
pub(super) fn from_node<G: Game>(value: Value, ply: u32) -> Value {
    if G::HAS_MARGIN { value } else { value.delayed(-(ply as i32)) }
}

/// The reverse of [`from_node`].
#[inline(always)]
fn from_root<G: Game>(value: Value, ply: u32) -> Value {
    if G::HAS_MARGIN { value } else { value.delayed(ply as i32) }
}
