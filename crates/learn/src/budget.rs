//! How a run's memory is shared out. Only the number of threads at work depends on how many were asked for.

use std::io;

use nply::training::{InputLayout, Model};
use nply::{Error, Notation};

use crate::model::Policy;
use crate::self_play::Sample;

/// The most memory for each thread's table.
pub(crate) const SEARCH_MEMORY: usize = 1 << 20;
/// All that a thread holds: its table, its stack, and the weights of a phase that it is working out.
const THREAD_MEMORY: usize = 2 * SEARCH_MEMORY;
/// How many held-out positions are kept, where there is room.
const HELD_OUT: usize = 20_000;

pub(crate) struct Budget {
    pub(crate) threads: usize,
    /// The numbers of samples that are held out, played in one round, and kept to learn from.
    pub(crate) held_out: usize,
    pub(crate) round: usize,
    pub(crate) replay: usize,
}

impl Budget {
    /// Shares out `bytes` for a model whose `trainable` and `file` take so many, or fails if those alone need more.
    pub(crate) fn new<G: Notation>(
        bytes: usize,
        layout: &InputLayout,
        (trainable, file): (usize, usize),
    ) -> Result<Budget, Error> {
        // The weights that play, and more copies of their file: one resumed from, and two while it is saved.
        let weights = layout.bytes + 4 * file;
        // Large blocks are rounded up to large pages, and leave gaps when they are freed.
        let least = (trainable + weights) / 8 * 9;
        let Some(rest) = bytes.checked_sub(least) else {
            let message = format!("training {} needs at least {} MB", G::game_name(), least.div_ceil(1 << 20));
            return Err(Error::Memory(io::Error::new(io::ErrorKind::OutOfMemory, message)));
        };
        // What these sixteenths leave over is for the allocator and the program around the trainer.
        let policy = if layout.model == Model::PatternNetwork { size_of::<Policy>() + size_of::<usize>() } else { 0 };
        let samples = |sixteenths: usize| (rest / 16 * sixteenths / (size_of::<Sample<G>>() + policy)).max(1);
        let threads = (rest / 8 / THREAD_MEMORY).max(2);
        Ok(Budget { threads, held_out: samples(1).min(HELD_OUT), round: samples(1), replay: samples(10) })
    }
}
