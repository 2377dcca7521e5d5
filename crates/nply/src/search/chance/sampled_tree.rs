//! One thread's tree, in the four steps of MCTS: select, expand, play out, back up.

use std::ops::Range;

use rand::Rng;
use rand::seq::SliceRandom;

use super::playout::playout;
use crate::platform::cpu::{compiled_for, with_cpu};
use crate::platform::random::Random;
use crate::rules::chance::{BadWeights, is_roll_due, roll_for, rolls};
use crate::{Game, MAX_PLIES, Query, Side};

const ROOT: usize = 0;
/// How strongly UCT favours moves that it has tried little, in units of the playouts' root mean square.
const EXPLORATION: f32 = 1.0;
/// A leaf gets its children after so many playouts. Most are never reached again, since the dice differ.
const RIPE: u32 = 8;

struct Node<M> {
    /// The move that leads here.
    mv: Option<M>,
    /// That of the move, if it is a roll.
    probability: f32,
    children: Range<u32>,
    /// Whether the first side is to move.
    maximises: bool,
    visits: u32,
    /// Of the playouts' means, for the first side.
    sum: f64,
}

/// What the playouts say of a move of the root, for the side to move there.
pub(super) struct Branch<M> {
    pub(super) line: Vec<M>,
    pub(super) probability: f64,
    pub(super) visits: u64,
    pub(super) mean: f64,
}

impl<M> Branch<M> {
    /// Adds what another tree says of the same move.
    pub(super) fn merge(&mut self, other: &Branch<M>) {
        self.visits += other.visits;
        self.mean += (other.mean - self.mean) * other.visits as f64 / self.visits.max(1) as f64;
    }
}

pub(super) struct SampledTree<G: Game> {
    root: G,
    /// Children come after their parents.
    nodes: Vec<Node<G::Move>>,
    most_nodes: usize,
    /// The most decisions on a path: so far, and at all.
    pub(super) depth: u32,
    deepest: u32,
    /// Whether every other playout goes to the least tried of the root's moves.
    scores_all: bool,
    /// The sum of the squares of the playouts' means.
    squares: f64,
    random: Random,
    path: Vec<usize>,
    list: Vec<G::Move>,
}

impl<G: Game> SampledTree<G> {
    /// The root has its children, whatever the limits.
    pub(super) fn new(root: &G, query: &Query, memory: usize, random: Random) -> Result<Self, BadWeights> {
        let mut tree = SampledTree {
            root: root.clone(),
            nodes: vec![Node::new(None, 0.0, root)],
            most_nodes: (memory / size_of::<Node<G::Move>>()).min(u32::MAX as usize),
            depth: 0,
            deepest: query.depth.unwrap_or(u32::MAX),
            scores_all: query.all_moves,
            squares: 0.0,
            random,
            path: Vec::new(),
            list: Vec::new(),
        };
        tree.expand(ROOT, root).map(|()| tree)
    }

    pub(super) fn playouts(&self) -> u64 {
        self.nodes[ROOT].visits.into()
    }

    /// Makes one playout. Returns false if the tallies hold no more.
    pub(super) fn grow(&mut self) -> Result<bool, BadWeights> {
        let (mut position, mut node, mut decisions) = (self.root.clone(), ROOT, 0);
        self.path.clear();
        self.path.push(ROOT);
        while let Some((child, mv)) = self.select(node, &position)? {
            decisions += u32::from(!position.is_chance());
            (position, node) = (position.play(mv), child);
            self.path.push(node);
        }
        self.depth = self.depth.max(decisions);
        let is_ripe = self.nodes[node].visits >= RIPE && decisions < self.deepest;
        if is_ripe && self.path.len() < MAX_PLIES as usize && self.make_room(position.moves().count()) {
            self.expand(node, &position)?;
        }
        let mean = with_cpu!(|cpu| compiled_for!(cpu, || playout(&position, &mut self.random, &mut self.list)))?;
        self.squares += mean * mean;
        for &node in &self.path {
            self.nodes[node].visits += 1;
            self.nodes[node].sum += mean;
        }
        Ok(self.nodes[ROOT].visits < u32::MAX)
    }

