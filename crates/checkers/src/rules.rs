//! The rules, as the engine asks for them.

use nply::{Evaluator, Game, Outcome, Side, Tuning, Value};

use crate::bitboard::BACK_ROWS;
use crate::generator::Moves;
use crate::{Checkers, Move, evaluation};

impl Game for Checkers {
    type Move = Move;

    const REPEATS: bool = true;
    /// Forty moves by each side.
    const NO_PROGRESS_PLIES: Option<u32> = Some(80);
    const TUNING: Tuning = Tuning::SUDDEN_DEATH
        .order_by_hooks()
        .aspiration_window(Value::hundredths(16))
        .ranking_depth(8)
        .reverse_futility(100)
        .razoring(50)
        .probcut(50);

    #[inline(always)]
    fn turn(&self) -> Side {
        self.turn
    }

    #[inline(always)]
    fn moves(&self) -> impl Iterator<Item = Move> {
        Moves::all(self)
    }

    #[inline(always)]
    fn play(&self, mv: Move) -> Checkers {
        let (from, (to, taken), other) = (mv.origin(), mv.effect(), (!self.turn).index());
        let mut pieces = self.pieces;
        pieces[self.turn.index()] = self.own() & !from | to;
        pieces[other] &= !taken;
        let crowned = if self.kings & from != 0 { to } else { to & BACK_ROWS[other] };
        Checkers { pieces, kings: self.kings & !from & !taken | crowned, turn: !self.turn }
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        self.is_stuck().then_some(Outcome::win(!self.turn))
    }

    /// A capture, or any move of a man.
    #[inline(always)]
    fn is_progress(&self, mv: Move) -> bool {
        mv.captures() > 0 || self.kings & mv.origin() == 0
    }

    fn evaluator() -> Evaluator<Checkers> {
        evaluation::evaluator()
    }

    #[inline(always)]
    fn noisy_moves(&self) -> impl Iterator<Item = Move> {
        Moves::captures(self)
    }

    #[inline(always)]
    fn is_forced(&self) -> bool {
        self.jumpers() != 0
    }
}
