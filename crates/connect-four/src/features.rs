//! What training sees of a position.

use nply::Game;
use nply::training::Features;

use crate::ConnectFour;

/// Each stone and each threat, by its side, its cell and whose turn it is.
impl Features for ConnectFour {
    const FEATURE_SET: &'static str = "stones-and-threats-1";
    const FEATURES: usize = 2 * 5 * 49;
    const BEAT_THE_DRAWING: bool = false;
    const PHASES: usize = 4;

    #[inline(always)]
    fn features(&self, mut visit: impl FnMut(usize)) {
        let free = !self.taken;
        let sets = [self.own, self.other(), self.own_fours & free, self.other_fours & free, self.playable()];
        for (kind, mut cells) in sets.into_iter().enumerate() {
            while cells != 0 {
                visit((self.turn().index() * 5 + kind) * 49 + cells.trailing_zeros() as usize);
                cells &= cells - 1;
            }
        }
    }

    fn phase(&self) -> usize {
        self.taken.count_ones() as usize / 11
    }

    fn twin(feature: usize) -> usize {
        let column = feature % 49 / 7;
        feature - 7 * (column - column.min(6 - column))
    }
}
