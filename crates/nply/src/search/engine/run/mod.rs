//! The search driver: which passes are made from start to finish, and in what order.

pub(super) mod deepening;
mod ending_early;
mod lines;
mod probing;
pub(super) mod root_state;
mod solving;
pub(super) mod summary;

use super::parallel::polling::Halt;
use super::parallel::workers::Workers;
use crate::book::Entry;
use crate::rules::countdown::Countdown;
use crate::rules::values::final_value;
use crate::search::pace::Pace;
use crate::tablebase::Tablebase;
use crate::{Analysis, Error, Game, MAX_PLIES, Query};
use lines::Reach;
use root_state::RootState;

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
    workers: &'r mut Workers<'a, G>,
    goal: Goal,
    root: &'r G,
    query: &'r Query,
    /// The root's moves, shuffled if there is a seed.
    moves: Vec<G::Move>,
    is_seeded: bool,
    /// The root alone, or the position after each of `moves`.
    targets: Vec<RootState<G>>,
    /// The deepest search finished for all targets.
    depth: u32,
    outcome_only: bool,
    /// How many of the moves need a score, if not all.
    lines: Option<usize>,
    /// What a book has proven of the root.
    booked: Option<Entry<G>>,
    /// If there is a clock.
    pace: Option<Pace<G::Move>>,
    report: &'r mut dyn FnMut(&Analysis<G>),
}

