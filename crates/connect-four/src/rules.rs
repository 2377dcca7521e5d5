//! The rules and the speed hooks.

use std::sync::LazyLock;

use nply::book::Book;
use nply::training::Weights;
use nply::{Bounds, Evaluator, Game, Outcome, Side, Tuning, Value};

use crate::bitboard::{BOARD, BOTTOM, columns, fours, mirrored};
use crate::{Column, ConnectFour, hooks};

/// `docs/training.md` has the command that made them.
static WEIGHTS: LazyLock<Weights<ConnectFour>> = LazyLock::new(|| {
    let file = include_bytes!("../connect-four.weights").as_slice();
    Weights::for_board(file, &ConnectFour::new()).expect("the embedded weights are whole")
});

/// `docs/players.md` has the command that made it.
static BOOK: LazyLock<Book<ConnectFour>> =
    LazyLock::new(|| include_str!("../connect-four.book").parse().expect("the embedded book is whole"));

impl Game for ConnectFour {
    type Move = Column;

    const SYMMETRIES: usize = 2;
    /// The solver does without the network: threats lead to smaller proofs than good moves do.
    const TUNING: Tuning = Tuning::SUDDEN_DEATH
        .order_by_hooks()
        .evaluation_plies(u32::MAX)
        .near_plies(14)
        .etc_plies(15)
        .ranking_depth(8)
        .early_moves(5)
        .reverse_futility(262)
        .truncation(42);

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

    fn evaluator() -> Evaluator<ConnectFour> {
        WEIGHTS.evaluator().level_calibration(&[1.0, 1.8, 2.05, 2.45, 2.8, 3.2, 3.9, 5.0, 7.0, 10.0])
    }

    fn symmetric(&self, index: usize) -> ConnectFour {
        let [own, taken, own_fours, other_fours] = [self.own, self.taken, self.own_fours, self.other_fours]
            .map(|cells| if index == 0 { cells } else { mirrored(cells) });
        ConnectFour { own, taken, own_fours, other_fours }
    }

    /// In each column, the sum is different for every height and every set of our stones.
    #[inline(always)]
    fn key(&self) -> u64 {
        self.own + self.taken
    }

    #[inline(always)]
    fn solver_key(&self) -> Option<u64> {
        Some(hooks::live_stones_key(self))
    }

    /// Threats come first, and moves that leave few replies or lie near the middle. Spoiling a threat comes last.
    #[inline(always)]
    fn priority(&self, column: Column, after: &ConnectFour) -> i32 {
        let placed = after.taken ^ self.taken;
        let row = placed.trailing_zeros() as i32 - 7 * i32::from(column.0);
        let spoils = (placed << 1) & self.own_fours != 0;
        let place = 55 * i32::from(column.0.abs_diff(3)) + 20 * (3 - row).abs();
        hooks::threats(after) - 40 * after.safe().count_ones() as i32 - place - 400 * i32::from(spoils)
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
            Bounds { lower: -win_in(4), upper: hooks::follow_up(self).unwrap_or(win_in(3)) }
        }
    }

    fn book() -> Option<Book<ConnectFour>> {
        Some(BOOK.clone())
    }

    #[inline(always)]
    fn plies_left(&self) -> Option<u32> {
        Some(42 - self.taken.count_ones())
    }
}
