//! Monte Carlo tree search (MCTS) that proves what it can, as MCTS-Solver and score-bounded MCTS do.
//!
//! Besides the usual tally of playouts, each node keeps bounds on its true
//! value. The descent skips moves that those bounds rule out, as alpha-beta
//! would, so a search first proves who wins and then by how much, or how soon.

pub(crate) mod forest;
pub(crate) mod gumbel;
mod node;
pub(crate) mod playout;
mod policy;
mod puct;
mod ranking;
mod report;
mod statistics;
pub(crate) mod threads;
mod tree;
mod worker;
