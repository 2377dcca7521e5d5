//! The most recent samples, so that each is learned from several times.

use rand::RngExt;

use crate::random::Random;
use crate::self_play::Sample;

pub(crate) struct ReplayBuffer<G> {
    samples: Vec<Sample<G>>,
    capacity: usize,
    added: usize,
}

impl<G> ReplayBuffer<G> {
    pub(crate) fn new(capacity: usize) -> ReplayBuffer<G> {
        ReplayBuffer { samples: Vec::new(), capacity, added: 0 }
    }

    pub(crate) fn add(&mut self, sample: Sample<G>) {
        if self.samples.len() < self.capacity {
            if self.samples.len() == self.samples.capacity() {
                self.samples.reserve_exact(self.samples.len().max(1024).min(self.capacity - self.samples.len()));
            }
            self.samples.push(sample);
        } else {
            self.samples[self.added % self.capacity] = sample;
        }
        self.added += 1;
    }

    /// One of the newer half of all samples that were ever added: older labels came from worse play.
    pub(crate) fn draw(&self, random: &mut Random) -> &Sample<G> {
        let window = self.added.div_ceil(2).min(self.samples.len());
        &self.samples[(self.added - 1 - random.random_range(0..window)) % self.capacity]
    }
}
