//! What was played from a position, in many games; and what its opening is called.

mod exploration;
mod index;
mod names;

pub use exploration::{Continuation, Exploration, Tally};
pub use index::{Archive, Listed};
pub use names::OpeningNames;
