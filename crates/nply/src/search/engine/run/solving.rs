//! How a solve shares its nodes between the ways of proving and the estimate.

use super::lines::Reach;
use super::root_state::RootState;
use super::{DEEPEST, Run};
use crate::search::engine::cycles::Cycles;
use crate::search::engine::node_result::Trust;
use crate::search::engine::parallel::polling::Halt;
use crate::search::engine::tablebase_probe::TablebaseProbe;
use crate::tablebase::Tablebase;
use crate::{Game, Selectivity, Value};

/// The least that is spent on finding the line of a value that is proven without one.
const LINE_NODES: u64 = 100_000;

/// A search that must end with a good move gives its estimate this many times the share that a solve does.
const ESTIMATE_IN_PLAY: u64 = 4;

impl<G: Game> Run<'_, '_, G> {
    pub(super) fn solve(&mut self) -> Result<(), Halt> {
        let deepest = self.query.depth.unwrap_or(DEEPEST).min(DEEPEST);
        if deepest == 0 {
            return self.search();
        }
        // MTD(f) looks to the end of the game. It can neither stop at a depth nor get out of a cycle.
        let ends_in_sight =
            self.query.depth.is_none_or(|depth| self.root.plies_left().is_some_and(|left| left <= depth));
        let can_only_deepen = if G::REPEATS { G::HAS_MARGIN } else { !ends_in_sight };
        if can_only_deepen || !self.workers.leader.hands_over() {
            // A guess would spoil what proof there is to find.
            self.workers.leader.selectivity = Selectivity::FullWidth;
        }
        if can_only_deepen {
            return self.deepen_to(deepest);
        }
        if let Some(depth) = self.handover_depth() {
            return self.deepen_to(depth).and_then(|()| self.prove());
        }
        self.take_turns(deepest, &mut |run, nodes| run.within(nodes, Run::prove))
    }

    /// Proves the best move, and then any others that are wanted. An estimate is kept up in case time runs out.
    pub(super) fn search_for_proof(&mut self) -> Result<(), Halt> {
        let mut prove = |run: &mut Self, nodes: u64| run.within(nodes / ESTIMATE_IN_PLAY, Run::prove);
        if self.offset() > 0 && self.booked.is_none() {
            self.lines = Some(1);
            let result = self.take_turns(DEEPEST, &mut prove);
            self.lines = self.query.lines;
            result?;
        }
        self.take_turns(DEEPEST, &mut prove)
    }

    /// Solves where positions repeat: searching, retrograde analysis and the safety games take turns.
    pub(super) fn solve_with_cycles(&mut self, solved: &mut Option<Tablebase<G>>, memory: usize) -> Result<(), Halt> {
        if G::HAS_MARGIN || self.workers.leader.evaluator.error_model().is_none() {
            self.workers.leader.selectivity = Selectivity::FullWidth;
        }
        let repetitions = self.workers.leader.repetitions();
        self.consult(&TablebaseProbe::new(solved.as_slice(), repetitions));
        let (mut cycles, wants_lines) = (None, !self.outcome_only);
        let lacks_line = |target: &RootState<G>| wants_lines && target.lacks_line();
        self.take_turns(DEEPEST, &mut |run, nodes| {
            let is_search_over =
                if G::HAS_MARGIN { run.depth == DEEPEST } else { run.within(nodes, Run::prove_by_mate_search)? };
            // A search can prove a draw or a margin, but cannot follow it round a cycle. That gets one more turn.
            let is_last_turn = run.is_done();
            if is_last_turn && !run.targets.iter().any(lacks_line) {
                return Ok(true);
            }
            let nodes = if is_last_turn { nodes.max(LINE_NODES) } else { nodes };
            let cycles = cycles.get_or_insert_with(|| {
                *solved = None;
                Cycles::new(run.root, memory)
            });
            if let Some(table) = cycles.explore(run.workers, nodes)? {
                run.consult(&TablebaseProbe::new(std::slice::from_ref(solved.insert(table)), repetitions));
            }
            let is_open = |it: &RootState<G>| !it.has_verdict() || (lacks_line(it) && it.value() == Value::ZERO);
            let open: Vec<usize> = (0..run.targets.len()).filter(|&index| is_open(&run.targets[index])).collect();
            let mut is_stuck = is_search_over && !cycles.is_exploring();
            for &index in &open {
                let share = nodes / open.len() as u64;
                is_stuck &= run.within(share, |run| cycles.defend(run.workers, run.root, &mut run.targets[index]))?;
            }
            run.report();
            Ok(is_last_turn || is_stuck)
        })
    }

