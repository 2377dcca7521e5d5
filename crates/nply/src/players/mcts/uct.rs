//! The four steps of UCT: select, expand, play out, back up.

use rand::seq::SliceRandom;

use super::node::{Node, Window};
use crate::game::drawn;
use crate::players::playout::playout;
use crate::random::Random;
use crate::repetition::is_threefold;
use crate::{Bounds, Game, MAX_PLIES, Outcome, Query};

pub(super) const ROOT: usize = 0;
/// A node's tallies hold no more.
const MOST_VISITS: u32 = i32::MAX as u32;

/// A tree in one arena. Each path has nodes of its own, so no proof is shared between paths.
pub(super) struct Tree<'a, G: Game> {
    pub(super) nodes: Vec<Node<G::Move>>,
    pub(super) query: &'a Query,
    /// The ply of the deepest node.
    pub(super) depth: u32,
    most_nodes: usize,
    /// The positions before the root, if the threefold rule holds.
    past: Option<&'a [G]>,
    /// The nodes from the root to where the search is, with their positions.
    path: Vec<(usize, G)>,
    random: Random,
}

impl<'a, G: Game> Tree<'a, G> {
    /// The root and its children, which are there whatever the limits.
    pub(super) fn new(root: &G, past: Option<&'a [G]>, query: &'a Query, memory: usize, random: Random) -> Self {
        let nodes = vec![Node::new::<G>(None, root.turn(), root.outcome(), root.turn(), 0)];
        let most_nodes = (memory / size_of::<Node<G::Move>>()).min(u32::MAX as usize);
        let mut tree = Tree { nodes, query, depth: 0, most_nodes, past, path: vec![(ROOT, root.clone())], random };
        tree.expand();
        tree.tighten(ROOT);
        tree
    }

    pub(super) fn children(&self, parent: usize) -> impl Iterator<Item = (usize, &Node<G::Move>)> + Clone {
        self.nodes[parent].children.clone().map(|child| (child as usize, &self.nodes[child as usize]))
    }

    /// Makes one playout. Returns false if there is nothing left to find out.
    pub(super) fn grow(&mut self) -> bool {
        self.path.truncate(1);
        let Some(window) = self.question().filter(|_| self.nodes[ROOT].visits < MOST_VISITS) else { return false };
        self.select(window);
        if self.nodes[self.here().0].visits > 0 && self.make_room() {
            self.expand();
        }
        let (_, leaf) = &self.path[self.path.len() - 1];
        let outcome = playout(leaf, &mut self.random);
        self.back_up(outcome);
        true
    }

    fn here(&self) -> (usize, &G) {
        let (node, position) = &self.path[self.path.len() - 1];
        (*node, position)
    }

    fn descend(&mut self, child: usize) {
        if let Some(mv) = self.nodes[child].mv {
            self.path.push((child, self.here().1.play(mv)));
        }
    }

    /// What to work on: who wins, then the exact value, then that of each other move if all are wanted.
    fn question(&mut self) -> Option<Window> {
        let finest = if self.query.outcome_only { Window::VERDICT } else { Window::EXACT };
        let bounds = self.nodes[ROOT].bounds;
        Window::VERDICT.within(bounds).or(finest.within(bounds)).or_else(|| {
            let open = self.children(ROOT).filter(|(_, child)| finest.within(child.bounds).is_some());
            let (child, _) = open.min_by_key(|(_, child)| child.visits).filter(|_| self.query.all_moves)?;
            self.descend(child);
            Some(finest)
        })
    }

    /// Goes down to a leaf, by the most appealing of the moves that bear on the question.
    fn select(&mut self, mut window: Window) {
        loop {
            let (here, _) = self.here();
            let parent = &self.nodes[here];
            let log_visits = f64::from(parent.visits.max(1)).ln();
            let open = self.children(here).filter_map(|(index, child)| {
                let window = window.within(parent.bounds)?.within(child.bounds)?;
                Some((index, window, child.appeal(parent.maximises, log_visits)))
            });
            let Some((child, narrower, _)) = open.max_by(|a, b| a.2.total_cmp(&b.2)) else { return };
            window = narrower;
            self.descend(child);
        }
    }

    /// Whether the limits on depth and memory allow the leaf its children.
    fn make_room(&mut self) -> bool {
        let ply = self.path.len() as u32 - 1;
        let needed = self.nodes.len() + self.here().1.moves().count();
        if ply >= self.query.depth.unwrap_or(MAX_PLIES).min(MAX_PLIES) || needed > self.most_nodes {
            return false;
        }
        // Left to itself, a vector would double past the limit.
        let capacity = needed.next_power_of_two().min(self.most_nodes);
        self.nodes.try_reserve_exact(capacity - self.nodes.len()).is_ok()
    }

    /// Gives the leaf its children, in random order so that ties favour none.
    fn expand(&mut self) {
        let (leaf, position) = &self.path[self.path.len() - 1];
        let (first, ply, root_side) = (self.nodes.len(), self.path.len() as u32, self.path[0].1.turn());
        for mv in position.moves() {
            let child = position.play(mv);
            self.nodes.push(Node::new::<G>(Some(mv), child.turn(), self.outcome(&child), root_side, ply));
            self.depth = self.depth.max(ply);
        }
        self.nodes[first..].shuffle(&mut self.random);
        self.nodes[*leaf].children = first as u32..self.nodes.len() as u32;
    }

    /// How the game ends if it goes on from the path to `position`.
    fn outcome(&self, position: &G) -> Option<Outcome> {
        let path = self.path.iter().map(|(_, position)| position);
        let repeats = || self.past.is_some_and(|past| is_threefold(past.iter().chain(path), position));
        position.outcome().or_else(|| repeats().then(drawn::<G>))
    }

    fn back_up(&mut self, outcome: Outcome) {
        let mut value = outcome.value(self.path[0].1.turn(), MAX_PLIES);
        let mut proof_spreads = true;
        for step in (0..self.path.len()).rev() {
            let node = self.path[step].0;
            proof_spreads = proof_spreads && self.tighten(node);
            value = self.nodes[node].record(value);
        }
    }

    /// Takes a node's bounds from its children, by minimax. Returns whether they changed.
    fn tighten(&mut self, node: usize) -> bool {
        let pick = if self.nodes[node].maximises { Ord::max } else { Ord::min };
        let both = |a: Bounds, b: Bounds| Bounds { lower: pick(a.lower, b.lower), upper: pick(a.upper, b.upper) };
        let Some(bounds) = self.children(node).map(|(_, child)| child.bounds).reduce(both) else { return false };
        std::mem::replace(&mut self.nodes[node].bounds, bounds) != bounds
    }
}
