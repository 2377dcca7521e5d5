//! The four steps of MCTS: select, expand, play out, back up. Only playing out needs no tree.

use rand::seq::SliceRandom;

use super::game_tree::{GameTree, new_child};
use super::path::Path;
use super::playout::{any_of, playout};
use super::policy::{Policy, with_care};
use super::puct::Guide;
use super::tree::ROOT;
use crate::platform::random::Random;
use crate::{Game, History, MAX_PLIES, Outcome, Query, Side};

/// What each thread has for itself. It has whole cache lines, so that threads do not slow each other.
#[repr(align(128))]
pub(super) struct MctsWorker<G: Game> {
    is_plain: bool,
    policy: Policy<G>,
    /// With one, it searches by PUCT and makes no playouts.
    guide: Option<Guide<G>>,
    random: Random,
    /// Room for a list of moves.
    list: Vec<G::Move>,
}

impl<G: Game> MctsWorker<G> {
    pub(super) fn new(is_plain: bool, guide: Option<Guide<G>>, random: Random) -> MctsWorker<G> {
        MctsWorker { is_plain, policy: Policy::new(), guide, random, list: Vec::new() }
    }

    /// Gives the root its children, which are there whatever the limits.
    pub(super) fn begin(&mut self, tree: &mut GameTree<G>, history: &History<G>) {
        let path = &mut Path::new(history);
        if let Some(guide) = self.guide.as_mut().filter(|_| history.position().outcome().is_none()) {
            guide.widen_root(tree, path, history, &mut self.random);
        } else if tree.node(ROOT).children.is_empty() {
            self.expand(tree, path, history);
        }
        tree.depth = u32::from(!tree.node(ROOT).children.is_empty());
    }

    /// Takes `path` from the root to a leaf, and expands that if it is time.
    /// Returns false if there is nothing left to find out.
    #[inline]
    pub(super) fn select(
        &mut self,
        tree: &mut GameTree<G>,
        path: &mut Path<G>,
        history: &History<G>,
        query: &Query,
    ) -> bool {
        let Some(mut window) = tree.question(path, query) else { return false };
        if self.guide.is_some() {
            tree.select_by_priors(path, window);
            return true;
        }
        while let Some((child, narrower)) = tree.tree.select(path.here(), window) {
            tree.descend(path, child);
            window = narrower;
        }
        if tree.is_ripe(path) && tree.make_room(path, query, path.position().moves().count()) {
            self.expand(tree, path, history);
        }
        true
    }

    /// Gives the leaf its children, in random order so that ties favour none.
    fn expand(&mut self, tree: &mut GameTree<G>, path: &Path<G>, history: &History<G>) {
        let first = tree.moves.len();
        tree.moves.extend(path.position().moves().map(Some));
        tree.moves[first..].shuffle(&mut self.random);
        tree.tree.nodes.extend(tree.moves[first..].iter().flatten().map(|&mv| new_child(history, path, mv)));
        tree.adopt(path, first);
        tree.tree.expect(path.here(), &self.policy.mast);
    }

    /// Finds a value for the end of `path`.
    #[inline]
    pub(super) fn judge(&mut self, path: &mut Path<G>) {
        match &mut self.guide {
            Some(guide) => guide.judge(path),
            None => path.value = self.play_out(path).value(Side::First, MAX_PLIES),
        }
    }

    fn play_out(&mut self, Path { positions, line, .. }: &mut Path<G>) -> Outcome {
        let MctsWorker { policy, random, list, .. } = self;
        let (leaf, countdown) = &positions[positions.len() - 1];
        if self.is_plain {
            return playout(leaf, *countdown, list, random, |_, _, moves, random| any_of(moves, random));
        }
        let outcome = playout(
            leaf,
            *countdown,
            list,
            random,
            #[inline(always)]
            |position, countdown, moves, random| {
                let mv = policy.choose(line, position, moves, random);
                line.note(position, with_care(position, countdown, moves, mv))
            },
        );
        policy.learn(line, outcome);
        outcome
    }

    /// Counts that value in each node of `path`.
    #[inline]
    pub(super) fn back_up(&mut self, tree: &mut GameTree<G>, path: &mut Path<G>, history: &History<G>, query: &Query) {
        match &self.guide {
            Some(guide) => _ = guide.back_up(tree, path, history, query, &mut self.random),
            None => tree.tree.back_up(&path.nodes, &path.line.codes, path.value),
        }
    }
}