    /// The child to go on with, and its move. A leaf has none.
    #[inline(always)]
    fn select(&mut self, parent: usize, position: &G) -> Result<Option<(usize, G::Move)>, BadWeights> {
        let (node, mut places) = (&self.nodes[parent], self.nodes[parent].child_places());
        let child = if places.len() <= 1 {
            places.next()
        } else if position.is_chance() {
            let roll = roll_for(position, self.random.next_u64())?;
            places.find(|&child| self.nodes[child].mv == Some(roll))
        } else if parent == ROOT && self.scores_all && node.visits % 2 == 0 {
            places.min_by_key(|&child| self.nodes[child].visits)
        } else {
            let variance = if G::HAS_MARGIN { (self.squares / self.playouts().max(1) as f64).max(1.0) } else { 1.0 };
            let (doubt, sign) = (variance as f32 * (node.visits.max(1) as f32).ln(), node.sign() as f32);
            let appeal = |child: usize| match self.nodes[child].visits as f32 {
                0.0 => f32::MAX,
                visits => sign * self.nodes[child].sum as f32 / visits + EXPLORATION * (doubt / visits).sqrt(),
            };
            places.map(|child| (child, appeal(child))).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(child, _)| child)
        };
        Ok(child.and_then(|child| Some((child, self.nodes[child].mv?))))
    }

    /// Whether the memory allows so many `more` nodes.
    fn make_room(&mut self, more: usize) -> bool {
        let (length, needed) = (self.nodes.len(), self.nodes.len() + more);
        // Left to itself, a vector would double past the limit.
        let room = needed.next_power_of_two().min(self.most_nodes);
        more > 0 && needed <= room && self.nodes.try_reserve_exact(room - length).is_ok()
    }

    /// Gives a leaf its children. Moves come in random order, so that ties favour none.
    fn expand(&mut self, leaf: usize, position: &G) -> Result<(), BadWeights> {
        let first = self.nodes.len();
        let child = |(mv, probability)| Node::new(Some(mv), probability, &position.play(mv));
        if is_roll_due(position) {
            self.nodes.extend(rolls(position)?.map(child));
        } else {
            self.nodes.extend(position.moves().map(|mv| child((mv, 0.0))));
            self.nodes[first..].shuffle(&mut self.random);
        }
        self.nodes[leaf].children = first as u32..self.nodes.len() as u32;
        Ok(())
    }

    /// The root's moves. Their means are backed up by expectiminimax along the most tried moves,
    /// which leaves out both the luck of the tree's rolls and the playouts that only explored.
    pub(super) fn branches(&self) -> Vec<Branch<G::Move>> {
        let mut means = vec![0.0; self.nodes.len()];
        for (place, node) in self.nodes.iter().enumerate().rev() {
            let own = node.sum / f64::from(node.visits.max(1));
            let of = |child: usize| if self.nodes[child].visits >= RIPE { means[child] } else { own };
            let weighed = |child: usize| f64::from(self.nodes[child].probability) * of(child);
            means[place] = match self.favourite(place) {
                Some(child) => of(child),
                None if node.children.is_empty() => own,
                None => node.child_places().map(weighed).sum(),
            };
        }
        let branch = |child: usize| {
            let line = std::iter::successors(Some(child), |&node| self.favourite(node));
            Branch {
                line: line.filter_map(|node| self.nodes[node].mv).collect(),
                probability: self.nodes[child].probability.into(),
                visits: self.nodes[child].visits.into(),
                mean: self.nodes[ROOT].sign() * means[child],
            }
        };
        self.nodes[ROOT].child_places().map(branch).collect()
    }

    /// The most tried child, if there is a choice of them.
    fn favourite(&self, parent: usize) -> Option<usize> {
        let choices = self.nodes[parent].child_places().filter(|&child| self.nodes[child].probability == 0.0);
        choices.max_by_key(|&child| self.nodes[child].visits)
    }
}

impl<M> Node<M> {
    fn new<G: Game>(mv: Option<M>, probability: f64, position: &G) -> Node<M> {
        let maximises = position.turn() == Side::First;
        Node { mv, probability: probability as f32, children: 0..0, maximises, visits: 0, sum: 0.0 }
    }

    fn sign(&self) -> f64 {
        if self.maximises { 1.0 } else { -1.0 }
    }

    fn child_places(&self) -> Range<usize> {
        self.children.start as usize..self.children.end as usize
    }
}
