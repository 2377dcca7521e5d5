//! The trained evaluation: its features, and the weights that come with the crate.

use std::sync::LazyLock;

use nply::Evaluator;
use nply::training::{Features, Weights};

use crate::bitboard::{Bitboard, neighbours};
use crate::board::{Board, enlarged};
use crate::{Othello, patterns};

// `docs/training.md` has the commands that made them.
static LARGE: LazyLock<Evaluator<Othello>> = LazyLock::new(|| embedded(include_bytes!("../othello.weights")));
static SMALL: LazyLock<Evaluator<Othello>> = LazyLock::new(|| embedded(include_bytes!("../othello-6x6.weights")));

fn embedded(file: &'static [u8]) -> Evaluator<Othello> {
    Weights::from_bytes(file).expect("the embedded weights are whole").evaluator()
}

pub(crate) fn evaluator() -> Evaluator<Othello> {
    let evaluator = LARGE.clone().except(|position| position.board == Board::Small, || SMALL.clone());
    evaluator.level_calibration(&[1.0, 2.0, 2.8, 3.7, 4.7, 5.7, 6.5, 7.65, 8.65, 10.0])
}

/// After the patterns come these counts, each with a feature for every value, for odd and for even empties.
const COUNTS: usize = 7;
const VALUES: usize = 65;

impl Features for Othello {
    const FEATURE_SET: &'static str = "patterns-1";
    const FEATURES: usize = patterns::FEATURES + 2 * COUNTS * VALUES;
    const PHASES: usize = 15;

    #[inline(always)]
    fn features(&self, mut visit: impl FnMut(usize)) {
        let (own, other, empty) = (self.own, self.other, self.empty());
        let (our_moves, their_moves) = (self.legal_squares(own, other), self.legal_squares(other, own));
        let sets: [Bitboard; COUNTS] = [
            empty,
            our_moves,
            their_moves,
            our_moves & their_moves,
            neighbours(other) & empty,
            neighbours(own) & empty,
            our_moves & self.board.odd_quadrants(empty),
        ];
        let (own, other) = if self.board == Board::Large { (own, other) } else { (enlarged(own), enlarged(other)) };
        let parity = self.empties() as usize % 2;
        for (index, set) in sets.into_iter().enumerate() {
            visit(patterns::FEATURES + (2 * index + parity) * VALUES + set.count_ones() as usize);
        }
        patterns::features(own, other, visit);
    }

    /// Four plies make a phase.
    #[inline(always)]
    fn phase(&self) -> usize {
        (60 - self.empties().clamp(1, 60) as usize) / 4
    }

    #[inline]
    fn twin(feature: usize) -> usize {
        if feature < patterns::FEATURES { patterns::twin(feature) } else { feature }
    }
}
