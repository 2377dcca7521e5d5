//! What a model sees of a position, in one form for every kind of model.

use std::sync::Arc;

use super::file::File;
use crate::Evaluator;

/// A kind of model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    /// The sum of the weights of a position's [features](super::Features).
    Linear,
    /// A small network over those features.
    FeatureNetwork,
    /// A network over the cells of its [drawing](crate::Drawing).
    BoardNetwork,
}

impl Model {
    /// Every kind.
    pub const ALL: [Model; 3] = [Model::Linear, Model::FeatureNetwork, Model::BoardNetwork];

    /// What files and commands call it.
    pub fn name(self) -> &'static str {
        match self {
            Model::Linear => "linear",
            Model::FeatureNetwork => "feature-network",
            Model::BoardNetwork => "board-network",
        }
    }
}

/// How a model's inputs are numbered.
#[derive(Clone, Debug)]
pub struct Outline {
    /// The kind of model.
    pub model: Model,
    /// Names this numbering in a file.
    pub name: String,
    /// How many inputs have weights of their own.
    pub slots: usize,
    /// Into how many kinds positions are sorted, each with an output of its own.
    pub phases: usize,
    /// About how much memory the numbering and one evaluator take, beside the file.
    pub bytes: usize,
}

/// Appends the slots that are present in a position, and returns its phase.
pub type Lister<'a, G> = Box<dyn FnMut(&G, &mut Vec<u32>) -> usize + 'a>;

/// The inputs of a model for `G`.
pub trait Inputs<G>: Send + Sync {
    /// How they are numbered.
    fn outline(&self) -> &Outline;

    /// How training reads them.
    fn lister(&self) -> Lister<'_, G>;

    /// The evaluation in `file`, whose body fits the outline.
    fn evaluator(self: Arc<Self>, file: &Arc<File>) -> Evaluator<G>;

    /// How far on a game is, for the model of errors: how many stages there are, and a position's.
    fn stages(&self) -> (usize, fn(&G) -> usize);
}
