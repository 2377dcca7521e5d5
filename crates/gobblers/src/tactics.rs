//! Winning at once, and not losing at once. Every position here is unfinished.

use nply::{Bounds, Game, Side, Value};

use crate::bitboard::{breakers, flatten, gaps, layer};
use crate::moves::Moves;
use crate::{Gobblers, Size};

impl Gobblers {
    /// The moves that win at once: they fill a gap in a line, and cover any line that lifting the piece revealed.
    #[inline(always)]
    fn winning_moves(&self) -> Moves {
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

    /// The moves that leave no line of the opponent's uncovered.
    #[inline(always)]
    fn surviving_moves(&self) -> Moves {
        self.moves_onto(|board| breakers(board.showing(board.other)))
    }

    /// The moves that win at once. Failing those, the ones that leave the
    /// opponent no such move; then the ones that uncover no line; then all.
    #[inline(always)]
    pub(crate) fn sensible_moves(&self) -> Moves {
        self.winning_moves().or_else(|| {
            let surviving = self.surviving_moves();
            surviving.that(|mv| !self.play(mv).can_win()).or_else(|| surviving).or_else(|| self.all_moves())
        })
    }

    /// Whether `side` has a Large, placed or not, with no enemy piece under it. The opponent
    /// cannot change that, so `side` is sure to have a move that uncovers nothing when its turn comes.
    #[inline(always)]
    fn has_free_large(&self, side: Side) -> bool {
        (layer(self.pieces(side), Size::Large) & flatten(self.pieces(!side))).count_ones() < 2
    }

    /// The fewest plies in which a mover that cannot win at once could win. It
    /// is two only if every reply may have to uncover the mover's line.
    #[inline(always)]
    fn soonest_win(&self) -> u32 {
        if self.has_free_large(!self.turn) { 3 } else { 2 }
    }

    /// What the next two plies say about the value.
    #[inline(always)]
    pub(crate) fn tactical_bounds(&self, threshold: Value) -> Bounds {
        if self.can_win() {
            return Bounds::exactly(Value::win_in(1));
        }
        let upper = Value::win_in(self.soonest_win());
        // A way to last four plies answers only whether the game is lost sooner.
        if threshold >= Value::loss_in(4) {
            return Bounds::at_most(upper);
        }
        let surviving = self.surviving_moves();
        match surviving.map(|mv| self.play(mv)).find(|after| !after.can_win()) {
            Some(after) => Bounds { lower: Value::loss_in(1 + after.soonest_win()), upper },
            None => Bounds::exactly(Value::loss_in(if surviving.is_empty() { 1 } else { 2 })),
        }
    }
}
