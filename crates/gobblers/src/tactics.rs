//! Winning at once, and not losing at once. Every position here is unfinished.

use nply::Game;

use crate::bitboard::{breakers, gaps};
use crate::moves::Moves;
use crate::{Gobblers, Size};

impl Gobblers {
    /// The moves that win at once: they fill a gap in a line, and cover any line that lifting the piece revealed.
    #[inline(always)]
    pub(crate) fn winning_moves(&self) -> Moves {
        // Lifting a piece never adds to what its owner shows, so it opens no new gap.
        if gaps(self.showing(self.own)) & self.room_for(Size::Large) == 0 {
            return Moves::default();
        }
        self.moves_onto(|board| gaps(board.showing(board.own)) & breakers(board.showing(board.other)))
    }

    #[inline(always)]
    pub(crate) fn can_win(&self) -> bool {
        !self.winning_moves().is_empty()
    }

    /// The moves that win at once. Failing those, the ones that leave the
    /// opponent no such move; then the ones that uncover no line; then all.
    #[inline(always)]
    pub(crate) fn sensible_moves(&self) -> Moves {
        self.winning_moves().or_else(|| {
            let surviving = self.moves_onto(|board| breakers(board.showing(board.other)));
            surviving.that(|mv| !self.play(mv).can_win()).or_else(|| surviving).or_else(|| self.all_moves())
        })
    }
}
