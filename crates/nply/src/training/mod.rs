//! Evaluations that are learned: what a game supplies, and what training makes of it.
//!
//! A game lists the [`Features`] of a position. The `nply-learn` crate finds
//! [`Weights`] for them by self-play, and those give an [`Evaluator`](crate::Evaluator).

mod error_model;
mod features;
mod file;
mod weights;

pub use features::Features;
pub use file::WeightsError;
pub use weights::Weights;
// For `nply-learn` alone, so that the model can change.
#[doc(hidden)]
pub use {error_model::ErrorModel, error_model::ErrorSample, features::Layout, features::MAX_ANCHORS, file::Progress};
