//! The matches of a training run: which model learns best, which search suits its weights, and how strong they are.

mod contest;
mod race;
mod trial;

pub use contest::{Effort, MOVE_TIME, MatchScore};
pub use race::Race;
pub use trial::{Trial, Trials, deciding_match};
