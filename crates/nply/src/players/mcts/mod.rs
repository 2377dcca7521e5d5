//! Monte Carlo tree search (MCTS) that proves what it can, as MCTS-Solver and score-bounded MCTS do.
//!
//! Besides the usual tally of playouts, each node keeps bounds on its true
//! value. The descent skips moves that those bounds rule out, as alpha-beta
//! would, so a search first proves who wins and then by how much, or how soon.

mod node;
mod report;
mod uct;

use rand::RngExt;

use super::choosing::legal_moves;
use crate::limits::Limits;
use crate::random::{Random, seeded};
use crate::{Analysis, Error, Game, History, Player, Query, Thinking};
use uct::Tree;

/// The limit of a query that sets neither nodes nor time.
const DEFAULT_PLAYOUTS: u64 = 10_000;
/// Progress is reported after this many playouts, and then each time they double.
const FIRST_REPORT: u64 = 1024;

/// Monte Carlo tree search (UCT) that proves wins and losses as it goes. It
/// needs no evaluation, and is both a [`Player`] and a way to analyse.
///
/// A query's [node limit](Query::nodes) counts playouts, and its
/// [depth](Query::depth) bounds the tree. With no limit on nodes or time, a
/// search makes 10,000 playouts. An estimate is the playouts' mean margin or,
/// in a game without one, their mean result from -1 to +1.
///
/// ```
/// # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/doctests/nim.rs")); }
/// # use {nim::Nim, nply::Side};
/// use nply::{Query, players::Mcts};
///
/// let analysis = Mcts::new().search(&Nim { stones: 10, turn: Side::First }, &Query::new().nodes(5000))?;
/// assert_eq!(analysis.best(), Some(2));
/// assert_eq!(analysis.score.to_string(), "win in 5");
/// # Ok::<(), nply::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
#[doc(alias("UCT", "MCTS-Solver"))]
pub struct Mcts {
    memory: usize,
    random: Random,
    query: Query,
}

impl Mcts {
    /// A search with seed 0 and up to 256 MB.
    pub fn new() -> Mcts {
        Mcts { memory: 256 << 20, random: seeded(0), query: Query::new() }
    }

    /// Lets the tree grow to at most `bytes`. Playouts go on from the leaves of a full tree.
    pub fn memory(self, bytes: usize) -> Mcts {
        Mcts { memory: bytes, ..self }
    }

    /// Makes its random choices from this seed.
    pub fn seed(self, seed: u64) -> Mcts {
        Mcts { random: seeded(seed), ..self }
    }

    /// The limits on each move that it makes as a [`Player`]. The stop is that of each [`Thinking`].
    pub fn query(self, query: Query) -> Mcts {
        Mcts { query, ..self }
    }

    /// Searches until a limit of the query or a proof.
    pub fn search<G: Game>(&self, position: &G, query: &Query) -> Result<Analysis<G>, Error> {
        self.search_with(position, query, |_| {})
    }

    /// As [`search`](Mcts::search), and now and then hands what it has found to `report`.
    pub fn search_with<G: Game>(
        &self,
        position: &G,
        query: &Query,
        mut report: impl FnMut(&Analysis<G>),
    ) -> Result<Analysis<G>, Error> {
        Ok(run(Tree::new(position, None, query, self.memory, self.random.clone()), query, &mut report))
    }

    /// Chooses a move in a game in play, where the threefold rule holds.
    pub(super) fn choose_within<G: Game>(
        &mut self,
        query: &Query,
        history: &History<G>,
        thinking: &mut Thinking<'_, G>,
    ) -> Result<G::Move, Error> {
        if let [only] = legal_moves(history)?[..] {
            return Ok(only);
        }
        let query = query.clone().stop(thinking.stop().clone());
        let past = &history.positions()[..history.moves().len()];
        let tree = Tree::new(history.position(), Some(past), &query, self.memory, seeded(self.random.random()));
        run(tree, &query, &mut |analysis| thinking.report(analysis)).best().ok_or(Error::GameOver)
    }
}

impl Default for Mcts {
    fn default() -> Mcts {
        Mcts::new()
    }
}

impl<G: Game> Player<G> for Mcts {
    fn choose(&mut self, history: &History<G>, thinking: &mut Thinking<'_, G>) -> Result<G::Move, Error> {
        self.choose_within(&self.query.clone(), history, thinking)
    }
}

fn run<G: Game>(mut tree: Tree<'_, G>, query: &Query, report: &mut dyn FnMut(&Analysis<G>)) -> Analysis<G> {
    let playouts = query.nodes.unwrap_or(if query.time.is_some() { u64::MAX } else { DEFAULT_PLAYOUTS });
    let limits = Limits::start(&query.clone().nodes(playouts));
    let mut playouts = 0;
    let mut summarise = |tree: &Tree<'_, G>, nodes: u64| {
        let analysis = Analysis { nodes, elapsed: limits.elapsed(), ..tree.analysis() };
        report(&analysis);
        analysis
    };
    while !limits.are_reached(playouts) && tree.grow() {
        playouts += 1;
        if playouts >= FIRST_REPORT && playouts.is_power_of_two() {
            summarise(&tree, playouts);
        }
    }
    summarise(&tree, playouts)
}
