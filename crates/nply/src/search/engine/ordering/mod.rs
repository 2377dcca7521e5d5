//! Move ordering: the hash move, enhanced transposition cutoffs (ETC), noisy moves, priorities, history and short searches.

pub(super) mod killers;
pub(super) mod move_picker;
mod policy;
pub(super) mod solver_history;

use std::collections::HashSet;

use smallvec::SmallVec;

use super::lookups::Child;
use super::node_result::Trust;
use super::parallel::polling::Halt;
use super::solver::near_end::is_near_end;
use super::worker::{Node, Pass, Worker};
use crate::platform::cpu::{Cpu, compiled_for};
use crate::search::tuning::Timed;
use crate::{Game, Value};
use killers::{MoveTag, Update};
use move_picker::MovePicker;

/// How many points of history weigh as much as one of the game's priority.
pub(super) const HISTORY_SCALE: i32 = 128;

/// How the evaluation helps to rank moves.
struct Estimates {
    /// How many plies to search after each move.
    look_ahead: u32,
    /// The rank that one point is worth.
    weight: i32,
}

impl<G: Game> Worker<'_, G> {
    #[inline(always)]
    pub(super) fn list_moves<const SOLVE: bool>(&self, moves: &mut MovePicker<G>, position: &G) {
        if G::OUTCOME_NEEDS_MOVES && !moves.untried().is_empty() {
            return;
        }
        if self.needs_all_moves::<SOLVE>() {
            moves.fill(position.moves())
        } else {
            moves.fill(position.candidate_moves())
        }
    }

    /// Whether the game's candidates will not do, because they see past the horizon or know nothing of the past.
    #[inline(always)]
    pub(super) fn needs_all_moves<const SOLVE: bool>(&self) -> bool {
        (!SOLVE && self.is_textbook()) || self.minds_past()
    }

    pub(super) fn root_moves<const SOLVE: bool>(&self, root: &G, pass: &Pass<'_, G>) -> MovePicker<G> {
        pass.order.map(MovePicker::in_order).unwrap_or_else(|| {
            let hash_move = || self.table.probe(self.key::<SOLVE>(root, 0)).map(|entry| entry.best);
            let mut moves = MovePicker::new();
            self.list_moves::<false>(&mut moves, root);
            moves.hash_move = pass.first_move.map(MoveTag::of).or_else(hash_move).unwrap_or(MoveTag::NONE);
            moves.bring_forward(pass.first_move);
            if SOLVE && !self.minds_past() && (1..root.symmetry_count()).any(|index| root.symmetric(index) == *root) {
                // Mirror images are worth the same, and the table may not know them for that.
                let mut images = HashSet::new();
                moves.retain(|mv| images.insert(root.play(mv).canonical()));
            }
            moves
        })
    }

    /// The hash move first, then the others by rank. Those that another thread is busy with wait.
    #[inline(always)]
    pub(super) fn next_move<const SOLVE: bool>(
        &mut self,
        cpu: impl Cpu,
        moves: &mut MovePicker<G>,
        position: &G,
        node: Node,
        is_shared: bool,
    ) -> Result<Option<G::Move>, Halt> {
        if !moves.is_ranked {
            if let Some(hash_move) = moves.take_hash_move() {
                return Ok(Some(hash_move));
            }
            moves.is_ranked = true;
            match moves.untried().len() {
                0 | 1 => {}
                _ => self.rank::<SOLVE>(cpu, moves, position, node)?,
            }
        }
        while let Some(mv) = moves.take_best() {
            // All threads take the first move together: if it cuts off, the others are never needed.
            let waits = is_shared && moves.tried() > 1 && self.is_busy::<SOLVE>(position, mv, node.ply + 1);
            if !(waits && moves.defer_last()) {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn rank<const SOLVE: bool>(
        &mut self,
        cpu: impl Cpu,
        moves: &mut MovePicker<G>,
        position: &G,
        node: Node,
    ) -> Result<(), Halt> {
        compiled_for!(cpu, move || {
            let estimates = if SOLVE {
                self.rank_to_solve(moves, position, node)
            } else {
                self.rank_to_search(moves, position, node)
            };
            if let Some(estimates) = estimates.filter(|_| !self.evaluator.is_none()) {
                self.add_estimates::<SOLVE>(cpu, moves, position, node, estimates)?;
            }
            if !SOLVE {
                position
                    .noisy_moves()
                    .for_each(|mv| moves.mark_noisy(mv, || position.priority(mv, &position.play(mv))));
                if (self.timed.priority_depth..self.timed.ranking_depth).contains(&node.depth) && self.is_guessing() {
                    self.add_quiet_priorities(moves, position);
                }
            }
            Ok(())
        })
    }

    #[inline(always)]
    pub(super) fn rank_by_history(&self, moves: &mut MovePicker<G>, position: &G, ply: u32) {
        moves.is_ranked_by_history = true;
        let rank = self.history_ranker(position, ply);
        for ranked in moves.untried() {
            ranked.rank = rank(ranked.mv);
        }
    }

    #[inline(always)]
    pub(super) fn history_ranker(&self, position: &G, ply: u32) -> impl Fn(G::Move) -> i32 {
        let reply_weight = if self.is_guessing() { self.timed.counter_moves } else { 0 };
        let rank = self.experience.killers_and_history.ranker(position.turn(), ply, reply_weight);
        #[inline(always)]
        move |mv| rank(MoveTag::of(mv))
    }

    /// Notes that the last move taken from `moves` gave a cutoff, unless it is noisy and so comes early anyway.
    #[inline(always)]
    pub(super) fn record_cutoff(&mut self, position: &G, node: Node, moves: &MovePicker<G>) {
        let Some(mv) = moves.last_tried().filter(|_| !moves.is_last_noisy()) else { return };
        // Where the search guesses, a cutoff near the horizon says little.
        let weight = if self.is_guessing() { 4 + 4 * node.depth.min(5).pow(2) as i32 } else { 32 };
        let update = Update { weight, counts_replies: self.is_guessing() && self.timed.counter_moves > 0 };
        self.experience.killers_and_history.record(position.turn(), node.ply, MoveTag::of(mv), moves.failed(), update);
    }

    /// What matches have chosen is for a search that guesses.
    #[inline(always)]
    fn ranking_depth(&self) -> u32 {
        if self.is_guessing() { self.timed.ranking_depth } else { Timed::DEFAULT.ranking_depth }
    }

    /// Ranks for a search to a depth: the deeper it is, the more a good order is worth paying for.
    #[inline(always)]
    fn rank_to_search(&mut self, moves: &mut MovePicker<G>, position: &G, node: Node) -> Option<Estimates> {
        let tuning = G::TUNING.ordering;
        if self.evaluator.traits.has_policy {
            self.rank_by_policy(moves, position);
            return None;
        }
        self.rank_by_history(moves, position, node.ply);
        if node.depth < self.ranking_depth() {
            return None;
        }
        for ranked in moves.untried() {
            ranked.rank /= HISTORY_SCALE;
        }
        if self.rank_by_game::<false>(moves, position, node) {
            return None;
        }
        // Guesses make the tree that of a shallower search.
        let depth = if self.is_guessing() { node.depth * 3 / 4 } else { node.depth };
        Some(Estimates { look_ahead: tuning.search_look_ahead.at(depth), weight: tuning.search_weight })
    }

    /// That takes playing each move, so it is left out in a game that has priorities only for its noisy ones.
    #[inline(always)]
    fn add_quiet_priorities(&mut self, moves: &mut MovePicker<G>, position: &G) {
        if self.evaluator.traits.has_policy || self.experience.quiet_priority.skips_test(4) {
            return;
        }
        let mut has_priority = false;
        for ranked in moves.untried().iter_mut().filter(|ranked| !ranked.is_noisy()) {
            let priority = position.priority(ranked.mv, &position.play(ranked.mv));
            has_priority |= priority != 0;
            ranked.rank = (ranked.rank / HISTORY_SCALE).saturating_add(priority);
        }
        self.experience.quiet_priority.record(has_priority);
    }

    /// Once the first move has failed, all are likely to be searched. Deeper nodes fetch their entries while
    /// ranking, and frontier nodes have none.
    #[inline(always)]
    pub(super) fn prefetch_untried(&self, moves: &mut MovePicker<G>, position: &G, node: Node) {
        if (3..self.ranking_depth()).contains(&node.depth) {
            for ranked in moves.untried() {
                self.table.prefetch(self.key::<false>(&self.play(position, ranked.mv, node.ply), node.ply + 1));
            }
        }
    }

    /// Ranks for a search to the end: by the game's priorities, and by a trained
    /// evaluation where the tree is large enough to pay for it.
    #[inline(always)]
    fn rank_to_solve(&self, moves: &mut MovePicker<G>, position: &G, node: Node) -> Option<Estimates> {
        if self.rank_by_game::<true>(moves, position, node) {
            return None;
        }
        let (plies_left, tuning) = (position.plies_left().unwrap_or(0), G::TUNING.ordering);
        let is_trained = self.evaluator.error_model().is_some();
        if is_trained && plies_left >= tuning.evaluation_plies {
            let look_ahead = tuning.solver_look_ahead.at(plies_left);
            // Near the end a small tree matters more than a good move, and the game's priorities know that best.
            let [least, step, most] = tuning.solver_weight;
            let weight =
                least + step * (plies_left - tuning.evaluation_plies).min(((most - least) / step) as u32) as i32;
            return Some(Estimates { look_ahead, weight });
        }
        let is_near_end = is_trained && position.plies_left().is_some();
        if !(is_near_end && G::HAS_MARGIN) && moves.untried().iter().all(|ranked| ranked.rank == 0) {
            // The game has no opinion.
            self.rank_by_history(moves, position, node.ply);
            return (!is_near_end).then_some(Estimates { look_ahead: 0, weight: 100 * HISTORY_SCALE });
        }
        None
    }

    /// Adds the game's priorities. A move that wins at once, or that the table says gives a cutoff (ETC),
    /// is ranked first. The solver drops those that are known to fail. Says whether that leaves nothing to rank.
    #[inline(always)]
    fn rank_by_game<const SOLVE: bool>(&self, moves: &mut MovePicker<G>, position: &G, node: Node) -> bool {
        let probes = !SOLVE || is_worth_etc(position);
        let mut children: SmallVec<[Child; 64]> = SmallVec::new();
        let mut place = 0;
        while let Some(ranked) = moves.untried().get_mut(place) {
            let child = self.play(position, ranked.mv, node.ply);
            let flip = child.turn() != position.turn();
            // In a game for points the rules seldom settle a move, and asking costs more than it saves.
            let may_end = !G::HAS_MARGIN && !G::OUTCOME_NEEDS_MOVES;
            if may_end && child.outcome().is_some_and(|outcome| outcome.winner() == Some(position.turn())) {
                ranked.rank = i32::MAX;
                return true;
            }
            if SOLVE && may_end && probes {
                let found = self.cutoff_by_rules::<true>(&child, node.for_child::<true>(flip), &mut MovePicker::new());
                if let Some(found) = found.map(|found| found.flipped_if(flip)) {
                    if found.value > node.alpha {
                        ranked.rank = i32::MAX;
                        return true;
                    }
                    moves.settle(place, found);
                    continue;
                }
            }
            ranked.rank = ranked.rank.saturating_add(position.priority(ranked.mv, &child));
            if probes || !is_near_end(&child) {
                let child = self.prefetch_child::<SOLVE>(position, &child, node.ply + 1);
                if probes {
                    children.push(child);
                }
            }
            place += 1;
        }
        // From the last, so that dropping a move disturbs none that is still to come.
        for (place, &child) in children.iter().enumerate().rev() {
            match self.child_cutoff::<SOLVE>(child, node) {
                Some(found) if found.value > node.alpha => {
                    moves.untried()[place].rank = i32::MAX;
                    return true;
                }
                Some(found) if SOLVE => moves.settle(place, found),
                _ => {}
            }
        }
        moves.untried().len() < 2
    }

    /// Adds to each move's rank what a short search says that it is worth.
    #[inline(always)]
    fn add_estimates<const SOLVE: bool>(
        &mut self,
        cpu: impl Cpu,
        moves: &mut MovePicker<G>,
        position: &G,
        node: Node,
        Estimates { look_ahead, weight }: Estimates,
    ) -> Result<(), Halt> {
        for ranked in moves.untried() {
            let child = self.play(position, ranked.mv, node.ply);
            let flip = child.turn() != position.turn();
            let found = if look_ahead == 0 {
                self.leaf(&child, node.ply + 1)?
            } else {
                let [below, above] = G::TUNING.ordering.window;
                let alpha = Value::hundredths(node.alpha.0);
                let window = if flip {
                    ((-alpha).offset(-above), (-alpha).offset(below))
                } else {
                    (alpha.offset(-below), alpha.offset(above))
                };
                let trust = std::mem::replace(&mut self.trust, Trust::BOLD);
                let node = Node { alpha: window.0, depth: look_ahead, ply: node.ply + 1 };
                let found = self.pvs(cpu, &child, node, window.1);
                self.trust = trust;
                found?
            };
            let mut value = found.flipped_if(flip).value;
            if SOLVE && G::HAS_MARGIN {
                // A move that may well fail wastes all of its tree, however small that is.
                value = value.offset((value.0 - node.alpha.0 - G::TUNING.ordering.safe_lead).min(0));
            }
            let worth = i64::from(value.0) * i64::from(weight) / 100;
            ranked.rank = ranked.rank.saturating_add(worth as i32);
        }
        Ok(())
    }
}

/// Whether the solver should look for a cutoff among the children of `position` in the table.
#[inline(always)]
fn is_worth_etc<G: Game>(position: &G) -> bool {
    let tuning = G::TUNING.ordering;
    // Children that are near the end are never in it.
    let without = tuning.etc_plies.max(tuning.near_plies.saturating_add(1));
    position.plies_left().is_none_or(|plies| plies > G::SHALLOW_PLIES.saturating_add(without))
}