    /// Lets `prove` work for more and more nodes until it says that it is over.
    /// In between it improves the estimate, in case that never happens.
    fn take_turns(
        &mut self,
        deepest: u32,
        prove: &mut dyn FnMut(&mut Self, u64) -> Result<bool, Halt>,
    ) -> Result<(), Halt> {
        let schedule = G::TUNING.schedule;
        let is_small = self.root.plies_left().is_some_and(|plies| plies < schedule.small_plies);
        // Three plies take about this many nodes. Where the later estimates would long fall short of that,
        // a win so near is far quicker to find by deepening.
        let three_plies = 2 * (self.moves.len() as u64).pow(2);
        let is_wide = !G::HAS_MARGIN && three_plies > schedule.later_estimate;
        let first_estimate = if is_wide { three_plies } else { schedule.first_estimate };
        let mut budget = if is_small { schedule.small_estimate } else { first_estimate };
        loop {
            self.within(budget, |run| run.deepen_to(deepest))?;
            budget = budget.saturating_mul(4).max(schedule.later_estimate);
            let share = match G::HAS_MARGIN {
                true if G::REPEATS => 1,
                true if !self.workers.leader.evaluator.is_none() => schedule.margin_proof_share,
                _ => schedule.proof_share,
            };
            if prove(self, budget.saturating_mul(share))? {
                return Ok(());
            }
        }
    }

    /// Gives `job` so many `nodes`, and says whether they were enough.
    fn within(&mut self, nodes: u64, job: impl FnOnce(&mut Self) -> Result<(), Halt>) -> Result<bool, Halt> {
        self.workers.pause_at = self.workers.nodes().saturating_add(nodes);
        let result = job(self);
        self.workers.pause_at = u64::MAX;
        if result == Err(Halt::Pause) { Ok(false) } else { result.map(|()| true) }
    }

    pub(super) fn prove(&mut self) -> Result<(), Halt> {
        if G::REPEATS {
            return self.prove_by_mate_search();
        }
        if self.takes_any_win() {
            self.workers.mtdf(&mut self.targets[0], Trust::PROVEN, true)?;
            if self.targets[0].bounds.lower > Value::ZERO {
                return Ok(());
            }
        }
        let guesses = G::HAS_MARGIN && self.workers.leader.selectivity == Selectivity::Selective;
        let plies_left = self.root.plies_left().filter(|_| guesses && self.handover_depth().is_some());
        for trust in probcut_passes::<G>(plies_left.unwrap_or(0)).chain([Trust::PROVEN]) {
            self.score_targets(Reach::End(trust), &mut |run, index| {
                run.workers.mtdf(&mut run.targets[index], trust, run.outcome_only)?;
                run.report();
                Ok(())
            })?;
        }
        Ok(())
    }

    /// The targets take turns, so that one that can never be proven does not starve the others.
    fn prove_by_mate_search(&mut self) -> Result<(), Halt> {
        let horizon = self.query.depth.map_or(u32::MAX, |depth| depth.saturating_sub(self.offset()));
        let mut open: Vec<usize> = (0..self.targets.len()).collect();
        let effort = |target: &RootState<G>| target.effort[0] + target.effort[1];
        while let Some(place) = (0..open.len()).min_by_key(|&place| effort(&self.targets[open[place]])) {
            let target = &mut self.targets[open[place]];
            if target.is_done(self.outcome_only) || !self.workers.deepen_mate_search(target, horizon)? {
                open.remove(place);
            }
            self.report();
        }
        Ok(())
    }
}

/// The passes with ProbCut that pay for themselves before the exact one, by filling the table and guessing the value.
fn probcut_passes<G: Game>(plies_left: u32) -> impl Iterator<Item = Trust> {
    let passes = G::TUNING.pruning.probcut_passes.into_iter().zip([Trust::PLAY, Trust(3), Trust(4)]);
    passes.filter(move |&(least_plies, _)| plies_left >= least_plies.max(1)).map(|(_, trust)| trust)
}
