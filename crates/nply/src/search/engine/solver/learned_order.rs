//! The solver's node for a game without a margin: it learns a move order, and finds out what hooks might have told it.

use smallvec::SmallVec;

use crate::platform::cpu::{Cpu, compiled_for};
use crate::rules::values::seen_from;
use crate::search::engine::lookups::Child;
use crate::search::engine::node_result::NodeResult;
use crate::search::engine::ordering::HISTORY_SCALE;
use crate::search::engine::ordering::killers::MoveTag;
use crate::search::engine::ordering::move_picker::{MovePicker, Ranked};
use crate::search::engine::ordering::solver_history::LIMIT;
use crate::search::engine::parallel::polling::Halt;
use crate::search::engine::worker::{Node, Worker};
use crate::{Game, Value};

/// What a move's rank gains for being a likely defence, or for each safe reply less than two that it leaves.
const BONUS: i32 = 5 * LIMIT / 8;

/// A node here plays all its moves, and so is as dear to lose as this many others.
const NODE_COST: u64 = 8;

impl<G: Game> Worker<'_, G> {
    /// Whether the solver's nodes are of this kind.
    #[inline(always)]
    pub(crate) fn learns_order(&self) -> bool {
        !G::HAS_MARGIN && !G::TUNING.ordering.is_by_hooks && !self.is_counting()
    }

    #[inline(always)]
    pub(crate) fn learned_order_node(&mut self, cpu: impl Cpu, position: &G, node: Node) -> Result<NodeResult, Halt> {
        compiled_for!(cpu, move || self.search_learned_order(cpu, position, node))
    }

    #[inline(always)]
    fn search_learned_order(&mut self, cpu: impl Cpu, position: &G, node: Node) -> Result<NodeResult, Halt> {
        let mut moves = MovePicker::new();
        if let Some(found) = self.begin_solver_node(position, node, &mut moves)? {
            return Ok(found);
        }
        if !G::OUTCOME_NEEDS_MOVES {
            // A threat that the last move has not met is still there.
            let (threat, later_win) = (self.learned.wins[position.turn().index()], Value::win_in(node.ply + 2));
            let is_last_chance = node.alpha >= later_win;
            match self.winning_move(position, threat, is_last_chance) {
                Some(mv) => return Ok(self.win_at_once(position, mv, node)),
                None if is_last_chance => return Ok(NodeResult::proven(later_win)),
                None => {}
            }
        }
        let key = self.key::<true>(position, node.ply);
        let is_large = self.learned.effort(node.ply) >= G::TUNING.schedule.symmetry_nodes;
        let twin = if is_large { self.twin_key(position, node.ply) } else { None };
        for key in [key].into_iter().chain(twin) {
            if let Some(entry) = self.table.probe(key)
                && let Some(found) = self.table_cutoff(&entry, node)
            {
                self.learned.refutation = entry.best;
                return Ok(found);
            }
        }

        self.marked::<true>(
            key,
            position,
            node,
            #[inline(always)]
            |worker, is_shared| worker.expand_learned_order(cpu, position, node, &mut moves, (key, twin), is_shared),
        )
    }

    /// Searches the moves, and stores the result under the position's key and that of its mirror images.
    #[inline(always)]
    fn expand_learned_order(
        &mut self,
        cpu: impl Cpu,
        position: &G,
        node: Node,
        moves: &mut MovePicker<G>,
        (key, twin): (u64, Option<u64>),
        is_shared: bool,
    ) -> Result<NodeResult, Halt> {
        let nodes_before = self.counter.nodes;
        self.list_moves::<true>(moves, position);
        let mut found = compiled_for!(cpu, || self.look_one_ahead(position, node, moves));
        if found.value <= node.alpha && !moves.untried().is_empty() {
            let affordable = self.learned.effort(node.ply) / G::TUNING.schedule.forcing_nodes;
            if !G::OUTCOME_NEEDS_MOVES && (2..=affordable as usize).contains(&moves.untried().len()) {
                self.rank_forcing_moves(cpu, position, moves)?;
            }
            found = found.or(self.learned_order_moves(cpu, position, node, moves, is_shared)?);
            self.learned.note_effort(node.ply, self.counter.nodes - nodes_before);
        }
        if found.value <= node.alpha {
            self.learned.refutation = MoveTag::NONE;
        }
        let nodes = NODE_COST * (self.counter.nodes - nodes_before);
        self.store(key, node, found, self.learned.refutation, nodes);
        if let Some(twin) = twin {
            self.store(twin, node, found, MoveTag::NONE, nodes);
        }
        Ok(found)
    }

    /// The key that `position` shares with its mirror images. A past is not symmetric.
    #[inline(never)]
    fn twin_key(&self, position: &G, ply: u32) -> Option<u64> {
        (position.symmetry_count() > 1 && self.repetitions().is_none())
            .then(|| self.key::<true>(&position.canonical(), ply))
    }

    /// Where the outcome needs the moves, it is left to the child's own node.
    #[inline(always)]
    fn has_won(&self, position: &G, child: &G) -> bool {
        !G::OUTCOME_NEEDS_MOVES
            && self.final_value(child, 0).is_some_and(|value| seen_from(position, child, value) > Value::ZERO)
    }

    /// A move that wins at once: `likely` or, if it `tries_all`, any other.
    #[inline(always)]
    fn winning_move(&self, position: &G, likely: Option<G::Move>, tries_all: bool) -> Option<G::Move> {
        if let Some(likely) = likely
            && position.moves().any(|mv| mv == likely)
            && self.has_won(position, &position.play(likely))
        {
            return Some(likely);
        }
        if tries_all {
            for mv in position.moves() {
                if self.has_won(position, &position.play(mv)) {
                    return Some(mv);
                }
            }
        }
        None
    }

    #[inline(always)]
    fn win_at_once(&mut self, position: &G, mv: G::Move, node: Node) -> NodeResult {
        (self.learned.wins[position.turn().index()], self.learned.refutation) = (Some(mv), MoveTag::of(mv));
        NodeResult::proven(Value::win_in(node.ply + 1))
    }

    /// The best of the moves that need no search: a win at once, or what the table knows (ETC).
    /// Unless that is a cutoff, it leaves the others in `moves`, ranked.
    #[inline(always)]
    fn look_one_ahead(&mut self, position: &G, node: Node, moves: &mut MovePicker<G>) -> NodeResult {
        let mut children: SmallVec<[Child; 64]> = SmallVec::new();
        for ranked in moves.untried() {
            let child = position.play(ranked.mv);
            if self.has_won(position, &child) {
                return self.win_at_once(position, ranked.mv, node);
            }
            ranked.rank = position.priority(ranked.mv, &child).saturating_mul(HISTORY_SCALE);
            children.push(self.prefetch_child::<true>(position, &child, node.ply + 1));
        }
        let (mut best, mut open) = (NodeResult::WORST, 0);
        for (place, &child) in children.iter().enumerate() {
            let Ranked { mv, rank } = moves.untried()[place];
            match self.child_cutoff::<true>(child, node) {
                Some(found) if found.value > node.alpha => {
                    self.learned.refutation = MoveTag::of(mv);
                    return found;
                }
                Some(found) => best = best.or(found),
                None => {
                    let rank = rank.saturating_add(self.learned.rank(position.turn(), MoveTag::of(mv)));
                    moves.untried()[open] = Ranked { mv, rank };
                    open += 1;
                }
            }
        }
        moves.keep_ranked(open);
        best
    }

    /// Raises the moves that leave fewer than two replies which do not lose at once.
    #[inline(always)]
    fn rank_forcing_moves(&mut self, cpu: impl Cpu, position: &G, moves: &mut MovePicker<G>) -> Result<(), Halt> {
        compiled_for!(cpu, || {
            for ranked in moves.untried() {
                self.tick()?;
                let (child, mut threat, mut safe) = (position.play(ranked.mv), None, 0);
                for reply in child.moves() {
                    match self.winning_move(&child.play(reply), threat, true) {
                        None => safe += 1,
                        win => threat = win,
                    }
                    if safe == 2 {
                        break;
                    }
                }
                ranked.rank = ranked.rank.saturating_add((2 - safe) * BONUS);
            }
            Ok(())
        })
    }

    /// Tries `moves` until one is above alpha, and learns from those that were not.
    #[inline(always)]
    pub(crate) fn learned_order_moves(
        &mut self,
        cpu: impl Cpu,
        position: &G,
        node: Node,
        moves: &mut MovePicker<G>,
        is_shared: bool,
    ) -> Result<NodeResult, Halt> {
        let (mut best, mut failed) = (NodeResult::WORST, SmallVec::<[_; 32]>::new());
        while let Some(mv) = self.next_move::<true>(cpu, moves, position, node, is_shared)? {
            let (tag, nodes_before) = (MoveTag::of(mv), self.counter.nodes);
            self.learned.enter(tag);
            let found = self.null_window_child::<true>(cpu, position, &position.play(mv), node);
            self.learned.leave(tag);
            let found = found?;
            if found.value > node.alpha {
                self.learned.record(position.turn(), tag, &failed);
                self.learned.refutation = tag;
                return Ok(found);
            }
            failed.push((tag, (self.counter.nodes - nodes_before).min(u32::MAX.into()) as u32));
            // The opponent's best move is often one's own, above all if it wins at once.
            let bonus = if found.value == Value::loss_in(node.ply + 2) { 8 * LIMIT } else { BONUS };
            if let Some(same) = moves.untried().iter_mut().find(|it| MoveTag::of(it.mv) == self.learned.refutation) {
                same.rank = same.rank.saturating_add(bonus);
            }
            best = best.or(found);
        }
        Ok(best.or(moves.settled))
    }
}
