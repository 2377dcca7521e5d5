//! The tree with a game's moves: walking down it, adding nodes, and keeping it for the next move.

use super::node::{Node, Window};
use super::path::Path;
use super::statistics::Code;
use super::tree::{ROOT, Tree, UctTerms};
use crate::rules::history::is_threefold;
use crate::rules::values::{drawn, unfinished};
use crate::{Bounds, Game, History, MAX_PLIES, Outcome, Query, Side, Value};

/// A node's tallies hold no more.
pub(super) const MOST_VISITS: u32 = i32::MAX as u32;
/// The playouts between two looks at whether the move is certain.
const CERTAINTY_STRIDE: u32 = 32;

pub(super) struct GameTree<G: Game> {
    pub(super) tree: Tree,
    /// The move that leads to each node but the root.
    pub(super) moves: Vec<Option<G::Move>>,
    /// The prior of each of those. A tree that makes playouts has none.
    pub(super) priors: Vec<f32>,
    /// The ply of the deepest node that this search has added.
    pub(super) depth: u32,
    most_nodes: usize,
}

impl<G: Game> GameTree<G> {
    pub(super) fn new(root: &G, is_plain: bool, has_priors: bool, memory: usize) -> GameTree<G> {
        let priors = if has_priors { vec![1.0] } else { Vec::new() };
        let terms_or_prior = if is_plain { size_of::<UctTerms>() } else { size_of_val(&priors[..]) };
        let node_bytes = size_of::<Node>() + size_of::<Option<G::Move>>() + terms_or_prior;
        GameTree {
            tree: Tree::new(node(Code::default(), root, root.outcome(), 0), is_plain),
            moves: vec![None],
            priors,
            depth: 0,
            most_nodes: (memory / node_bytes).min(u32::MAX as usize),
        }
    }

    pub(super) fn node(&self, place: usize) -> &Node {
        &self.tree.nodes[place]
    }

    /// The node that `mv` leads to from `parent`, if there is one yet.
    pub(super) fn child(&self, parent: usize, mv: G::Move) -> Option<usize> {
        self.node(parent).child_places().find(|&child| self.moves[child] == Some(mv))
    }

    /// Keeps the part of the tree that is below the `played` moves, which lead to `root`; with none, nothing.
    pub(super) fn advance(&mut self, played: Option<&[G::Move]>, root: &G) {
        let plies = played.map_or(0, <[_]>::len);
        let known = played.and_then(|played| played.iter().try_fold(ROOT, |parent, &mv| self.child(parent, mv)));
        let place = known.unwrap_or_else(|| {
            self.tree.nodes[ROOT] = node(Code::default(), root, root.outcome(), plies as u32);
            ROOT
        });
        self.tree.reroot(place, plies, &mut |old, new| {
            self.moves[new] = self.moves[old];
            if let Some(&prior) = self.priors.get(old) {
                self.priors[new] = prior;
            }
        });
        self.moves.truncate(self.tree.nodes.len());
        self.priors.truncate(self.moves.len());
        self.moves[ROOT] = None;
    }

    #[inline(always)]
    pub(super) fn descend(&self, path: &mut Path<G>, child: usize) {
        if let (Some(mv), Some((position, countdown))) = (self.moves[child], path.positions.last()) {
            if !self.tree.is_plain {
                path.line.note(position, mv);
            }
            path.positions.push((position.play(mv), countdown.after(position, mv)));
            path.nodes.push(child);
        }
    }

    /// Starts `path` anew, with what to work on: who wins, then the exact value. `None` if nothing is left to find out.
    ///
    /// If all moves are wanted, every other playout goes to the least tried of them; if the best few are, none does
    /// until the root is settled.
    #[inline]
    pub(super) fn question(&self, path: &mut Path<G>, query: &Query) -> Option<Window> {
        path.return_to_root();
        let finest = if query.outcome_only { Window::VERDICT } else { Window::EXACT };
        let (bounds, visits) = (self.node(ROOT).bounds, self.node(ROOT).tally.visits);
        let about_root = Window::VERDICT.within(bounds).or(finest.within(bounds));
        let is_time_to_look = query.ends_when_certain() && visits.is_multiple_of(CERTAINTY_STRIDE);
        if visits >= MOST_VISITS || (is_time_to_look && self.is_move_certain()) {
            return None;
        }
        if !query.all_moves || (about_root.is_some() && (query.lines.is_some() || visits % 2 == 1)) {
            return about_root;
        }
        let (child, window) = self.tree.least_tried(finest)?;
        self.descend(path, child);
        Some(window)
    }

    /// As [`Query::move_only`] means it.
    fn is_move_certain(&self) -> bool {
        let root = self.node(ROOT);
        let bounds = |place: usize| self.node(place).bounds.flipped_if(!root.maximises);
        let standing = root.child_places().filter(|&child| G::HAS_MARGIN || bounds(child).upper >= Value::ZERO);
        let is_won = !G::HAS_MARGIN && !G::REPEATS && bounds(ROOT).lower > Value::ZERO;
        is_won || standing.count() == 1
    }

    /// Whether the end of `path` is a leaf that has had enough playouts to pay for its children.
    pub(super) fn is_ripe(&self, path: &Path<G>) -> bool {
        let leaf = self.node(path.here());
        let siblings = path.nodes.iter().nth_back(1).map_or(0, |&parent| self.node(parent).children.len());
        let needed = if self.tree.is_plain { 1 } else { 2 + siblings as u32 / 10 };
        leaf.children.is_empty() && leaf.tally.visits >= needed
    }

    /// Whether the limits on depth and memory allow the end of `path` so many `children`.
    pub(super) fn make_room(&mut self, path: &Path<G>, query: &Query, children: usize) -> bool {
        let length = self.moves.len();
        let needed = length + children;
        if path.ply() as u32 >= query.depth.unwrap_or(MAX_PLIES).min(MAX_PLIES) || needed > self.most_nodes {
            return false;
        }
        // Left to itself, a vector would double past the limit.
        let more = needed.next_power_of_two().min(self.most_nodes) - length;
        self.tree.nodes.try_reserve_exact(more).is_ok() && self.moves.try_reserve_exact(more).is_ok()
    }

    /// Makes the nodes from `first` on the children of the end of `path`.
    pub(super) fn adopt(&mut self, path: &Path<G>, first: usize) {
        if first < self.moves.len() {
            self.depth = self.depth.max(path.ply() as u32 + 1);
        }
        self.tree.adopt(&path.nodes, first);
    }
}

/// A new node for `mv` from the end of `path`, whose root is the end of `history`.
#[inline]
pub(super) fn new_child<G: Game>(history: &History<G>, path: &Path<G>, mv: G::Move) -> Node {
    let (position, countdown) = &path.positions[path.ply()];
    let child = position.play(mv);
    let is_drawn = || {
        let below_root = path.positions[1..].iter().map(|(position, _)| position);
        countdown.after(position, mv).is_over() || is_threefold(history.positions().iter().chain(below_root), &child)
    };
    let outcome = child.outcome().or_else(|| is_drawn().then(drawn::<G>));
    node(Code::of(position.turn(), mv), &child, outcome, path.ply() as u32 + 1)
}

/// The node of `position`, `ply` plies below the root.
#[inline]
fn node<G: Game>(code: Code, position: &G, outcome: Option<Outcome>, ply: u32) -> Node {
    let bounds = outcome.map_or(unfinished::<G>(ply), |outcome| Bounds::exactly(outcome.value(Side::First, ply)));
    Node::new(code, position.turn() == Side::First, bounds)
}
