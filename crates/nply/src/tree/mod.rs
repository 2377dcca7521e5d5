//! Counting, building and inspecting a game's tree.
//!
//! [`count`] and [`build`] need only a depth. A [`Survey`] adds threads, limits
//! and progress, and also finds distinct positions, estimates and pruning.
//!
//! ```
//! # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/doctests/nim.rs")); }
//! # use {nim::Nim, nply::Side};
//! use nply::tree::{self, Survey};
//!
//! let start = Nim { stones: 10, turn: Side::First };
//! let nodes: Vec<u64> = tree::count(&start, 3)?.iter().map(|ply| ply.nodes).collect();
//! assert_eq!(nodes, [3, 9, 27]);
//! assert_eq!(Survey::new(3).distinct(&start)?, [3, 5, 7]);
//!
//! let tree = tree::build(&start, 2)?;
//! let left: Vec<u32> = tree.root().children().map(|child| child.position().stones).collect();
//! assert_eq!(left, [9, 8, 7]);
//! # Ok::<(), tree::SurveyError>(())
//! ```

mod alpha_beta;
mod arena;
mod averaging;
mod back_up;
mod bucket;
mod build;
mod count;
mod distinct;
mod error;
mod estimate;
mod export;
mod layer;
mod merge;
mod perft;
mod ply;
mod progress;
mod pruning;
mod survey;
#[cfg(test)]
mod tests;
mod workers;

pub use arena::{Node, Tree};
pub use error::SurveyError;
pub use estimate::{Estimate, Interval};
pub use export::Export;
#[doc(hidden)]
pub use export::lone_board::board_svg;
pub use ply::{Outcomes, Ply};
pub use pruning::Pruning;
pub use survey::{Progress, Survey};

use crate::Game;

/// Counts the nodes at each ply down to `depth`, on one thread, without building the tree.
#[doc(alias = "perft")]
pub fn count<G: Game>(root: &G, depth: u32) -> Result<Vec<Ply>, SurveyError> {
    Survey::new(depth).count(root)
}

/// Builds the tree down to `depth`, in at most 1 GB.
pub fn build<G: Game>(root: &G, depth: u32) -> Result<Tree<G>, SurveyError> {
    Survey::new(depth).build(root)
}
