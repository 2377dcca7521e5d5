//! The trees of a search, one for each thread, whose roots are added up.

use rand::RngExt;

use super::puct::Guide;
use super::report::Roots;
use super::threads::grow_trees;
use super::tree::ROOT;
use super::worker::MctsWorker;
use crate::platform::Stack;
use crate::platform::random::{Random, seeded};
use crate::search::limits::Limits;
use crate::{Analysis, Bounds, Evaluator, Game, History, Query, Side};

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
            let guide =
                evaluator.map_or_else(Guide::none, |it| Guide::new(it.clone(), it.sharpness(), history.start()));
            MctsWorker::new(history.position(), is_plain, guide, memory / threads, seeded(random.random()))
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
            self.workers.iter_mut().for_each(|worker| worker.advance(Some(played), history.position()));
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
        let grow = |worker: &mut MctsWorker<G>| worker.grow(&self.history, query);
        grow_trees(&mut self.workers, Stack::of::<G>(), limits, grow, &mut |worker, playouts| {
            report(Analysis { playouts, ..Roots::of(std::slice::from_ref(worker)).analysis(query) })
        })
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
