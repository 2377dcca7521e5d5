//! Null-window search, the recursion that does nearly all the work: "is this position's value above alpha?"
//!
//! It is fail-soft alpha-beta with beta just above alpha. With `SOLVE` it looks to the end
//! of the game, which is the node here. Without, it looks to a depth, which is `to_depth`.

use super::node_result::{NodeResult, alpha_flipped_if};
use super::ordering::killers::MoveTag;
use super::ordering::move_picker::MovePicker;
use super::parallel::polling::Halt;
use super::pruning::cutoffs::{bounds_cutoff, bounds_cutoff_despite_past, direct_cutoff, mate_distance_cutoff};
use super::solver::near_end::is_near_end;
use super::table::entry::TO_END;
use super::worker::{Node, Worker};
use crate::platform::cpu::{Cpu, compiled_for};
use crate::{Game, MAX_PLIES, Value};

impl<G: Game> Worker<'_, G> {
    /// Searches `position` with the kind of search that suits the distance left.
    #[inline(always)]
    pub(super) fn null_window<const SOLVE: bool>(
        &mut self,
        cpu: impl Cpu,
        position: &G,
        node: Node,
    ) -> Result<NodeResult, Halt> {
        let Node { alpha, depth, ply } = node;
        if SOLVE && is_near_end(position) && !self.minds_past() {
            self.solve_near_end(cpu, position, alpha, ply).map(NodeResult::proven)
        } else if !SOLVE && depth == 0 {
            self.horizon(cpu, position, (alpha, alpha.offset(1)), ply)
        } else if !SOLVE && depth == 1 && self.is_plain_frontier(position) {
            self.frontier_node(cpu, position, alpha, ply)
        } else if SOLVE && self.learns_order() {
            self.learned_order_node(cpu, position, node)
        } else if SOLVE {
            self.solver_node(cpu, position, node)
        } else {
            self.depth_node(cpu, position, node)
        }
    }

    /// Searches the move from `parent` to `child`. The `node` and the result are the parent's.
    #[inline(always)]
    pub(super) fn null_window_child<const SOLVE: bool>(
        &mut self,
        cpu: impl Cpu,
        parent: &G,
        child: &G,
        node: Node,
    ) -> Result<NodeResult, Halt> {
        let flip = child.turn() != parent.turn();
        Ok(self.null_window::<SOLVE>(cpu, child, node.for_child::<SOLVE>(flip))?.flipped_if(flip))
    }

    #[inline(always)]
    fn solver_node(&mut self, cpu: impl Cpu, position: &G, node: Node) -> Result<NodeResult, Halt> {
        compiled_for!(cpu, move || self.search_to_end(cpu, position, node))
    }

    #[inline(always)]
    fn search_to_end(&mut self, cpu: impl Cpu, position: &G, node: Node) -> Result<NodeResult, Halt> {
        let mut moves = MovePicker::new();
        if let Some(found) = self.begin_solver_node(position, node, &mut moves)? {
            return Ok(found);
        }
        if let Some(index) = self.ending_index(position)
            && let Some(value) = self.ending_value(cpu, position, index, node.ply)?
        {
            return Ok(NodeResult::proven(value));
        }
        self.list_moves::<true>(&mut moves, position);
        // A forced move has no need of an entry: the position after it gets one.
        if let &mut [only] = moves.untried() {
            return self.null_window_child::<true>(cpu, position, &self.play(position, only.mv, node.ply), node);
        }
        let key = self.key::<true>(position, node.ply);
        let (entry, banked) = (self.table.probe(key), self.banked(position));
        if let Some(found) = entry.and_then(|entry| self.table_cutoff(&entry, node.less(banked))) {
            return Ok(found.plus(banked));
        }
        let nodes_before = self.counter.nodes;
        if let Some(found) = self.probcut::<true>(cpu, position, node, None)? {
            return Ok(found);
        }

        // With no evaluation, a search to a depth takes any move that does not lose soon: no guide to a proof.
        let entry = entry.filter(|entry| entry.depth >= TO_END || !self.evaluator.is_none());
        moves.hash_move = entry.map_or(MoveTag::NONE, |entry| entry.best);
        let found = self.marked::<true>(
            key,
            position,
            node.less(banked),
            #[inline(always)]
            |worker, is_shared| {
                let found = worker.solver_moves(cpu, position, node, &mut moves, is_shared)?;
                let best = moves.last_tried().filter(|_| found.value > node.alpha).map_or(MoveTag::NONE, MoveTag::of);
                worker.store(key, node.less(banked), found.plus(-banked), best, worker.counter.nodes - nodes_before);
                Ok(found.plus(-banked))
            },
        )?;
        Ok(found.plus(banked))
    }

    /// Tries `moves` until one is above alpha: a beta cutoff.
    #[inline(always)]
    pub(super) fn solver_moves(
        &mut self,
        cpu: impl Cpu,
        position: &G,
        node: Node,
        moves: &mut MovePicker<G>,
        is_shared: bool,
    ) -> Result<NodeResult, Halt> {
        let mut best = NodeResult::WORST;
        while let Some(mv) = self.next_move::<true>(cpu, moves, position, node, is_shared)? {
            let found = self.null_window_child::<true>(cpu, position, &self.play(position, mv, node.ply), node)?;
            if found.value > node.alpha {
                if moves.is_ranked_by_history {
                    self.record_cutoff(position, node, moves);
                }
                return Ok(found);
            }
            best = best.or(found);
        }
        Ok(best.or(moves.settled))
    }

    /// Counts a node, and gives its answer if the rules or the book do. Otherwise there is room on the stack to search it.
    #[inline(always)]
    pub(super) fn begin_solver_node(
        &mut self,
        position: &G,
        node: Node,
        moves: &mut MovePicker<G>,
    ) -> Result<Option<NodeResult>, Halt> {
        self.tick()?;
        match self.cutoff_by_rules::<true>(position, node, moves) {
            None if node.ply >= MAX_PLIES => Err(Halt::TooDeep),
            None => Ok(self.book_cutoff(position, node)),
            found => Ok(found),
        }
    }

    /// The answer, if the game is over or its hooks give a cutoff.
    #[inline(always)]
    pub(super) fn cutoff_by_rules<const SOLVE: bool>(
        &self,
        position: &G,
        node: Node,
        moves: &mut MovePicker<G>,
    ) -> Option<NodeResult> {
        let Node { alpha, ply, .. } = node;
        let mut value = self.ending::<SOLVE>(position, ply, moves).or_else(|| mate_distance_cutoff::<G>(alpha, ply));
        if value.is_none() && !self.is_textbook() {
            value = if self.minds_past() {
                let by_table = || self.tablebases?.bounds(position, ply).cutoff(alpha);
                bounds_cutoff_despite_past(position, alpha, ply).or_else(by_table)
            } else if let Some(bound) = bounds_cutoff(position, alpha, ply) {
                Some(bound)
            } else {
                direct_cutoff(position, alpha, ply)
            };
        }
        value.map(NodeResult::proven)
    }

    /// The value of `position` if that is known. Where finding out takes the moves, they go into `moves`.
    #[inline(always)]
    pub(super) fn ending<const SOLVE: bool>(&self, position: &G, ply: u32, moves: &mut MovePicker<G>) -> Option<Value> {
        if G::OUTCOME_NEEDS_MOVES {
            self.list_moves::<SOLVE>(moves, position);
            if !moves.untried().is_empty() {
                return self.known_value_in_play(position, ply);
            }
        }
        self.known_value(position, ply)
    }
}

impl Node {
    /// The same question about what is still to be won, when so many hundredths of a point are `banked`.
    #[inline(always)]
    pub(super) fn less(self, banked: i32) -> Node {
        Node { alpha: self.alpha.offset(-banked), ..self }
    }

    /// The same null window a ply later, and for the other side if `flip`.
    #[inline(always)]
    pub(super) fn for_child<const SOLVE: bool>(self, flip: bool) -> Node {
        let depth = if SOLVE { TO_END } else { self.depth - 1 };
        Node { alpha: alpha_flipped_if(self.alpha, flip), depth, ply: self.ply + 1 }
    }
}
