//! The rules and the speed hooks.

use nply::{Bounds, Evaluator, Game, Outcome, Side, Value};

use crate::bitboard::{BOARD, BOTTOM, Cells, columns, fours};
use crate::{Column, ConnectFour};

impl Game for ConnectFour {
    type Move = Column;

    const SYMMETRIES: usize = 2;

    #[inline(always)]
    fn turn(&self) -> Side {
        self.mover()
    }

    #[inline(always)]
    fn moves(&self) -> impl Iterator<Item = Column> {
        columns(self.playable())
    }

    #[inline(always)]
    fn play(&self, column: Column) -> ConnectFour {
        let cell = (self.taken + BOTTOM) & column.cells();
        let other_fours = fours(self.own | cell);
        ConnectFour { own: self.other(), taken: self.taken | cell, own_fours: self.other_fours, other_fours }
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        if self.is_lost() { Some(Outcome::win(!self.turn())) } else { (self.taken == BOARD).then_some(Outcome::DRAW) }
    }

    /// Threats, and stones in the middle column.
    fn evaluator() -> Evaluator<ConnectFour> {
        Evaluator::from_fn(|board: &ConnectFour| {
            let worth = |stones: Cells, fours: Cells| {
                (3 * (fours & !board.taken).count_ones() + (stones & Column(3).cells()).count_ones()) as i32
            };
            Value::points(worth(board.own, board.own_fours) - worth(board.other(), board.other_fours))
        })
    }

    fn symmetric(&self, index: usize) -> ConnectFour {
        let mirror = |cells: Cells| (0..7).map(|column| (cells >> (7 * column) & 0x7f) << (42 - 7 * column)).sum();
        let [own, taken, own_fours, other_fours] = [self.own, self.taken, self.own_fours, self.other_fours]
            .map(|cells| if index == 0 { cells } else { mirror(cells) });
        ConnectFour { own, taken, own_fours, other_fours }
    }

    /// In each column, the sum is different for every height and every set of our stones.
    #[inline(always)]
    fn key(&self) -> u64 {
        self.own + self.taken
    }

    /// Moves that make threats come first, then those near the middle.
    #[inline(always)]
    fn priority(&self, column: Column, after: &ConnectFour) -> i32 {
        let threats = after.other_fours & !after.taken;
        400 * threats.count_ones() as i32 - 100 * i32::from(column.0.abs_diff(3))
    }

    /// A move that wins, or else those that do not lose at once.
    #[inline(always)]
    fn candidate_moves(&self) -> impl Iterator<Item = Column> {
        let (wins, safe) = (self.playable() & self.own_fours, self.safe());
        columns(if wins != 0 {
            wins
        } else if safe != 0 {
            safe
        } else {
            self.playable()
        })
    }

    /// Without a win at once or a loss at once, neither side wins before its second move.
    #[inline(always)]
    fn bounds(&self, _threshold: Value) -> Bounds {
        let free = 42 - self.taken.count_ones();
        let win_in = |plies: u32| if plies <= free { Value::win_in(plies) } else { Value::ZERO };
        if self.playable() & self.own_fours != 0 {
            Bounds::exactly(win_in(1))
        } else if self.safe() == 0 {
            Bounds::exactly(-win_in(2))
        } else {
            Bounds { lower: -win_in(4), upper: win_in(3) }
        }
    }

    #[inline(always)]
    fn plies_left(&self) -> Option<u32> {
        Some(42 - self.taken.count_ones())
    }
}
