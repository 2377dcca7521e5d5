//! Networks with one hidden layer, in integers: NNUE, the efficiently updatable neural network.
//!
//! Each input has a row with a weight for every hidden unit, and a unit's *sum* adds up the rows of the inputs that
//! are present. Each phase has a [`Head`], which turns the sums into a value.

mod accumulator;
#[cfg(target_arch = "x86_64")]
mod avx2;
mod kernel;
mod over_features;
mod stored;
#[cfg(test)]
mod tests;

pub(super) use accumulator::{Accumulator, Tables};
pub use kernel::BLOCK;
pub(super) use kernel::{Kernel, Lanes, Pairs, Row};
pub(super) use over_features::over_features;
pub use stored::{Head, Network};
