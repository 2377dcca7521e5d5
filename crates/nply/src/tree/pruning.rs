//! How much of the tree each search visits.

use super::progress::Reporter;
use super::survey::within_max_plies;
use super::{Ply, Survey, SurveyError};
use crate::{Engine, Error, Evaluator, Game, Query, Textbook};

/// The nodes that each search visits to look to one depth, the root among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pruning {
    /// The count of the tree at that depth.
    pub count: Ply,
    /// Those of [`minimax`](crate::minimax()): the whole tree.
    pub minimax: u64,
    /// Those of [`alphabeta`](crate::alphabeta()), which takes moves in the game's order.
    pub alphabeta: u64,
    /// Those of a new [`Engine`] on one thread, with its shallower passes.
    pub pvs: u64,
}

impl Pruning {
    /// The effective branching factor of a search that visits `nodes` at this
    /// depth: the number of moves that every position would have in an even tree of that size.
    pub fn branching_factor(&self, nodes: u64) -> f64 {
        let size = |factor: f64| (0..self.count.ply).fold(1.0, |below: f64, _| 1.0 + factor * below);
        let (mut low, mut high) = (0.0, nodes as f64);
        for _ in 0..100 {
            let middle = (low + high) / 2.0;
            if size(middle) < nodes as f64 { low = middle } else { high = middle }
        }
        high
    }
}

impl Survey {
    /// Searches to each depth in turn with `evaluator`, and counts what each search visits.
    pub fn pruning<G: Game>(&self, root: &G, evaluator: &Evaluator<G>) -> Result<Vec<Pruning>, SurveyError> {
        if const { G::HAS_CHANCE } {
            return Err(Error::NotForDice("the comparison of minimax, alpha-beta and PVS").into());
        }
        let mut rows = Vec::new();
        for depth in 1..=self.depth {
            // Minimax skips nothing, so a count gives its visits far sooner than running it would.
            let Some(&count) = self.clone().depth(depth).count(root)?.get(depth as usize - 1) else { break };
            Reporter::start(self, depth, 1, None);
            let query = Query::new().depth(depth).stop(self.stop.clone());
            let alphabeta = Textbook::alphabeta().evaluator(evaluator.clone()).search(root, &query)?.nodes;
            let pvs = Engine::new().evaluator(evaluator.clone()).memory(self.memory).search(root, &query)?.nodes;
            if self.stop.is_stopped() {
                break;
            }
            rows.push(Pruning { count, minimax: count.total + 1, alphabeta, pvs });
        }
        Ok(within_max_plies(rows)?)
    }
}
