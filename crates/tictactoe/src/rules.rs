//! The position and its rules.

use nply::{Evaluator, Game, Outcome, Side, Tuning, Value};

use crate::Square;

/// A set of squares, a bit for each. In octal, a digit is a row.
type Squares = u16;

const FULL: Squares = 0o777;
const LINES: [Squares; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// A tic-tac-toe position. X moves first; the default is the empty board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TicTacToe {
    marks: [Squares; 2],
}

impl TicTacToe {
    /// The empty board.
    pub fn new() -> TicTacToe {
        TicTacToe::default()
    }

    /// Whose mark is on `square`.
    pub fn mark(&self, square: Square) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| self.marks[side.index()] & bit(square) != 0)
    }

    /// The board with one more mark, whoever's turn it is.
    #[inline]
    pub(crate) fn with_mark(mut self, square: Square, side: Side) -> TicTacToe {
        self.marks[side.index()] |= bit(square);
        self
    }

    #[inline]
    pub(crate) fn count(&self, side: Side) -> u32 {
        self.marks[side.index()].count_ones()
    }

    #[inline]
    pub(crate) fn has_line(&self, side: Side) -> bool {
        LINES.iter().any(|line| line & !self.marks[side.index()] == 0)
    }

    /// Whether `square` is one of three in a row.
    pub(crate) fn is_in_line(&self, square: Square) -> bool {
        LINES.iter().any(|line| line & bit(square) != 0 && self.marks.iter().any(|marks| line & !marks == 0))
    }

    #[inline]
    fn taken(&self) -> Squares {
        self.marks[0] | self.marks[1]
    }

    /// How many lines `side` could still complete.
    fn open_lines(&self, side: Side) -> i32 {
        LINES.iter().filter(|&line| line & self.marks[(!side).index()] == 0).count() as i32
    }
}

#[inline]
fn bit(square: Square) -> Squares {
    1 << square.index()
}

impl Game for TicTacToe {
    type Move = Square;

    const SYMMETRIES: usize = 8;
    const TUNING: Tuning = Tuning::SUDDEN_DEATH.order_by_hooks();

    #[inline]
    fn turn(&self) -> Side {
        Side::BOTH[self.taken().count_ones() as usize % 2]
    }

    #[inline]
    fn moves(&self) -> impl Iterator<Item = Square> {
        let free = if self.outcome().is_some() { 0 } else { !self.taken() };
        Square::all().filter(move |&square| free & bit(square) != 0)
    }

    #[inline]
    fn play(&self, square: Square) -> TicTacToe {
        self.with_mark(square, self.turn())
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        // The line comes first: the ninth move can win.
        let last_mover = !self.turn();
        if self.has_line(last_mover) {
            Some(Outcome::win(last_mover))
        } else {
            (self.taken() == FULL).then_some(Outcome::DRAW)
        }
    }

    /// The lines still open to the mover, less those open to the opponent.
    fn evaluator() -> Evaluator<TicTacToe> {
        Evaluator::from_fn(|board: &TicTacToe| {
            Value::points(board.open_lines(board.turn()) - board.open_lines(!board.turn()))
        })
    }

    fn symmetric(&self, index: usize) -> TicTacToe {
        Square::all().fold(TicTacToe::new(), |image, square| match self.mark(square) {
            Some(side) => image.with_mark(square.symmetric(index), side),
            None => image,
        })
    }

    #[inline]
    fn plies_left(&self) -> Option<u32> {
        Some((FULL & !self.taken()).count_ones())
    }
}
