//! Random graphs as games, with rolls, cycles, extra turns, draws and margins.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use nply::{Evaluator, Game, Outcome, Side, Value};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) turn: Side,
    pub(crate) is_chance: bool,
    /// Where each move leads, and its weight.
    pub(crate) moves: Vec<(usize, u32)>,
    /// The first side's, in a node that has no moves and is no roll.
    pub(crate) lead: i32,
}

#[derive(Clone, Debug)]
pub(crate) struct Graph<const MARGIN: bool> {
    pub(crate) nodes: Arc<Vec<Node>>,
    pub(crate) at: usize,
    pub(crate) is_indexed: bool,
}

impl<const MARGIN: bool> Graph<MARGIN> {
    pub(crate) fn new(nodes: Vec<Node>) -> Self {
        Graph { nodes: Arc::new(nodes), at: 0, is_indexed: false }
    }

    /// The last three of its nodes are ends. Unless it `may_stall`, only a roll leads back, and the first never does.
    pub(crate) fn random(seed: u64, size: usize, may_stall: bool) -> Self {
        let (mut random, widest) = (Xoshiro256PlusPlus::seed_from_u64(seed), if MARGIN { 9 } else { 1 });
        let node = |at: usize| {
            let (is_end, is_chance) = (at + 3 >= size, random.random_bool(0.5));
            let most = if may_stall { 2 } else { [2, 3, 3, 10][random.random_range(0..4)] };
            let moves = (0..if is_end { 0 } else { random.random_range(1..=most) }).map(|place| {
                let first = if may_stall || (is_chance && place > 0) { 0 } else { at + 1 };
                (random.random_range(first..size), random.random_range(u32::from(place == 0)..5))
            });
            let (moves, turn) = (moves.collect(), Side::BOTH[random.random_range(0..2)]);
            Node { turn, is_chance: is_chance && !is_end, moves, lead: random.random_range(-widest..=widest) }
        };
        Graph::new((0..size).map(node).collect())
    }

    pub(crate) fn at(&self, at: usize) -> Self {
        Graph { at, ..self.clone() }
    }

    fn node(&self) -> &Node {
        &self.nodes[self.at]
    }

    /// Each node's mean for its side to move, by plain fixed-point iteration.
    pub(crate) fn means(&self) -> Vec<f64> {
        let mut means = vec![0.0; self.nodes.len()];
        let sign = |node: &Node| if node.turn == Side::First { 1.0 } else { -1.0 };
        loop {
            let backed_up = |node: &Node| {
                let after = node.moves.iter().map(|&(to, weight)| (means[to], f64::from(weight)));
                match () {
                    () if node.moves.is_empty() => node.lead.into(),
                    () if node.is_chance => {
                        after.clone().map(|(mean, weight)| mean * weight).sum::<f64>()
                            / after.map(|it| it.1).sum::<f64>()
                    }
                    () => sign(node) * after.map(|(mean, _)| sign(node) * mean).fold(f64::MIN, f64::max),
                }
            };
            let next: Vec<f64> = self.nodes.iter().map(backed_up).collect();
            if next.iter().zip(&means).all(|(new, old)| (new - old).abs() < 1e-14) {
                return self.nodes.iter().zip(next).map(|(node, mean)| sign(node) * mean).collect();
            }
            means = next;
        }
    }

    /// The mean of node 0 where play may never end, and iteration may go wrong: by trying every pair of strategies.
    /// No decision may have more than two moves.
    pub(crate) fn mean_by_strategies(&self) -> f64 {
        let strategies = |side: Side| {
            let is_choice = |node: &Node| node.turn == side && !node.is_chance && node.moves.len() == 2;
            let own: usize = self.nodes.iter().enumerate().map(|(at, it)| usize::from(is_choice(it)) << at).sum();
            (0..=own).filter(move |picks| picks & !own == 0)
        };
        let mean = |picks: usize| {
            let mut nodes = (*self.nodes).clone();
            for (at, node) in nodes.iter_mut().enumerate().filter(|(_, it)| !it.is_chance && it.moves.len() == 2) {
                node.moves.remove(picks >> at & 1);
            }
            Graph::<MARGIN>::new(nodes).means()[0]
        };
        let worst = |ours| strategies(!self.nodes[0].turn).map(|theirs| mean(ours | theirs)).fold(f64::MAX, f64::min);
        strategies(self.nodes[0].turn).map(worst).fold(f64::MIN, f64::max)
    }
}

impl<const MARGIN: bool> Game for Graph<MARGIN> {
    type Move = usize;
    const HAS_CHANCE: bool = true;
    const HAS_MARGIN: bool = MARGIN;
    const MAX_MARGIN: u32 = if MARGIN { 9 } else { 1000 };

    fn turn(&self) -> Side {
        self.node().turn
    }

    fn moves(&self) -> impl Iterator<Item = usize> {
        0..self.node().moves.len()
    }

    fn play(&self, mv: usize) -> Self {
        self.at(self.node().moves[mv].0)
    }

    fn outcome(&self) -> Option<Outcome> {
        let outcome = Outcome::by_margin(Side::First, self.node().lead);
        let outcome = if MARGIN { outcome } else { outcome.winner().map_or(Outcome::DRAW, Outcome::win) };
        (self.node().moves.is_empty() && !self.is_chance()).then_some(outcome)
    }

    fn is_chance(&self) -> bool {
        self.node().is_chance
    }

    fn chance_weight(&self, roll: usize) -> u32 {
        self.node().moves[roll].1
    }

    /// As badly distributed as a key may be.
    fn key(&self) -> u64 {
        self.at as u64
    }

    fn tablebase_size(&self) -> u64 {
        if self.is_indexed { self.nodes.len() as u64 } else { 0 }
    }

    fn tablebase_index(&self) -> u64 {
        if self.is_indexed { self.at as u64 } else { 0 }
    }

    fn tablebase_position(&self, index: u64) -> Self {
        self.at(index as usize)
    }

    fn evaluator() -> Evaluator<Self> {
        Evaluator::from_fn(|position: &Self| Value::hundredths((position.at as i32 * 137) % 500 - 250))
    }
}

impl<const MARGIN: bool> PartialEq for Graph<MARGIN> {
    fn eq(&self, other: &Self) -> bool {
        self.at == other.at
    }
}

impl<const MARGIN: bool> Eq for Graph<MARGIN> {}

impl<const MARGIN: bool> Hash for Graph<MARGIN> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.at.hash(state);
    }
}

/// A node of the first side with these `moves`.
pub(crate) fn node(is_chance: bool, moves: &[(usize, u32)]) -> Node {
    Node { turn: Side::First, is_chance, moves: moves.to_vec(), lead: 0 }
}

pub(crate) fn end(lead: i32) -> Node {
    Node { lead, ..node(false, &[]) }
}
