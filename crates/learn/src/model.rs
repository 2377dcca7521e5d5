//! What the trainer asks of a model while it is learned, whatever the game.

use nply::Game;
use nply::training::Lister;

/// What a win is worth in a label, in a game that counts no margin.
pub(crate) const WIN_POINTS: f32 = 10.0;

/// A model's weights while they are learned.
pub(crate) trait Trainable: Send {
    /// Moves the weights towards each example in turn. The share of the run that is `left` sets the size of the steps.
    fn learn(&mut self, examples: &Batch, left: f32);

    /// The sum of the squares of its errors, in points.
    fn squared_error(&mut self, examples: &Batch) -> f64;

    /// The weights, as the body of a file.
    fn body(&self) -> Vec<u8>;
}

/// A position as a model sees it, and what it is worth.
#[derive(Clone, Copy)]
pub(crate) struct Example<'a> {
    pub(crate) slots: &'a [u32],
    pub(crate) phase: usize,
    pub(crate) label: f32,
}

/// Some examples, in a row.
#[derive(Default)]
pub(crate) struct Batch {
    slots: Vec<u32>,
    /// Each one's range of `slots`, phase and label.
    entries: Vec<(usize, usize, usize, f32)>,
}

impl Batch {
    pub(crate) fn add<G: Game>(&mut self, list: &mut Lister<'_, G>, position: &G, label: f32) {
        let start = self.slots.len();
        let phase = list(position, &mut self.slots);
        let label = if G::HAS_MARGIN { label } else { label.clamp(-WIN_POINTS, WIN_POINTS) };
        self.entries.push((start, self.slots.len(), phase, label));
    }

    pub(crate) fn clear(&mut self) {
        self.slots.clear();
        self.entries.clear();
    }

    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = Example<'_>> {
        self.entries.iter().map(|&(start, end, phase, label)| Example { slots: &self.slots[start..end], phase, label })
    }
}

/// What log-odds of winning are worth as a label.
#[inline(always)]
pub(crate) fn expected_points(log_odds: f32) -> f32 {
    // A continued fraction for tanh(x / 2), since the library's differs from system to system.
    let x = (log_odds / 2.0).clamp(-4.97, 4.97);
    let square = x * x;
    let above = 135_135.0 + square * (17_325.0 + square * (378.0 + square));
    WIN_POINTS * x * above / (135_135.0 + square * (62_370.0 + square * (3150.0 + square * 28.0)))
}
