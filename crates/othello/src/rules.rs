//! The rules, and the hooks that speed up the engine.

use nply::{Bounds, Evaluator, Game, Outcome, Side, Tuning, Value};

use crate::bitboard::{self, bit, has_short_flip, isolated, legal_squares};
use crate::moves::Moves;
use crate::position::final_margin;
use crate::{Move, Othello, evaluation, hooks};

impl Game for Othello {
    type Move = Move;

    const HAS_MARGIN: bool = true;
    const MAX_MARGIN: u32 = 64;
    const SYMMETRIES: usize = 8;
    const SHALLOW_PLIES: u32 = 6;
    const TUNING: Tuning = Tuning::PLAYED_OUT
        .aspiration_window(Value::points(4))
        .near_plies(4)
        .evaluation_plies(13)
        .handover_plies(9)
        .probcut_passes([18, 23, 28])
        .early_moves(2)
        .avx512();

    #[inline(always)]
    fn turn(&self) -> Side {
        self.turn
    }

    #[inline(always)]
    fn moves(&self) -> impl Iterator<Item = Move> {
        Moves::new(self.own, self.other, 0)
    }

    #[inline(always)]
    fn play(&self, mv: Move) -> Othello {
        let (placed, flipped) = match mv {
            Move::Place(square) => (bit(square), bitboard::flips(self.own, self.other, square)),
            Move::Pass => (0, 0),
        };
        Othello { own: self.other ^ flipped, other: self.own | flipped | placed, turn: !self.turn }
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        let over = !has_short_flip(self.own, self.other)
            && legal_squares(self.own, self.other) == 0
            && legal_squares(self.other, self.own) == 0;
        over.then(|| Outcome::by_margin(self.turn, final_margin(self.own, self.other)))
    }

    #[inline(always)]
    fn is_pass(mv: Move) -> bool {
        mv == Move::Pass
    }

    fn evaluator() -> Evaluator<Othello> {
        evaluation::evaluator()
    }

    #[inline(always)]
    fn symmetric(&self, index: usize) -> Othello {
        let (own, other) = (bitboard::symmetric(self.own, index), bitboard::symmetric(self.other, index));
        Othello { own, other, turn: self.turn }
    }

    #[inline(always)]
    fn canonical(&self) -> Othello {
        let mut least = u128::MAX;
        for index in 0..8 {
            let image = self.symmetric(index);
            least = least.min(u128::from(image.own) << 64 | u128::from(image.other));
        }
        Othello { own: (least >> 64) as u64, other: least as u64, turn: self.turn }
    }

    #[inline(always)]
    fn priority(&self, mv: Move, after: &Othello) -> i32 {
        hooks::priority(mv, after)
    }

    #[inline(always)]
    fn candidate_moves(&self) -> impl Iterator<Item = Move> {
        Moves::new(self.own, self.other, isolated(self.empty()))
    }

    #[inline(always)]
    fn bounds(&self, threshold: Value) -> Bounds {
        hooks::bounds(self, threshold)
    }

    #[inline(always)]
    fn solve_directly(&self, threshold: Value) -> Option<Value> {
        hooks::solve_directly(self, threshold)
    }

    #[inline(always)]
    fn plies_left(&self) -> Option<u32> {
        Some(self.empties())
    }
}
