//! How games are played and learned from, for each kind of model.

use nply::training::{Model, Progress};

use crate::game_profile::GameProfile;

#[derive(Clone, Copy)]
pub(crate) struct Recipe {
    /// Whether moves are searched by Gumbel search, which gives a policy to learn.
    pub(crate) is_gumbel: bool,
    /// Otherwise, how deep each move is searched.
    pub(crate) depth: u32,
    /// With this many plies left, the game is solved.
    pub(crate) solved_plies: u32,
    /// How often a move is random. A search must judge bad moves too, so training must see them.
    pub(crate) exploration: f64,
    /// At depth 1, a move may be played that is up to so many points short of the best.
    pub(crate) noise: f32,
    /// How much of a label comes from the rest of the game, and not from the position's own search.
    pub(crate) lambda: f32,
    /// What is left of a result for each ply that it lies ahead, so that a winner makes progress.
    pub(crate) discount: f32,
    /// Whether the evaluation gives log-odds of winning.
    pub(crate) is_logistic: bool,
    /// How often each sample is learned from, on average.
    pub(crate) reuse: usize,
    /// A short game counts as up to so many samples, if it has a third of that: its result is as much news as a long one's.
    pub(crate) least_samples: usize,
    /// Whether the model must learn the symmetries. Features have twins for that, and patterns turn by themselves.
    pub(crate) turns_samples: bool,
    /// The most games in a round, and the most samples that are kept.
    pub(crate) round: u64,
    pub(crate) replay: usize,
}

impl Recipe {
    pub(crate) fn new(model: Model, profile: &GameProfile, progress: Progress) -> Recipe {
        // Many quick games teach more at first, and fewer good ones later.
        let (depth, solved_plies) = match (model, progress.fraction) {
            (Model::Linear, ..0.3) => (2, 11),
            (Model::Linear, _) | (_, 0.65..) => (3, 11),
            (_, 0.25..) => (2, 9),
            _ => (1, 7),
        };
        let for_features = Recipe {
            is_gumbel: false,
            depth,
            solved_plies,
            exploration: 0.06,
            lambda: 0.7,
            noise: 0.0,
            discount: 1.0,
            is_logistic: model != Model::Linear && profile.margin.is_none(),
            reuse: 3,
            least_samples: 0,
            turns_samples: false,
            round: 5000,
            replay: usize::MAX,
        };
        if model == Model::PatternNetwork {
            return Recipe {
                is_gumbel: true,
                solved_plies: 0,
                exploration: 0.02,
                lambda: 0.85,
                discount: if profile.margin.is_none() { 0.995 } else { 1.0 },
                reuse: 1,
                least_samples: 56,
                round: 500,
                replay: 150_000,
                ..for_features
            };
        }
        if model == Model::Linear || (model == Model::FeatureNetwork && !profile.has_noisy_moves) {
            return for_features;
        }
        // Hex, gomoku and Connect Four learn most from the quickest games. A game of captures needs careful ones.
        let (depth, noise, discount) = match (profile.has_noisy_moves, progress.fraction) {
            (false, _) => (1, 0.7, 0.993),
            (true, ..0.3) => (1, 0.2, 0.997),
            (true, _) => (3, 0.0, 0.997),
        };
        let recipe = Recipe {
            depth,
            solved_plies: 0,
            exploration: 0.04,
            noise: profile.margin.map_or(noise, |margin| noise * margin / 5.0),
            lambda: 0.87,
            discount: if profile.margin.is_none() { discount } else { 1.0 },
            ..for_features
        };
        match model {
            Model::BoardNetwork => Recipe { reuse: 4, turns_samples: true, round: 1000, replay: 200_000, ..recipe },
            _ => recipe,
        }
    }
}
