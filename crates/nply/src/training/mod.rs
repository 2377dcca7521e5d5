//! Evaluations that are learned: what a game supplies, and what training makes of it.
//!
//! A game lists the [`Features`] of a position. The `nply-learn` crate finds
//! [`Weights`] for them by self-play, and those give an [`Evaluator`](crate::Evaluator).

mod errors;
mod features;
mod file;
mod weights;

pub(crate) use errors::ErrorTable;
pub use errors::{ErrorModel, ErrorSample};
pub use features::{Features, Layout};
pub use file::WeightsError;
pub use weights::{Progress, Weights};
