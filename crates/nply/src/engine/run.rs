//! The search driver: which passes are made from start to finish, and in what order.

use super::found::Trust;
use super::polling::Halt;
use super::summary;
use super::target::Target;
use super::team::Team;
use crate::game::final_value;
use crate::{Analysis, Error, Game, MAX_PLIES, Query, Selectivity};

/// The deepest pass that fits the stack.
const DEEPEST: u32 = MAX_PLIES - 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// The best that can be found within the limits.
    Search,
    /// A proof.
    Solve,
}

pub(super) struct Run<'a, 'r, G: Game> {
    team: Team<'a, G>,
    root: &'r G,
    query: &'r Query,
    /// The root's moves, shuffled if there is a seed.
    moves: Vec<G::Move>,
    is_seeded: bool,
    /// The root alone, or the position after each of `moves`.
    targets: Vec<Target<G>>,
    /// The deepest search finished for all targets.
    depth: u32,
    outcome_only: bool,
    report: &'r mut dyn FnMut(&Analysis<G>),
}

impl<'a, 'r, G: Game> Run<'a, 'r, G> {
    pub(super) fn new(
        team: Team<'a, G>,
        root: &'r G,
        query: &'r Query,
        shuffled: Option<Vec<G::Move>>,
        report: &'r mut dyn FnMut(&Analysis<G>),
    ) -> Self {
        let is_seeded = shuffled.is_some();
        let mut moves = shuffled.unwrap_or_else(|| root.moves().collect());
        if let Some(repetitions) = team.leader.repetitions() {
            // Ties go to the earlier move: given an even game or a draw by repetition, play on.
            let (drawing, others): (Vec<_>, _) = moves.iter().partition(|&&mv| repetitions.draws(&root.play(mv)));
            moves = [others, drawing].concat();
        }
        let targets = if query.all_moves && !moves.is_empty() {
            let target = |child: G| Target::new(child.clone(), team.leader.final_value(&child, 0));
            moves.iter().map(|&mv| target(root.play(mv))).collect()
        } else {
            vec![Target::new(root.clone(), final_value(root, 0))]
        };
        let mut run = Run { team, root, query, moves, is_seeded, targets, depth: 0, outcome_only: false, report };
        if let (true, Some(&first)) = (run.offset() == 0, run.moves.first()) {
            run.targets[0].prefer(first);
        }
        run
    }

    pub(super) fn finish(mut self, goal: Goal) -> Result<Analysis<G>, Error> {
        self.outcome_only = self.query.outcome_only && goal == Goal::Solve;
        let result = match goal {
            Goal::Search => self.search(),
            Goal::Solve => self.solve(),
        };
        match result.and_then(|()| self.polish_lines()) {
            Err(Halt::TooDeep) => Err(Error::TooDeep),
            _ => Ok(self.analysis()),
        }
    }

    fn search(&mut self) -> Result<(), Halt> {
        let deepest = self.query.depth.unwrap_or(u32::MAX);
        for target in self.targets.iter_mut().filter(|target| deepest == 0 && !target.is_solved()) {
            target.estimate = self.team.leader.evaluator.evaluate(&target.position);
        }
        let handover = self.handover_depth().filter(|_| self.root.plies_left() <= Some(deepest));
        // A depth that was asked for is reached or is an error. Other searches end with what they have.
        let ceiling = if self.must_reach_depth() { u32::MAX } else { DEEPEST };
        self.deepen_to(handover.unwrap_or(deepest).min(ceiling))?;
        if handover.is_some() { self.prove() } else { Ok(()) }
    }

