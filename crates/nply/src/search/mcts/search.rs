//! A search as its callers see it: one tree, which lasts from move to move, and a worker for each thread.

use rand::RngExt;

use super::game_tree::GameTree;
use super::growth::Growth;
use super::puct::Guide;
use super::tree::ROOT;
use super::worker::MctsWorker;
use crate::platform::random::{Random, seeded};
use crate::search::limits::Limits;
use crate::{Analysis, Bounds, Evaluator, Game, History, Query, Side};

/// How a tree is grown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    pub(crate) is_plain: bool,
    pub(crate) threads: usize,
    pub(crate) memory: usize,
}

pub(crate) struct MctsSearch<G: Game> {
    tree: GameTree<G>,
    workers: Vec<MctsWorker<G>>,
    pub(crate) settings: Settings,
    history: History<G>,
}

impl<G: Game> MctsSearch<G> {
    /// With an `evaluator` it searches by PUCT.
    pub(crate) fn new(
        history: &History<G>,
        settings: Settings,
        evaluator: Option<&Evaluator<G>>,
        random: &mut Random,
    ) -> Self {
        let Settings { is_plain, threads, memory } = settings;
        let worker = |_| {
            let guide = evaluator.map(|it| Guide::new(it.clone(), it.sharpness(), history.start()));
            MctsWorker::new(is_plain, guide, seeded(random.random()))
        };
        let mut workers: Vec<_> = (0..threads).map(worker).collect();
        let mut tree = GameTree::new(history.position(), is_plain, evaluator.is_some(), memory);
        workers[0].begin(&mut tree, history);
        MctsSearch { tree, workers, settings, history: history.clone() }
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
            self.tree.advance(Some(played), history.position());
            self.history.clone_from(history);
            self.workers[0].begin(&mut self.tree, history);
        }
        true
    }

    /// Takes in what another search has proven about a move, for the side that plays it.
    pub(crate) fn learn(&mut self, mv: G::Move, bounds: Bounds) {
        if let Some(child) = self.tree.child(ROOT, mv) {
            let (tree, bounds) =
                (&mut self.tree.tree, bounds.flipped_if(self.history.position().turn() != Side::First));
            tree.nodes[child].bounds = tree.nodes[child].bounds.and(bounds);
            tree.tighten(ROOT);
        }
    }

    /// Makes playouts, which `limits` count as nodes, until those are reached or there is a proof.
    /// Returns how many it made.
    pub(crate) fn grow(&mut self, query: &Query, limits: &Limits, report: &mut dyn FnMut(Analysis<G>)) -> u64 {
        let report = &mut |tree: &GameTree<G>, playouts| report(Analysis { playouts, ..tree.analysis(query) });
        let (own, helpers) = self.workers.split_at_mut(1);
        Growth { tree: &mut self.tree, worker: &mut own[0], history: &self.history, query, limits, playouts: 0 }
            .run(helpers, report)
    }

    /// The moves that are not proven to lose, best first. There are none once the position is settled.
    pub(crate) fn standing_moves(&self) -> Vec<G::Move> {
        self.tree.standing_moves()
    }

    /// The scores and lines, with no effort recorded but the depth.
    pub(crate) fn analysis(&self, query: &Query) -> Analysis<G> {
        self.tree.analysis(query)
    }
}
