//! Monte Carlo tree search (MCTS) that proves what it can, as MCTS-Solver and score-bounded MCTS do.
//!
//! Besides the usual tally of playouts, each node keeps bounds on its true
//! value. The descent skips moves that those bounds rule out, as alpha-beta
//! would, so a search first proves who wins and then by how much, or how soon.

mod game_tree;
pub(crate) mod growth;
pub(crate) mod gumbel;
mod helper;
mod node;
mod path;
pub(crate) mod playout;
mod policy;
mod puct;
mod ranking;
mod report;
pub(crate) mod search;
mod statistics;
mod tree;
mod worker;
