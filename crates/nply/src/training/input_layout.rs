//! The kinds of model, and how their inputs and phases are laid out.

use crate::search::evaluator::BestSearch;

/// The most anchors that there are.
pub const MAX_ANCHORS: usize = 8;

/// A kind of model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    /// The sum of the weights of a position's [features](super::Features).
    Linear,
    /// A small network over those features.
    FeatureNetwork,
    /// A network over the cells of its [drawing](crate::Drawing).
    BoardNetwork,
    /// A network over small windows of those cells, which has a policy too.
    PatternNetwork,
}

impl Model {
    /// Every kind.
    pub const ALL: [Model; 4] = [Model::Linear, Model::FeatureNetwork, Model::BoardNetwork, Model::PatternNetwork];

    /// The kind that has this [name](Model::name).
    pub fn named(name: &str) -> Option<Model> {
        Model::ALL.into_iter().find(|model| model.name() == name)
    }

    /// What files and commands call it.
    pub fn name(self) -> &'static str {
        match self {
            Model::Linear => "linear",
            Model::FeatureNetwork => "feature-network",
            Model::BoardNetwork => "board-network",
            Model::PatternNetwork => "pattern-network",
        }
    }

    /// Whether it reads the game's drawing, and not its features.
    pub fn reads_board(self) -> bool {
        matches!(self, Model::BoardNetwork | Model::PatternNetwork)
    }

    /// The search that it is made for.
    pub fn usual_search(self) -> BestSearch {
        if self == Model::PatternNetwork { BestSearch::Puct } else { BestSearch::AlphaBeta }
    }
}

/// How a model's inputs are numbered.
#[derive(Clone, Debug)]
pub struct InputLayout {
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

/// How many anchors the linear model of a game with so many `phases` has.
#[inline]
pub fn anchors(phases: usize) -> usize {
    phases.min(MAX_ANCHORS)
}

/// The two anchors that `phase` blends, each with its share.
#[inline]
pub fn blend(phase: usize, phases: usize) -> [(usize, f32); 2] {
    let last = anchors(phases) - 1;
    let place = (phase * last) as f32 / (phases - 1).max(1) as f32;
    let before = place as usize;
    [(before, 1.0 - place.fract()), ((before + 1).min(last), place.fract())]
}
