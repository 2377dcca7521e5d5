//! Evaluations that are learned: what a game supplies, and what training makes of it.
//!
//! A game needs only a [`Drawing`](crate::Drawing), or it may list the [`Features`] of a position.
//! The `nply-learn` crate finds [`Weights`] by self-play, and those give an [`Evaluator`](crate::Evaluator).

mod board;
mod error;
mod error_model;
mod feature_inputs;
mod features;
mod file;
mod input_layout;
mod inputs;
mod linear;
mod network;
#[doc(hidden)]
pub mod patterns;
mod reader;
mod weights;

pub use error::WeightsError;
pub use features::Features;
pub use weights::Weights;
// For nply's own crates alone, so that the models can change.
#[doc(hidden)]
pub use {
    crate::board::slots::{HIGH_DIGIT, KINDS, LOW_DIGIT, PIECES},
    crate::search::evaluator::BestSearch,
    crate::search::mcts::gumbel::{Gumbel, Improvement},
    board::BoardInputs,
    error_model::{ErrorModel, ErrorSample},
    feature_inputs::FeatureInputs,
    file::{File, Progress, games_of, length_of, model_of, search_of, with_search},
    input_layout::{InputLayout, MAX_ANCHORS, Model, anchors, blend},
    inputs::{Inputs, Lister, Listing},
    network::{BLOCK, Head, Network},
};