    fn solve(&mut self) -> Result<(), Halt> {
        let deepest = self.query.depth.unwrap_or(DEEPEST).min(DEEPEST);
        if deepest == 0 {
            return self.search();
        }
        // MTD(f) looks to the end of the game. It can neither stop at a depth nor get out of a cycle.
        let ends_in_sight =
            self.query.depth.is_none_or(|depth| self.root.plies_left().is_some_and(|left| left <= depth));
        let can_only_deepen = if G::REPEATS { G::HAS_MARGIN } else { !ends_in_sight };
        if can_only_deepen || self.team.leader.evaluator.error_model().is_none() {
            // A guess would spoil what proof there is to find.
            self.team.leader.selectivity = Selectivity::FullWidth;
        }
        if can_only_deepen {
            return self.deepen_to(deepest);
        }
        if let Some(depth) = self.handover_depth() {
            return self.deepen_to(depth).and_then(|()| self.prove());
        }
        // The proof pauses now and then to improve the estimate, in case it never ends.
        let schedule = G::TUNING.schedule;
        let is_small = self.root.plies_left().is_some_and(|plies| plies < schedule.small_plies);
        // Three plies take about this many nodes. Where the later estimates would long fall short of that,
        // a win so near is far quicker to find by deepening.
        let three_plies = 2 * (self.moves.len() as u64).pow(2);
        let is_wide = !G::HAS_MARGIN && three_plies > schedule.later_estimate;
        let first_estimate = if is_wide { three_plies } else { schedule.first_estimate };
        let mut budget = if is_small { schedule.small_estimate } else { first_estimate };
        loop {
            self.team.pause_at = self.team.nodes() + budget;
            if let Err(halt @ (Halt::Limit | Halt::TooDeep)) = self.deepen_to(deepest) {
                return Err(halt);
            }
            budget = (4 * budget).max(schedule.later_estimate);
            self.team.pause_at = self.team.nodes() + schedule.proof_share * budget;
            let result = self.prove();
            self.team.pause_at = u64::MAX;
            if result != Err(Halt::Pause) {
                return result;
            }
        }
    }

    /// The depth after which looking to the end, with ProbCut at first, beats looking deeper.
    fn handover_depth(&self) -> Option<u32> {
        let leader = &self.team.leader;
        let plies_left = self.root.plies_left().filter(|_| leader.evaluator.error_model().is_some())?;
        (!leader.is_textbook() && !G::REPEATS)
            .then_some(plies_left.saturating_sub(G::TUNING.schedule.handover_plies).max(1))
    }

    fn deepen_to(&mut self, deepest: u32) -> Result<(), Halt> {
        while self.depth < deepest && !self.is_done() {
            // When only the last depth counts, the one before it costs more than it prepares.
            let is_skipped = self.must_reach_depth() && self.depth >= 4 && deepest - self.depth == 2;
            let depth = self.depth + 1 + u32::from(is_skipped);
            // Moves can be compared only at one depth, so an unfinished round of them is dropped.
            // So is a textbook search's, whose line must belong to its value.
            let before = (self.offset() > 0 || self.team.leader.is_textbook()).then(|| self.targets.clone());
            if let Err(halt) = self.deepen_once(depth - self.offset()) {
                let pairs = self.targets.iter_mut().zip(before.into_iter().flatten());
                pairs.filter(|(target, _)| !target.is_solved()).for_each(|(target, before)| *target = before);
                return Err(halt);
            }
            self.depth = depth;
            self.report();
        }
        Ok(())
    }

    fn deepen_once(&mut self, depth: u32) -> Result<(), Halt> {
        let order = (self.is_seeded && self.offset() == 0 && depth == 1).then_some(self.moves.as_slice());
        for target in self.targets.iter_mut().filter(|target| !target.is_solved()) {
            if depth == 0 {
                target.estimate = self.team.evaluate(&target.position)?;
            } else {
                self.team.deepen(target, depth, order)?;
            }
        }
        Ok(())
    }

