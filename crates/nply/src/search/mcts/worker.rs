//! One thread's search, in the four steps of MCTS: select, expand, play out, back up.

use rand::seq::SliceRandom;

use super::node::{Node, Window};
use super::playout::{any_of, playout};
use super::policy::{Policy, with_care};
use super::puct::Guide;
use super::statistics::Code;
use super::tree::{ROOT, Tree, UctTerms};
use crate::platform::random::Random;
use crate::rules::countdown::Countdown;
use crate::rules::history::is_threefold;
use crate::rules::values::{drawn, unfinished};
use crate::{Bounds, Game, History, MAX_PLIES, Outcome, Query, Side, Value};

/// A node's tallies hold no more.
const MOST_VISITS: u32 = i32::MAX as u32;
/// The playouts between two looks at whether the move is certain.
const CERTAINTY_STRIDE: u32 = 32;

pub(super) struct MctsWorker<G: Game> {
    pub(super) tree: Tree,
    /// The move that leads to each node but the root.
    pub(super) moves: Vec<Option<G::Move>>,
    /// The ply of the deepest node that this search has added.
    pub(super) depth: u32,
    most_nodes: usize,
    /// The nodes from the root to where the search is, with their positions and countdowns.
    pub(super) path: Vec<usize>,
    pub(super) positions: Vec<(G, Countdown)>,
    policy: Policy<G>,
    pub(super) random: Random,
    /// Unless there is none, it makes no playouts.
    pub(super) guide: Guide<G>,
    /// Room for a list of moves.
    pub(super) list: Vec<G::Move>,
}

impl<G: Game> MctsWorker<G> {
    pub(super) fn new(root: &G, is_plain: bool, guide: Guide<G>, memory: usize, random: Random) -> MctsWorker<G> {
        let prior = if guide.is_none() { 0 } else { size_of::<f32>() };
        let terms_or_prior = if is_plain { size_of::<UctTerms>() } else { prior };
        let node_bytes = size_of::<Node>() + size_of::<Option<G::Move>>() + terms_or_prior;
        MctsWorker {
            tree: Tree::new(node(Code::default(), root, root.outcome(), 0), is_plain),
            moves: vec![None],
            depth: 0,
            most_nodes: (memory / node_bytes).min(u32::MAX as usize),
            path: Vec::new(),
            positions: Vec::new(),
            policy: Policy::new(),
            random,
            guide,
            list: Vec::new(),
        }
    }

    /// Keeps the part of the tree that is below the `played` moves, which lead to `root`; with none, nothing.
    pub(super) fn advance(&mut self, played: Option<&[G::Move]>, root: &G) {
        let child = |parent: usize, &mv| self.tree.nodes[parent].child_places().find(|&at| self.moves[at] == Some(mv));
        let plies = played.map_or(0, <[_]>::len);
        let place = played.and_then(|played| played.iter().try_fold(ROOT, child)).unwrap_or_else(|| {
            self.tree.nodes[ROOT] = node(Code::default(), root, root.outcome(), plies as u32);
            ROOT
        });
        let priors = &mut self.guide.priors;
        self.tree.reroot(place, plies, &mut |old, new| {
            self.moves[new] = self.moves[old];
            if let Some(&prior) = priors.get(old) {
                priors[new] = prior;
            }
        });
        self.moves.truncate(self.tree.nodes.len());
        priors.truncate(self.moves.len());
        self.moves[ROOT] = None;
    }

    /// Gives the root its children, which are there whatever the limits.
    pub(super) fn begin(&mut self, history: &History<G>) {
        self.stand_at(history);
        if !self.guide.is_none() && history.position().outcome().is_none() {
            self.widen_root(history);
        } else if self.tree.nodes[ROOT].children.is_empty() {
            self.expand(history);
        }
        self.depth = u32::from(!self.tree.nodes[ROOT].children.is_empty());
    }

    /// Takes the end of `history` for the position of the root.
    pub(super) fn stand_at(&mut self, history: &History<G>) {
        (self.path, self.positions) = (vec![ROOT], vec![(history.position().clone(), history.countdown())]);
    }

    pub(super) fn return_to_root(&mut self) {
        self.path.truncate(1);
        self.positions.truncate(1);
        self.policy.begin_playout();
    }

    /// Makes one playout. Returns false if there is nothing left to find out.
    pub(super) fn grow(&mut self, history: &History<G>, query: &Query) -> bool {
        self.return_to_root();
        let Some(mut window) = self.question(query).filter(|_| self.tree.nodes[ROOT].tally.visits < MOST_VISITS) else {
            return false;
        };
        if !self.guide.is_none() {
            self.simulate(history, query, window);
            return true;
        }
        while let Some((child, narrower)) = self.tree.select(self.here(), window) {
            self.descend(child);
            window = narrower;
        }
        if self.is_ripe() && self.make_room(query, self.positions[self.path.len() - 1].0.moves().count()) {
            self.expand(history);
        }
        let outcome = self.play_out();
        self.tree.back_up(&self.path, &self.policy.codes, outcome.value(Side::First, MAX_PLIES));
        true
    }

    pub(super) fn here(&self) -> usize {
        self.path[self.path.len() - 1]
    }

