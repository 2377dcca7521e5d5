//! The rules, and the hooks that speed up the engine.

use nply::{Bounds, Evaluator, Game, Outcome, Side, Tuning, Value};

use crate::bitboard::{BOARD, Squares, bit, each, has_line, images, piece};
use crate::moves::Moves;
use crate::{Gobblers, Move, Size, evaluation, index};

impl Gobblers {
    /// The moves of an unfinished position that end on one of `wanted(board)`,
    /// given the board as it is while the piece is in the air.
    #[inline(always)]
    pub(crate) fn moves_onto(&self, wanted: impl Fn(&Gobblers) -> Squares) -> Moves {
        let mut moves = Moves::default();
        let targets = wanted(self);
        for size in Size::ALL {
            if self.reserve(self.turn, size) > 0 {
                moves.add_places(size, targets & self.room_for(size));
            }
        }
        for (size, from) in each(self.uncovered(self.own)) {
            let lifted = Gobblers { own: self.own ^ piece(size, from), ..*self };
            moves.add_carries(from, wanted(&lifted) & self.room_for(size));
        }
        moves
    }

    /// Every move of an unfinished position. There always is one, since a Large can never be trapped.
    #[inline(always)]
    pub(crate) fn all_moves(&self) -> Moves {
        self.moves_onto(|_| BOARD)
    }
}

impl Game for Gobblers {
    type Move = Move;

    const REPEATS: bool = true;
    const TUNING: Tuning = Tuning::SUDDEN_DEATH.order_by_hooks();
    const SYMMETRIES: usize = 8;

    #[inline(always)]
    fn turn(&self) -> Side {
        self.turn
    }

    #[inline(always)]
    fn moves(&self) -> impl Iterator<Item = Move> {
        if self.outcome().is_some() { Moves::default() } else { self.all_moves() }
    }

    #[inline(always)]
    fn play(&self, mv: Move) -> Gobblers {
        let changed = match mv {
            Move::Place(size, to) => piece(size, to),
            Move::Carry(from, to) => {
                let lifted = self.uncovered(self.own) & (bit(from) * 0o001_001_001);
                lifted | lifted >> from.index() << to.index()
            }
        };
        Gobblers { own: self.own ^ changed, ..*self }.turn_passed()
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        // Who has just moved loses by uncovering a line, even with a line of their own.
        if has_line(self.showing(self.own)) {
            Some(Outcome::win(self.turn))
        } else {
            has_line(self.showing(self.other)).then_some(Outcome::win(!self.turn))
        }
    }

    #[expect(clippy::redundant_closure, reason = "a bare function is called through a shim, which may not be inlined")]
    fn evaluator() -> Evaluator<Gobblers> {
        Evaluator::from_fn(
            #[inline(always)]
            |board| evaluation::evaluate(board),
        )
    }

    #[inline(always)]
    fn symmetric(&self, index: usize) -> Gobblers {
        self.with_layers(images(self.layers())[index % 8])
    }

    #[inline(always)]
    fn canonical(&self) -> Gobblers {
        self.with_layers(images(self.layers()).into_iter().fold(u64::MAX, u64::min))
    }

    /// The same for all eight images of a position, and for no other.
    #[inline(always)]
    fn key(&self) -> u64 {
        self.canonical().layers() << 1 | self.turn.index() as u64
    }

    #[inline(always)]
    fn priority(&self, _mv: Move, after: &Gobblers) -> i32 {
        evaluation::promise(after)
    }

    #[inline(always)]
    fn candidate_moves(&self) -> impl Iterator<Item = Move> {
        if self.outcome().is_some() { Moves::default() } else { self.sensible_moves() }
    }

    #[inline(always)]
    fn bounds(&self, threshold: Value) -> Bounds {
        self.tactical_bounds(threshold)
    }

    #[inline(always)]
    fn tablebase_size(&self) -> u64 {
        index::SIZE
    }

    #[inline(always)]
    fn tablebase_index(&self) -> u64 {
        index::index(self)
    }

    #[inline(always)]
    fn tablebase_position(&self, index: u64) -> Gobblers {
        index::position(index)
    }
}
