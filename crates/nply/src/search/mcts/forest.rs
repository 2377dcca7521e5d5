//! Root parallelisation: each thread grows a tree of its own, and their roots are added up.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use rand::RngExt;

use super::puct::Guide;
use super::report::Roots;
use super::tree::ROOT;
use super::worker::MctsWorker;
use crate::platform::random::{Random, seeded};
use crate::platform::{Job, Stack, in_parallel};
use crate::search::limits::Limits;
use crate::{Analysis, Bounds, Evaluator, Game, History, Query, Side};

/// Progress is reported after this many playouts, and then each time they double.
const FIRST_REPORT: u64 = 1024;

/// How trees are grown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    pub(crate) is_plain: bool,
    pub(crate) threads: usize,
    pub(crate) memory: usize,
}

pub(crate) struct Forest<G: Game> {
    workers: Vec<MctsWorker<G>>,
    pub(crate) settings: Settings,
    history: History<G>,
}

impl<G: Game> Forest<G> {
    /// With an `evaluator` it searches by PUCT.
    pub(crate) fn new(
        history: &History<G>,
        settings: Settings,
        evaluator: Option<&Evaluator<G>>,
        random: &mut Random,
    ) -> Self {
        let Settings { is_plain, threads, memory } = settings;
        let worker = |_| {
            let mut worker = MctsWorker::new(history.position(), is_plain, memory / threads, seeded(random.random()));
            worker.guide = evaluator.map(|it| Box::new(Guide::new(it.clone(), history.start())));
            worker
        };
        let workers = (0..threads).map(worker).collect();
        let mut forest = Forest { workers, settings, history: history.clone() };
        forest.begin();
        forest
    }

    /// Moves on to the end of `history`, if that goes on from the root. Says whether it does.
    pub(crate) fn advance(&mut self, history: &History<G>, settings: Settings) -> bool {
        let known = &self.history;
        let is_same_start = history.start() == known.start() && history.counter_at(0) == known.counter_at(0);
        if !is_same_start || !history.moves().starts_with(known.moves()) || settings != self.settings {
            return false;
        }
        let played = &history.moves()[known.moves().len()..];
        if !played.is_empty() {
            self.workers.iter_mut().for_each(|worker| worker.advance(played, history.position()));
            self.history.clone_from(history);
            self.begin();
        }
        true
    }

    fn begin(&mut self) {
        self.workers.iter_mut().for_each(|worker| worker.begin(&self.history));
    }

    /// Takes in what another search has proven about a move, for the side that plays it.
    pub(crate) fn learn(&mut self, mv: G::Move, bounds: Bounds) {
        let bounds = bounds.flipped_if(self.history.position().turn() != Side::First);
        for MctsWorker { tree, moves, .. } in &mut self.workers {
            if let Some(child) = tree.nodes[ROOT].child_places().find(|&child| moves[child] == Some(mv)) {
                tree.nodes[child].bounds = tree.nodes[child].bounds.and(bounds);
                tree.tighten(ROOT);
            }
        }
    }

    /// Makes playouts, which `limits` count as nodes, until those are reached or there is a proof.
    /// Returns how many it made.
    pub(crate) fn grow(&mut self, query: &Query, limits: &Limits, report: &mut dyn FnMut(Analysis<G>)) -> u64 {
        let history = &self.history;
        let (threads, total, is_over) = (self.workers.len() as u64, AtomicU64::new(0), AtomicBool::new(false));
        let work = |worker: &mut MctsWorker<G>, place: u64, report: &mut dyn FnMut(&MctsWorker<G>, u64)| {
            let (mut ending, mut playouts) = (Ending(Some(&is_over)), 0u64);
            // Equal shares keep a search that only playouts limit the same on every run.
            while !limits.are_reached(playouts.saturating_mul(threads) + place) && !is_over.load(Relaxed) {
                if !worker.grow(history, query) {
                    is_over.store(true, Relaxed);
                    break;
                }
                playouts += 1;
                if playouts >= FIRST_REPORT && playouts.is_power_of_two() {
                    report(worker, playouts * threads);
                }
            }
            ending.0 = None;
            total.fetch_add(playouts, Relaxed);
        };
        let (leader, helpers) = self.workers.split_at_mut(1);
        let work = &work;
        let helpers = (1..)
            .zip(helpers)
            .map(|(place, worker)| -> Job<'_> { Box::new(move || work(worker, place, &mut |_, _| {})) });
        in_parallel(Stack::of::<G>(), helpers.collect(), &mut || {
            work(&mut leader[0], 0, &mut |worker, playouts| {
                report(Analysis { playouts, ..Roots::of(std::slice::from_ref(worker)).analysis(query) })
            })
        });
        total.into_inner()
    }

    /// The moves that are not proven to lose, best first. There are none once the position is settled.
    pub(crate) fn standing_moves(&self) -> Vec<G::Move> {
        Roots::of(&self.workers).standing_moves()
    }

    /// The scores and lines, with no effort recorded but the depth.
    pub(crate) fn analysis(&self, query: &Query) -> Analysis<G> {
        Roots::of(&self.workers).analysis(query)
    }
}

/// Ends the search when dropped, so that a panic in the game's code leaves no thread searching.
struct Ending<'a>(Option<&'a AtomicBool>);

impl Drop for Ending<'_> {
    fn drop(&mut self) {
        self.0.inspect(|is_over| is_over.store(true, Relaxed));
    }
}
