//! Growing a tree until a limit. The caller's thread alone works on the tree, and any others judge leaves for it.
//!
//! So the tree stays in one core's cache: to share it costs more than a quick game's playouts.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::game_tree::{GameTree, MOST_VISITS};
use super::helper::{BATCHES, Batch, Helper};
use super::path::Path;
use super::worker::MctsWorker;
use crate::platform::{Ending, Job, Stack, in_parallel};
use crate::search::limits::Limits;
use crate::{Game, History, Query};

/// Progress is reported after this many playouts, and then each time they double.
pub(crate) const FIRST_REPORT: u64 = 1024;
/// Large batches cost less to hand over, but their paths are selected with less knowledge.
const LARGEST_BATCH: u64 = 32;
/// So all batches together have one path for this many playouts so far.
const PLAYOUTS_PER_PATH: u64 = 64;
/// This keeps PUCT from evaluating one leaf twice. A second playout is no waste, and there any loss plays worse.
const VIRTUAL_LOSS: f32 = 0.5;

/// It is shown the tree and the playouts so far.
type Progress<'a, G> = &'a mut dyn FnMut(&GameTree<G>, u64);

pub(super) struct Growth<'a, G: Game> {
    pub(super) tree: &'a mut GameTree<G>,
    pub(super) worker: &'a mut MctsWorker<G>,
    pub(super) history: &'a History<G>,
    pub(super) query: &'a Query,
    /// They count playouts as nodes.
    pub(super) limits: &'a Limits,
    /// Those that have begun.
    pub(super) playouts: u64,
}

impl<G: Game> Growth<'_, G> {
    /// Makes playouts until the limits are reached or there is a proof, with a thread for each of the `others`.
    /// Returns how many it made.
    pub(super) fn run(mut self, others: &mut [MctsWorker<G>], report: Progress<'_, G>) -> u64 {
        let helpers: Vec<_> = others.iter_mut().map(Helper::new).collect();
        let is_over = &AtomicBool::new(false);
        let job = |helper| -> Job<'_> {
            Box::new(move || {
                let _ending = Ending(is_over);
                Helper::run(helper, is_over);
            })
        };
        in_parallel(Stack::of::<G>(), helpers.iter().map(job).collect(), &mut || {
            let _ending = Ending(is_over);
            self.lead(&helpers, is_over, report);
        });
        self.playouts
    }

    /// Makes playouts of its own, and between them gives the helpers new batches for those that they have judged.
    fn lead(&mut self, helpers: &[Helper<'_, G>], is_over: &AtomicBool, report: Progress<'_, G>) {
        // A limit on playouts gives the same result on every run, so the threads' pace must then decide nothing.
        let must_repeat = self.limits.max_nodes <= MOST_VISITS.into();
        let (path, mut next_report, mut next_round) = (&mut Path::new(self.history), FIRST_REPORT, 0);
        while !is_over.load(Relaxed) && !self.limits.are_reached(self.playouts) && self.select(path) {
            self.worker.judge(path);
            self.worker.back_up(self.tree, path, self.history, self.query);
            if self.playouts >= next_report {
                self.collect(helpers, is_over);
                report(self.tree, self.playouts);
                next_report *= 2;
            }
            if helpers.is_empty() || (must_repeat && self.playouts < next_round) {
                continue;
            }
            let size = (self.playouts / PLAYOUTS_PER_PATH / (BATCHES * helpers.len()) as u64).clamp(1, LARGEST_BATCH);
            for helper in helpers {
                if let Some(batch) = if must_repeat { helper.wait(is_over) } else { helper.judged.pop() } {
                    helper.selected.push(self.renewed(batch, size as usize));
                }
            }
            next_round = self.playouts + size / 2;
        }
        self.collect(helpers, is_over);
    }

    #[inline(always)]
    fn select(&mut self, path: &mut Path<G>) -> bool {
        let is_open = self.worker.select(self.tree, path, self.history, self.query);
        self.playouts += u64::from(is_open);
        is_open
    }

    /// Backs up the paths of `batch`, and selects at most `size` new ones.
    fn renewed(&mut self, mut batch: Batch<G>, size: usize) -> Batch<G> {
        for path in &mut batch {
            self.tree.tree.resume(&mut path.nodes, &path.virtuals);
            self.worker.back_up(self.tree, path, self.history, self.query);
        }
        let loss = if self.tree.priors.is_empty() { 0.0 } else { VIRTUAL_LOSS };
        batch.resize_with(size, || Path::new(self.history));
        batch.retain_mut(|path| {
            let is_selected = self.playouts < self.limits.max_nodes && self.select(path);
            if is_selected {
                self.tree.tree.leave(&mut path.nodes, &mut path.virtuals, loss);
            }
            is_selected
        });
        batch
    }

    /// Backs up all that is under way, so that the tree has no virtual playout left.
    fn collect(&mut self, helpers: &[Helper<'_, G>], is_over: &AtomicBool) {
        for helper in helpers {
            for batch in (0..BATCHES).map_while(|_| helper.wait(is_over)) {
                helper.selected.push(self.renewed(batch, 0));
            }
        }
    }
}
