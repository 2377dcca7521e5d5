//! The learning half of a run: the model, and the samples that it learns from and is measured on.

use std::collections::VecDeque;

use nply::Notation;
use nply::training::Inputs;
use rand::RngExt;

use crate::budget::Budget;
use crate::model::{Batch, Trainable};
use crate::random::Random;
use crate::recipe::Recipe;
use crate::replay_buffer::ReplayBuffer;
use crate::self_play::Sample;

/// Examples are prepared so many at a time.
const CHUNK: usize = 500;

pub(crate) struct Learner<G> {
    pub(crate) trainable: Box<dyn Trainable>,
    replay: ReplayBuffer<G>,
    /// Samples that are measured on, and never learned from.
    pub(crate) held_out: VecDeque<Sample<G>>,
    most_held_out: usize,
    /// How many samples have come since it last studied.
    fresh: usize,
    least_samples: usize,
}

impl<G: Notation> Learner<G> {
    pub(crate) fn new(trainable: Box<dyn Trainable>, budget: &Budget, recipe: Recipe) -> Self {
        let replay = ReplayBuffer::new(budget.replay.min(recipe.replay));
        Learner {
            trainable,
            replay,
            held_out: VecDeque::new(),
            most_held_out: budget.held_out,
            fresh: 0,
            least_samples: recipe.least_samples,
        }
    }

    pub(crate) fn hold_out(&mut self, game: Vec<Sample<G>>) {
        self.held_out.extend(game);
        self.held_out.drain(..self.held_out.len().saturating_sub(self.most_held_out));
    }

    pub(crate) fn take_in(&mut self, game: Vec<Sample<G>>) {
        self.fresh += self.least_samples.clamp(game.len(), 3 * game.len());
        game.into_iter().for_each(|sample| self.replay.add(sample));
    }

    /// Learns from recent samples, in proportion to the fresh ones. So much of the run is `left`.
    pub(crate) fn study(&mut self, inputs: &dyn Inputs<G>, recipe: Recipe, left: f32, mut random: Random) {
        let (mut list, mut examples) = (inputs.lister(self.trainable.has_fixed_spots()), Batch::default());
        for _ in 0..(recipe.reuse * std::mem::take(&mut self.fresh)).div_ceil(CHUNK) {
            // Fetching them all first lets the misses in the cache overlap.
            let samples: Vec<Sample<G>> = (0..CHUNK).map(|_| self.replay.draw(&mut random).clone()).collect();
            examples.clear();
            for Sample { mut position, label, policy } in samples {
                if recipe.turns_samples && position.symmetry_count() > 1 {
                    position = position.symmetric(random.random_range(0..position.symmetry_count()));
                }
                examples.add(&mut list, &position, label, policy);
            }
            self.trainable.learn(&examples, left);
        }
    }

    /// The root mean square of the error on the latest held-out samples, in points.
    pub(crate) fn error(&mut self, inputs: &dyn Inputs<G>, samples: usize) -> f64 {
        let (mut list, mut examples, mut squares) =
            (inputs.lister(self.trainable.has_fixed_spots()), Batch::default(), 0.0);
        let held_out = self.held_out.make_contiguous();
        let latest = &held_out[held_out.len().saturating_sub(samples)..];
        for chunk in latest.chunks(CHUNK) {
            examples.clear();
            chunk.iter().for_each(|sample| examples.add(&mut list, &sample.position, sample.label, None));
            squares += self.trainable.squared_error(&examples);
        }
        (squares / latest.len().max(1) as f64).sqrt()
    }
}
