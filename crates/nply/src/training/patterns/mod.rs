//! The pattern network, in integers: a value and a policy from small windows around each cell.
//!
//! What a window holds picks a row of 32 channels from a table, which like windows share. A cell's *activations* are
//! the positive part of the sum of its windows' rows. All cells are pooled, and a small head gives the value.
//! A move's logit adds up a score for each of its spots, from that cell's activations and the head.

mod accumulator;
mod evaluator;
mod index;
mod layout;
mod spots;
mod stored;
#[cfg(test)]
mod tests;

pub(super) use evaluator::evaluator;
pub use index::{LEGAL_FLAGS, RowIndex};
pub use layout::{CellMap, MOST_CELLS, MOST_PATTERNS, Meaning, PatternLayout, Window};
pub(super) use spots::SpotLister;
pub use spots::{ROLES, Spots};
pub use stored::{GROUPS, LEAK_BITS, Layer, Layers, POOLED, PatternNetwork, ROW_BITS, Shape};
