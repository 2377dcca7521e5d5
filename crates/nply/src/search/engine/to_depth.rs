//! The null-window search to a depth: the table, then the guesses that may save the search, then the moves.

use super::node_result::NodeResult;
use super::ordering::killers::MoveTag;
use super::ordering::move_picker::MovePicker;
use super::parallel::polling::Halt;
use super::worker::{Node, Worker};
use crate::platform::cpu::{Cpu, compiled_for};
use crate::rules::values::within_the_rules;
use crate::{Game, MAX_PLIES, Value};

impl<G: Game> Worker<'_, G> {
    #[inline(always)]
    pub(super) fn depth_node(&mut self, cpu: impl Cpu, position: &G, node: Node) -> Result<NodeResult, Halt> {
        compiled_for!(cpu, move || self.search_to_depth(cpu, position, node))
    }

    #[inline(always)]
    fn search_to_depth(&mut self, cpu: impl Cpu, position: &G, node: Node) -> Result<NodeResult, Halt> {
        self.tick()?;
        let mut moves = MovePicker::new();
        // The table holds no finished position, so it may answer before the moves are listed.
        let defers_rules = self.can_defer_outcome(position, node.ply);
        if !defers_rules && let Some(found) = self.cutoff_by_rules::<false>(position, node, &mut moves) {
            return Ok(found);
        }
        let key = self.key::<false>(position, node.ply);
        if let Some(draw) = self.repetition(key, node.ply) {
            return Ok(draw);
        }
        let entry = self.table.probe(key);
        if let Some(found) = entry.and_then(|entry| self.table_cutoff(&entry, node)) {
            return Ok(found);
        }
        if node.ply >= MAX_PLIES {
            return self.known_value(position, node.ply).map(NodeResult::proven).ok_or(Halt::TooDeep);
        }

        let nodes_before = self.counter.nodes;
        let may_prune = self.may_guess(node)
            && !self.must_move(position)
            && (!defers_rules || self.is_likely_unfinished(node.ply) || position.outcome().is_none());
        let estimate = may_prune.then(|| self.evaluate(position));
        if let Some(estimate) = estimate
            && let Some(found) = self.futility(cpu, position, node, estimate)?
        {
            return Ok(found);
        }
        if defers_rules && let Some(found) = self.cutoff_by_rules::<false>(position, node, &mut moves) {
            return Ok(found);
        }
        if let Some(estimate) = estimate
            && let Some(found) = self.prediction(cpu, position, node, estimate)?
        {
            return Ok(found);
        }

        self.list_moves::<false>(&mut moves, position);
        moves.hash_move = entry.map_or(MoveTag::NONE, |entry| entry.best);
        let cut = estimate.map_or(0, |estimate| self.truncation(node, estimate));
        let searched = self.extended(position, Node { depth: node.depth - cut, ..node }, &mut moves);
        let limit = if may_prune { self.moves_worth_searching(searched) } else { usize::MAX };
        self.marked::<false>(
            key,
            position,
            node,
            #[inline(always)]
            |worker, is_shared| {
                let found = worker.depth_moves(cpu, position, searched, (&mut moves, limit), is_shared)?;
                let found = if cut > 0 { worker.shortened(found) } else { found };
                let best = moves.last_tried().filter(|_| found.value > node.alpha).map_or(MoveTag::NONE, MoveTag::of);
                worker.store(key, node, found, best, worker.counter.nodes - nodes_before);
                Ok(found)
            },
        )
    }

    /// What a shorter search predicts for a position with this `estimate`, if that is sure enough.
    #[inline(always)]
    fn prediction(
        &mut self,
        cpu: impl Cpu,
        position: &G,
        node: Node,
        estimate: Value,
    ) -> Result<Option<NodeResult>, Halt> {
        match if estimate > node.alpha { self.null_move(cpu, position, node)? } else { None } {
            None => self.probcut::<false>(cpu, position, node, Some(estimate)),
            found => Ok(found),
        }
    }

    /// Tries `moves` until one is above alpha: a beta cutoff. Past the `limit`, only noisy and forcing moves count.
    #[inline(always)]
    fn depth_moves(
        &mut self,
        cpu: impl Cpu,
        position: &G,
        node: Node,
        (moves, limit): (&mut MovePicker<G>, usize),
        is_shared: bool,
    ) -> Result<NodeResult, Halt> {
        let mut best = NodeResult::WORST;
        while let Some(mv) = self.next_move::<false>(cpu, moves, position, node, is_shared)? {
            if self.is_too_unlikely(node, moves) {
                // With moves left out, it is no loss.
                return Ok(self.guess(within_the_rules::<G>(best.value).min(node.alpha)));
            }
            let child = self.play(position, mv, node.ply);
            if moves.tried() > limit && !moves.is_last_noisy() && best.value.plies().is_none() && !child.is_forced() {
                moves.stop_picking();
                best = self.guess(best.value);
                continue;
            }
            self.experience.killers_and_history.enter(node.ply, MoveTag::of(mv));
            let found = match self.late_move_reduction::<false>(cpu, (position, &child), node, moves)? {
                Some(found) => found,
                None => self.null_window_child::<false>(cpu, position, &child, node)?,
            };
            if found.value > node.alpha {
                self.record_cutoff(position, node, moves);
                return Ok(found);
            }
            if moves.tried() == 1 {
                self.prefetch_untried(moves, position, node);
            }
            best = best.or(found);
        }
        Ok(best)
    }

    /// A forced position uses up no depth: always if a noisy move is the only one of `moves`, and in a timed search
    /// while that leaves the line within twice the depth of the pass.
    #[inline(always)]
    pub(super) fn extended(&self, position: &G, node: Node, moves: &mut MovePicker<G>) -> Node {
        let (count, reach) = (moves.untried().len() as u32, node.depth + node.ply);
        let is_single_reply = count == 1 && self.is_noisy(position) && !self.is_textbook();
        let is_forced = position.is_forced()
            && count <= self.timed.forced_extension
            && reach < 2 * self.pass_depth
            && self.is_guessing();
        Node { depth: node.depth + u32::from((is_single_reply || is_forced) && reach < MAX_PLIES / 2), ..node }
    }
}
