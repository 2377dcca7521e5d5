//! The rules, and the hooks that speed up the engine.

use nply::{Bounds, Evaluator, Game, Outcome, Side, Tuning, Value};

use crate::bitboard::{self, bit, has_short_flip, isolated};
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
        .aspiration_window(Value::points(2))
        .priority_depth(3)
        .ranking_depth(3)
        .reverse_futility(0)
        .near_plies(4)
        .evaluation_plies(13)
        .handover_plies(9)
        .probcut_passes([18, 23, 28])
        .avx512();

    #[inline(always)]
    fn turn(&self) -> Side {
        self.turn
    }

    #[inline(always)]
    fn moves(&self) -> impl Iterator<Item = Move> {
        Moves::new(self, 0)
    }

    #[inline(always)]
    fn play(&self, mv: Move) -> Othello {
        let (placed, flipped) = match mv {
            Move::Place(square) => (bit(square), bitboard::flips(self.own, self.other, square)),
            Move::Pass => (0, 0),
        };
        Othello { own: self.other ^ flipped, other: self.own | flipped | placed, turn: !self.turn, ..*self }
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        let over = !has_short_flip(self.own, self.other, self.empty())
            && self.legal_squares(self.own, self.other) == 0
            && self.legal_squares(self.other, self.own) == 0;
        over.then(|| Outcome::by_margin(self.turn, final_margin(self.own, self.other, self.empty())))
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
        Othello { own: self.board.symmetric(self.own, index), other: self.board.symmetric(self.other, index), ..*self }
    }

    #[inline(always)]
    fn canonical(&self) -> Othello {
        let (mut least, shift) = (u128::MAX, self.board.centring());
        let image = |discs: u64, index| u128::from(bitboard::symmetric(discs << shift, index));
        for index in 0..8 {
            least = least.min(image(self.own, index) << 64 | image(self.other, index));
        }
        Othello { own: (least >> 64) as u64 >> shift, other: least as u64 >> shift, ..*self }
    }

    #[inline(always)]
    fn priority(&self, mv: Move, after: &Othello) -> i32 {
        hooks::priority(mv, after)
    }

    #[inline(always)]
    fn candidate_moves(&self) -> impl Iterator<Item = Move> {
        Moves::new(self, isolated(self.empty()))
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