impl<'a, 'r, G: Game> Run<'a, 'r, G> {
    pub(super) fn new(
        workers: &'r mut Workers<'a, G>,
        goal: Goal,
        (root, countdown): (&'r G, Countdown),
        query: &'r Query,
        shuffled: Option<Vec<G::Move>>,
        report: &'r mut dyn FnMut(&Analysis<G>),
    ) -> Self {
        let is_seeded = shuffled.is_some();
        let mut moves = shuffled.unwrap_or_else(|| root.moves().collect());
        // Ties go to the earlier move. A crude evaluation has many, and to wander among them gains nothing.
        if G::NO_PROGRESS_PLIES.is_some() && workers.leader.is_selective() {
            moves.sort_by_key(|&mv| !root.is_progress(mv));
        }
        if let Some(repetitions) = workers.leader.repetitions() {
            // Given an even game or a draw by repetition, play on.
            let (drawing, others): (Vec<_>, _) = moves.iter().partition(|&&mv| repetitions.draws(&root.play(mv)));
            moves = [others, drawing].concat();
        }
        let targets = if query.all_moves && !moves.is_empty() {
            let target = |child: G, countdown| {
                let ending = workers.leader.ending_at(&child, countdown);
                RootState::new(child, countdown, ending)
            };
            moves.iter().map(|&mv| target(root.play(mv), countdown.after(root, mv))).collect()
        } else {
            vec![RootState::new(root.clone(), countdown, final_value(root, 0))]
        };
        let outcome_only = query.outcome_only && goal == Goal::Solve;
        let pace = query.soft_time.map(Pace::new);
        let (depth, lines, booked) = (0, query.lines, None);
        let mut run = Run {
            workers,
            goal,
            root,
            query,
            moves,
            is_seeded,
            targets,
            depth,
            outcome_only,
            lines,
            booked,
            pace,
            report,
        };
        if let (true, Some(&first)) = (run.offset() == 0, run.moves.first()) {
            run.targets[0].prefer(first);
        }
        run
    }

    /// A solve may use `memory` beside the table, and keep there what it has `solved` by retrograde analysis.
    /// A search that `expects_proof` spends most of its nodes on that.
    pub(super) fn finish(
        mut self,
        solved: &mut Option<Tablebase<G>>,
        memory: usize,
        expects_proof: bool,
    ) -> Result<Analysis<G>, Error> {
        if let Some(tablebases) = self.workers.leader.tablebases {
            self.consult(tablebases);
        }
        self.consult_book();
        let result = match self.goal {
            Goal::Search if expects_proof => self.search_for_proof(),
            Goal::Search => self.search(),
            Goal::Solve if G::REPEATS && self.query.depth.is_none() => self.solve_with_cycles(solved, memory),
            Goal::Solve => self.solve(),
        };
        match result.and_then(|()| self.polish_lines()) {
            Err(Halt::TooDeep) => Err(Error::TooDeep),
            _ => Ok(self.analysis()),
        }
    }

    fn search(&mut self) -> Result<(), Halt> {
        let deepest = self.query.depth.unwrap_or(u32::MAX);
        for target in self.targets.iter_mut().filter(|target| deepest == 0 && !target.is_done(false)) {
            target.estimate = self.workers.leader.evaluator.evaluate(&target.position);
        }
        let handover = self.handover_depth().filter(|_| self.root.plies_left() <= Some(deepest));
        // A depth that was asked for is reached or is an error. Other searches end with what they have.
        let ceiling = if self.must_reach_depth() { u32::MAX } else { DEEPEST };
        self.deepen_to(handover.unwrap_or(deepest).min(ceiling))?;
        if handover.is_some() { self.prove() } else { Ok(()) }
    }

    /// The depth after which looking to the end, with ProbCut at first, beats looking deeper.
    fn handover_depth(&self) -> Option<u32> {
        let leader = &self.workers.leader;
        let plies_left = self.root.plies_left().filter(|_| leader.hands_over())?;
        (!leader.is_textbook() && !G::REPEATS)
            .then_some(plies_left.saturating_sub(G::TUNING.schedule.handover_plies).max(1))
    }

    fn deepen_to(&mut self, deepest: u32) -> Result<(), Halt> {
        while self.depth < deepest && !self.is_done() {
            // When only the last depth counts, those of the other parity cost more than they prepare.
            let is_skipped = self.must_reach_depth() && self.depth >= 4 && (deepest - self.depth).is_multiple_of(2);
            let depth = self.depth + 1 + u32::from(is_skipped);
            // Moves can be compared only at one depth, so an unfinished round of them is dropped.
            // So is a textbook search's, whose line must belong to its value.
            let before = (self.offset() > 0 || self.workers.leader.is_textbook()).then(|| self.targets.clone());
            let was_won = self.is_won();
            if let Err(halt) = self.deepen_once(depth - self.offset()) {
                let pairs = self.targets.iter_mut().zip(before.into_iter().flatten());
                pairs.filter(|(target, _)| !target.is_solved()).for_each(|(target, before)| *target = before);
                return Err(halt);
            }
            self.depth = depth;
            self.report();
            if self.query.depth != Some(depth) && self.has_thought_enough(was_won)? {
                return Err(Halt::Limit);
            }
        }
        Ok(())
    }

    fn deepen_once(&mut self, depth: u32) -> Result<(), Halt> {
        let is_ordered = self.is_seeded && self.offset() == 0 && depth == 1;
        self.score_targets(Reach::Depth(depth), &mut |run, index| {
            let target = &mut run.targets[index];
            if depth == 0 {
                target.estimate = run.workers.evaluate(&target.position, target.countdown)?;
                return Ok(());
            }
            run.workers.deepen(target, depth, is_ordered.then_some(run.moves.as_slice()))
        })
    }

    /// Lets the seed choose among equal moves, and follows proven lines to the end of the game.
    fn polish_lines(&mut self) -> Result<(), Halt> {
        let order = (self.is_seeded && self.offset() == 0 && self.moves.len() > 1).then_some(self.moves.as_slice());
        for target in self.targets.iter_mut().filter(|target| !target.line.is_empty() && !target.is_settled) {
            if self.workers.leader.is_textbook() {
                if let Some(order) = order.filter(|_| target.depth > 1) {
                    self.workers.break_tie(target, order)?;
                }
            } else if target.is_done(self.outcome_only && !G::REPEATS) {
                let could_cycle = G::REPEATS && target.value().plies().is_none();
                if !could_cycle && (order.is_some() || !target.has_whole_line()) {
                    let plies = if self.query.ends_when_certain() { 1 } else { MAX_PLIES };
                    self.workers.complete_line(target, order, !target.is_solved(), plies)?;
                }
            }
        }
        Ok(())
    }

    /// Whether only the query's own depth counts, and none on the way to it.
    fn must_reach_depth(&self) -> bool {
        self.workers.leader.is_textbook() && self.query.is_depth_only()
    }

    /// How many plies lie between the root and the targets.
    fn offset(&self) -> u32 {
        u32::from(self.query.all_moves && !self.moves.is_empty())
    }

    fn is_done(&self) -> bool {
        self.targets.iter().all(|target| target.is_done(self.outcome_only)) || self.are_lines_proven()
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
                self.workers.leader.repetitions(),
                self.booked.as_ref(),
            )
        };
        analysis.moves.truncate(self.query.most_lines());
        analysis.depth = match summary::reach(&self.targets, self.outcome_only) {
            Some(reach) if self.depth > 0 && !self.workers.leader.is_textbook() => {
                (reach + self.offset()).max(self.depth)
            }
            _ => self.depth,
        };
        analysis.nodes = self.workers.nodes();
        analysis.elapsed = self.workers.leader.control.limits.elapsed();
        analysis
    }
}