    fn prove(&mut self) -> Result<(), Halt> {
        if G::REPEATS {
            return self.prove_by_mate_search();
        }
        let guesses = G::HAS_MARGIN && self.team.leader.selectivity == Selectivity::Selective;
        let plies_left = self.root.plies_left().filter(|_| guesses && self.handover_depth().is_some());
        for trust in probcut_passes::<G>(plies_left.unwrap_or(0)).chain([Trust::PROVEN]) {
            for index in 0..self.targets.len() {
                if !self.targets[index].is_done(self.outcome_only) {
                    self.team.mtdf(&mut self.targets[index], trust, self.outcome_only)?;
                    self.report();
                }
            }
        }
        Ok(())
    }

    /// The targets take turns, so that one that can never be proven does not starve the others.
    fn prove_by_mate_search(&mut self) -> Result<(), Halt> {
        let horizon = self.query.depth.map_or(u32::MAX, |depth| depth.saturating_sub(self.offset()));
        let mut open: Vec<usize> = (0..self.targets.len()).collect();
        let effort = |target: &Target<G>| target.effort[0] + target.effort[1];
        while let Some(place) = (0..open.len()).min_by_key(|&place| effort(&self.targets[open[place]])) {
            if !self.team.deepen_mate_search(&mut self.targets[open[place]], horizon)? {
                open.remove(place);
            }
            self.report();
        }
        Ok(())
    }

    /// Lets the seed choose among equal moves, and follows proven lines to the end of the game.
    fn polish_lines(&mut self) -> Result<(), Halt> {
        let order = (self.is_seeded && self.offset() == 0 && self.moves.len() > 1).then_some(self.moves.as_slice());
        for target in self.targets.iter_mut().filter(|target| !target.line.is_empty()) {
            if self.team.leader.is_textbook() {
                if let Some(order) = order.filter(|_| target.depth > 1) {
                    self.team.break_tie(target, order)?;
                }
            } else if target.is_done(self.outcome_only && !G::REPEATS) {
                let could_cycle = G::REPEATS && target.value().plies().is_none();
                if (order.is_some() && !could_cycle) || !target.has_whole_line() {
                    self.team.complete_line(target, order.filter(|_| !could_cycle), !target.is_solved())?;
                }
            }
        }
        Ok(())
    }

    /// Whether only the query's own depth counts, and none on the way to it.
    fn must_reach_depth(&self) -> bool {
        self.team.leader.is_textbook() && self.query.is_depth_only()
    }

    /// How many plies lie between the root and the targets.
    fn offset(&self) -> u32 {
        u32::from(self.query.all_moves && !self.moves.is_empty())
    }

    fn is_done(&self) -> bool {
        self.targets.iter().all(|target| target.is_done(self.outcome_only))
    }

    fn report(&mut self) {
        let analysis = self.analysis();
        (self.report)(&analysis);
    }

    fn analysis(&self) -> Analysis<G> {
        let mut analysis = if self.offset() == 0 {
            Analysis::new(self.targets[0].score(self.outcome_only), self.targets[0].line.clone(), 0)
        } else {
            summary::of_all_moves(
                self.root,
                &self.moves,
                &self.targets,
                self.outcome_only,
                self.team.leader.repetitions(),
            )
        };
        analysis.depth = match summary::reach(&self.targets, self.outcome_only) {
            Some(reach) if self.depth > 0 && !self.team.leader.is_textbook() => (reach + self.offset()).max(self.depth),
            _ => self.depth,
        };
        analysis.nodes = self.team.nodes();
        analysis.elapsed = self.team.leader.control.limits.elapsed();
        analysis
    }
}

/// The passes with ProbCut that pay for themselves before the exact one, by filling the table and guessing the value.
fn probcut_passes<G: Game>(plies_left: u32) -> impl Iterator<Item = Trust> {
    let passes = G::TUNING.pruning.probcut_passes.into_iter().zip([Trust::PLAY, Trust(3), Trust(4)]);
    passes.filter(move |&(least_plies, _)| plies_left >= least_plies.max(1)).map(|(_, trust)| trust)
}
