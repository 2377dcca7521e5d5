//! The parallel search: running one pass over the tree on all threads.

use std::sync::OnceLock;

use super::busy_marks::BusyMarks;
use super::polling::{Control, Halt};
use crate::platform::cpu::{Portable, with_cpu};
use crate::platform::{self, Stack, in_parallel};
use crate::rules::countdown::Countdown;
use crate::search::engine::cycles::no_progress::stands;
use crate::search::engine::node_result::{NodeResult, Trust};
use crate::search::engine::table::entry::TO_END;
use crate::search::engine::tablebase_probe::TablebaseProbe;
use crate::search::engine::worker::{Node, Pass, Worker};
use crate::{Game, Selectivity, Value};

/// What a pass found, and the moves that achieve it: none if no move is above alpha.
pub(crate) struct Reply<G: Game> {
    pub(crate) found: NodeResult,
    pub(crate) line: Vec<G::Move>,
}

type Job<'j, G> = &'j (dyn Fn(&mut Worker<'_, G>) -> Result<Reply<G>, Halt> + Sync);

pub(crate) struct Workers<'a, G: Game> {
    pub(crate) leader: Worker<'a, G>,
    /// Passes halt with [`Halt::Pause`] once the search has visited this many nodes.
    pub(crate) pause_at: u64,
    helpers: Vec<Worker<'a, G>>,
    pub(crate) threads: usize,
    busy_marks: &'a OnceLock<BusyMarks>,
    /// Whether the bare game has given an answer that a no-progress rule might undo, and so is no guide.
    always_counts: bool,
}

impl<'a, G: Game> Workers<'a, G> {
    pub(crate) fn new(leader: Worker<'a, G>, threads: usize, busy_marks: &'a OnceLock<BusyMarks>) -> Workers<'a, G> {
        Workers { leader, pause_at: u64::MAX, helpers: Vec::new(), threads, busy_marks, always_counts: false }
    }

    /// Workers for the same search that see into `tablebases`, and pause after so many `nodes`.
    pub(crate) fn probing<'b>(&'b self, tablebases: &'b TablebaseProbe<'b, G>, nodes: u64) -> Workers<'b, G> {
        let mut leader: Worker<'b, G> = self.leader.helper();
        (leader.tablebases, leader.selectivity) = (Some(tablebases), Selectivity::FullWidth);
        Workers { pause_at: self.nodes().saturating_add(nodes), ..Workers::new(leader, self.threads, self.busy_marks) }
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.leader.control.nodes()
    }

    /// The value of `position` at depth 0.
    pub(crate) fn evaluate(&mut self, position: &G, countdown: Countdown) -> Result<Value, Halt> {
        self.leader.countdowns.begin(countdown);
        let found = self.leader.horizon(Portable, position, (Value::MIN, Value::MAX), 0);
        self.leader.counter.report(self.leader.control);
        Ok(found?.value)
    }

    /// Searches the unfinished `root` to `depth`, within the window from `alpha` to `beta`.
    pub(crate) fn search(
        &mut self,
        root: &G,
        depth: u32,
        (alpha, beta): (Value, Value),
        pass: Pass<'_, G>,
    ) -> Result<Reply<G>, Halt> {
        self.run_by_the_rules(&pass, depth, (alpha, beta), &|worker| {
            worker.clear_line(0);
            worker.pass_depth = depth;
            worker.repetition(worker.key::<false>(root, 0), 0);
            let mut moves = worker.root_moves::<false>(root, &pass);
            let node = Node { alpha, depth, ply: 0 };
            let found = with_cpu!(G, |cpu| worker.pvs_moves(cpu, root, node, beta, &mut moves))?;
            Ok(Reply { found, line: worker.lines[0].clone() })
        })
    }

    /// Asks whether the unfinished `root` is worth more than `alpha`, looking to the end of the game.
    pub(crate) fn test(&mut self, root: &G, alpha: Value, pass: Pass<'_, G>) -> Result<Reply<G>, Halt> {
        let reach = alpha.plies().or(root.plies_left()).unwrap_or(u32::MAX);
        self.run_by_the_rules(&pass, reach, (alpha, alpha.offset(1)), &|worker| {
            let mut moves = worker.root_moves::<true>(root, &pass);
            let node = Node { alpha, depth: TO_END, ply: 0 };
            let is_shared = worker.busy_marks.is_some();
            let found = with_cpu!(G, |cpu| if worker.learns_order() && pass.order.is_none() {
                worker.learned_order_moves(cpu, root, node, &mut moves, is_shared)
            } else {
                worker.solver_moves(cpu, root, node, &mut moves, is_shared)
            })?;
            Ok(Reply { found, line: moves.last_tried().filter(|_| found.value > alpha).into_iter().collect() })
        })
    }

    /// Does `job` on the leader's thread only, as one pass over the bare game.
    pub(crate) fn alone<R>(&mut self, job: impl FnOnce(&mut Worker<'a, G>) -> R) -> R {
        self.leader.control.begin_pass(self.pause_at);
        (self.leader.trust, self.leader.busy_marks) = (Trust::PROVEN, None);
        self.leader.countdowns.begin(Countdown::NEVER);
        self.leader.counter.begin_pass();
        let result = job(&mut self.leader);
        self.leader.counter.report(self.leader.control);
        result
    }

    /// Makes a pass that looks about `reach` plies ahead: over the bare game if that will do, and otherwise counting.
    fn run_by_the_rules(
        &mut self,
        pass: &Pass<'_, G>,
        reach: u32,
        window: (Value, Value),
        job: Job<'_, G>,
    ) -> Result<Reply<G>, Halt> {
        let is_counted = G::NO_PROGRESS_PLIES.is_some() && pass.countdown != Countdown::NEVER;
        if is_counted && !self.always_counts && pass.countdown.allows(reach.saturating_add(1)) {
            let reply = self.run(pass.trust, Countdown::NEVER, job)?;
            if stands(pass.countdown, reply.found, window) {
                return Ok(reply);
            }
            self.always_counts = true;
        }
        self.run(pass.trust, pass.countdown, job)
    }

    fn run(&mut self, trust: Trust, countdown: Countdown, job: Job<'_, G>) -> Result<Reply<G>, Halt> {
        let job: Job<'_, G> = &|worker| {
            worker.countdowns.begin(countdown);
            job(worker)
        };
        let solo_until = if self.threads > 1 { self.nodes() + G::TUNING.schedule.solo_nodes } else { u64::MAX };
        self.leader.control.begin_pass(solo_until.min(self.pause_at));
        match work(&mut self.leader, trust, None, job) {
            // What the leader has done so far is in the table.
            Err(Halt::Pause) if solo_until < self.pause_at => self.run_together(trust, job),
            result => result,
        }
    }

    /// The first thread to finish has the answer, and ends the pass for the others.
    fn run_together(&mut self, trust: Trust, job: Job<'_, G>) -> Result<Reply<G>, Halt> {
        self.helpers.resize_with(self.threads - 1, || self.leader.helper());
        let busy_marks = Some(self.busy_marks.get_or_init(BusyMarks::new));
        self.leader.control.begin_pass(self.pause_at);
        let mut results: Vec<_> = (0..self.threads).map(|_| Err(Halt::Finished)).collect();
        let (own, theirs) = results.split_at_mut(1);
        let helpers = self.helpers.iter_mut().zip(theirs).map(|(helper, result)| -> platform::Job<'_> {
            Box::new(move || *result = work(helper, trust, busy_marks, job))
        });
        in_parallel(Stack::of::<G>(), helpers.collect(), &mut || {
            own[0] = work(&mut self.leader, trust, busy_marks, job)
        });
        let mut result = Err(Halt::Finished);
        for next in results {
            if result.is_err() && !matches!(next, Err(Halt::Finished)) {
                result = next;
            }
        }
        result
    }
}

fn work<'a, G: Game>(
    worker: &mut Worker<'a, G>,
    trust: Trust,
    busy_marks: Option<&'a BusyMarks>,
    job: Job<'_, G>,
) -> Result<Reply<G>, Halt> {
    /// Ends the pass when dropped, so that a panic in the game's code leaves no thread searching.
    struct Finisher<'a>(&'a Control);

    impl Drop for Finisher<'_> {
        fn drop(&mut self) {
            self.0.finish_pass();
        }
    }

    let _finisher = Finisher(worker.control);
    (worker.trust, worker.busy_marks, worker.root_value) = (trust, busy_marks, None);
    worker.counter.begin_pass();
    let result = worker.tick().and_then(|()| job(worker));
    worker.counter.report(worker.control);
    result
}