    #[inline(always)]
    pub(super) fn descend(&mut self, child: usize) {
        if let (Some(mv), Some((position, countdown))) = (self.moves[child], self.positions.last()) {
            if !self.tree.is_plain {
                self.policy.note(position, mv);
            }
            self.positions.push((position.play(mv), countdown.after(position, mv)));
            self.path.push(child);
        }
    }

    /// What to work on: who wins, then the exact value. If all moves are wanted, every other playout
    /// goes to the least tried of them; if the best few are, none does until the root is settled.
    fn question(&mut self, query: &Query) -> Option<Window> {
        let finest = if query.outcome_only { Window::VERDICT } else { Window::EXACT };
        let root = &self.tree.nodes[ROOT];
        let about_root = Window::VERDICT.within(root.bounds).or(finest.within(root.bounds));
        if query.ends_when_certain() && root.tally.visits.is_multiple_of(CERTAINTY_STRIDE) && self.is_move_certain() {
            return None;
        }
        if !query.all_moves || (about_root.is_some() && (query.lines.is_some() || root.tally.visits % 2 == 1)) {
            return about_root;
        }
        let (child, window) = self.tree.least_tried(finest)?;
        self.descend(child);
        Some(window)
    }

    /// As [`Query::move_only`] means it.
    fn is_move_certain(&self) -> bool {
        let (nodes, root) = (&self.tree.nodes, &self.tree.nodes[ROOT]);
        let bounds = |place: usize| nodes[place].bounds.flipped_if(!root.maximises);
        let standing = root.child_places().filter(|&child| G::HAS_MARGIN || bounds(child).upper >= Value::ZERO);
        let is_won = !G::HAS_MARGIN && !G::REPEATS && bounds(ROOT).lower > Value::ZERO;
        is_won || standing.count() == 1
    }

    /// Whether the leaf has had enough playouts to pay for its children.
    fn is_ripe(&self) -> bool {
        let leaf = &self.tree.nodes[self.here()];
        let siblings = self.path.iter().nth_back(1).map_or(0, |&parent| self.tree.nodes[parent].children.len());
        let needed = if self.tree.is_plain { 1 } else { 2 + siblings as u32 / 10 };
        leaf.children.is_empty() && leaf.tally.visits >= needed
    }

    /// Whether the limits on depth and memory allow the leaf so many `children`.
    pub(super) fn make_room(&mut self, query: &Query, children: usize) -> bool {
        let (ply, length) = (self.path.len() - 1, self.moves.len());
        let needed = length + children;
        if ply as u32 >= query.depth.unwrap_or(MAX_PLIES).min(MAX_PLIES) || needed > self.most_nodes {
            return false;
        }
        // Left to itself, a vector would double past the limit.
        let more = needed.next_power_of_two().min(self.most_nodes) - length;
        self.tree.nodes.try_reserve_exact(more).is_ok() && self.moves.try_reserve_exact(more).is_ok()
    }

    /// Gives the leaf its children, in random order so that ties favour none.
    fn expand(&mut self, history: &History<G>) {
        let (first, ply) = (self.moves.len(), self.path.len());
        self.moves.extend(self.positions[ply - 1].0.moves().map(Some));
        self.moves[first..].shuffle(&mut self.random);
        for &mv in self.moves[first..].iter().flatten() {
            self.tree.nodes.push(self.child(history, mv));
            self.depth = self.depth.max(ply as u32);
        }
        self.tree.adopt(&self.path, first);
        self.tree.expect(self.here(), &self.policy.mast);
    }

    /// A new node for `mv` from the leaf.
    #[inline]
    pub(super) fn child(&self, history: &History<G>, mv: G::Move) -> Node {
        let (position, countdown) = &self.positions[self.path.len() - 1];
        let child = position.play(mv);
        let is_drawn = || {
            let path = self.positions[1..].iter().map(|(position, _)| position);
            countdown.after(position, mv).is_over() || is_threefold(history.positions().iter().chain(path), &child)
        };
        let outcome = child.outcome().or_else(|| is_drawn().then(drawn::<G>));
        node(Code::of(position.turn(), mv), &child, outcome, self.path.len() as u32)
    }

    fn play_out(&mut self) -> Outcome {
        let MctsWorker { policy, random, list, tree, .. } = self;
        let (leaf, countdown) = &self.positions[self.path.len() - 1];
        if tree.is_plain {
            return playout(leaf, *countdown, list, random, |_, _, moves, random| any_of(moves, random));
        }
        let outcome = playout(
            leaf,
            *countdown,
            list,
            random,
            #[inline(always)]
            |position, countdown, moves, random| {
                let mv = policy.choose(position, moves, random);
                policy.note(position, with_care(position, countdown, moves, mv))
            },
        );
        policy.learn(outcome);
        outcome
    }
}

/// The node of `position`, `ply` plies below the root.
#[inline]
fn node<G: Game>(code: Code, position: &G, outcome: Option<Outcome>, ply: u32) -> Node {
    let bounds = outcome.map_or(unfinished::<G>(ply), |outcome| Bounds::exactly(outcome.value(Side::First, ply)));
    Node::new(code, position.turn() == Side::First, bounds)
}
