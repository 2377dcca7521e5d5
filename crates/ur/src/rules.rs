//! Finkel's rules.

use std::sync::LazyLock;

use nply::training::Weights;
use nply::{Evaluator, Game, Outcome, Side, Value};

use crate::position::{OFF, Pieces, ROSETTES, SHARED};
use crate::{Ur, index};

/// No piece can be taken on the rosette in the middle.
const SAFE: u16 = 1 << 8;
/// Of each sum of four dice with two sides.
const WEIGHTS_OF_ROLLS: [u32; 5] = [1, 4, 6, 4, 1];
/// As log-odds.
const SURE_WIN: Value = Value::points(10);

static WEIGHTS: LazyLock<Weights<Ur>> = LazyLock::new(|| {
    Weights::from_bytes(&include_bytes!("../ur.weights")[..]).expect("the built-in weights are whole")
});

/// A roll, or what a player makes of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// The sum of the dice, from 0 to 4.
    Roll(u8),
    /// Moves the piece on this square of the mover's path as far as the roll says. A piece that waits is on 0.
    Advance(u8),
    /// No piece can move.
    Pass,
}

impl Game for Ur {
    type Move = Move;
    const HAS_CHANCE: bool = true;

    #[inline(always)]
    fn turn(&self) -> Side {
        self.turn
    }

    #[inline(always)]
    fn is_chance(&self) -> bool {
        self.roll.is_none()
    }

    #[inline(always)]
    fn chance_weight(&self, roll: Move) -> u32 {
        if let Move::Roll(sum) = roll { WEIGHTS_OF_ROLLS[usize::from(sum)] } else { 0 }
    }

    #[inline(always)]
    fn moves(&self) -> impl Iterator<Item = Move> {
        let bits = match self.roll {
            _ if self.outcome().is_some() => 0,
            None => 0b11111,
            Some(roll) => Some(self.movers(roll)).filter(|&movers| movers != 0).unwrap_or(1 << OFF),
        };
        Moves { bits, are_rolls: self.roll.is_none() }
    }

    #[inline(always)]
    fn play(&self, mv: Move) -> Ur {
        match mv {
            Move::Roll(sum) => Ur { roll: Some(sum), ..*self },
            Move::Pass => Ur { own: self.other, other: self.own, turn: !self.turn, roll: None, ..*self },
            Move::Advance(from) => self.advanced(from, from + self.roll.unwrap_or(0)),
        }
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        (self.other.left == 0).then_some(Outcome::win(!self.turn))
    }

    #[inline(always)]
    fn is_pass(mv: Move) -> bool {
        mv == Move::Pass
    }

    /// The same for both sides to move.
    #[inline(always)]
    fn key(&self) -> u64 {
        let side = |pieces: Pieces| u64::from(pieces.squares) | u64::from(pieces.waiting) << 16;
        side(self.own) | side(self.other) << 24 | u64::from(self.roll.unwrap_or(5)) << 48
    }

    #[inline(always)]
    fn tablebase_size(&self) -> u64 {
        index::size(self.variant)
    }

    #[inline(always)]
    fn tablebase_index(&self) -> u64 {
        if self.roll.is_some() || self.other.left == 0 { u64::MAX } else { index::index(self.own, self.other) }
    }

    #[inline(always)]
    fn tablebase_position(&self, index: u64) -> Ur {
        let [own, other] = index::pieces(index);
        Ur { own, other, turn: Side::First, roll: None, variant: self.variant }
    }

    /// The network knows no roll, so a position after one is worth its best move.
    fn evaluator() -> Evaluator<Ur> {
        let mut network = WEIGHTS.evaluator();
        Evaluator::from_fn(move |position: &Ur| {
            if position.is_chance() {
                return network.evaluate(position);
            }
            let values = position.moves().map(|mv| position.play(mv)).map(|after| match after.outcome() {
                Some(_) => SURE_WIN,
                None if after.turn == position.turn => network.evaluate(&after),
                None => -network.evaluate(&after),
            });
            values.max().unwrap_or_default()
        })
    }
}

impl Ur {
    /// The squares from which a piece can go `roll` squares on, a bit for each.
    #[inline(always)]
    fn movers(&self, roll: u8) -> u16 {
        let blocked = self.own.squares | self.other.squares & SAFE;
        let pieces = self.own.squares | u16::from(self.own.waiting > 0);
        // A roll of 0 finds every piece in its own way. One that would go past the end is shifted out.
        pieces & !(blocked | 1) >> roll
    }

    #[inline(always)]
    fn advanced(&self, from: u8, to: u8) -> Ur {
        let (target, on_board) = (1 << to, !(1 | 1 << OFF));
        let own = Pieces {
            squares: (self.own.squares & !(1 << from) | target) & on_board,
            waiting: self.own.waiting - u8::from(from == 0),
            left: self.own.left - u8::from(to == OFF),
        };
        let taken = self.other.squares & target & SHARED;
        let waiting = self.other.waiting + u8::from(taken != 0);
        let other = Pieces { squares: self.other.squares ^ taken, waiting, ..self.other };
        let passes = target & ROSETTES == 0;
        let [own, other] = Pieces::swapped_if(passes, own, other);
        Ur { own, other, turn: if passes { !self.turn } else { self.turn }, roll: None, variant: self.variant }
    }
}

/// A bit for each roll, or else for each square to move from. The bit of [`OFF`] stands for the pass.
struct Moves {
    bits: u16,
    are_rolls: bool,
}

impl Iterator for Moves {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        let bit = std::num::NonZero::new(self.bits)?.trailing_zeros() as u8;
        self.bits &= self.bits - 1;
        Some(match bit {
            _ if self.are_rolls => Move::Roll(bit),
            OFF => Move::Pass,
            _ => Move::Advance(bit),
        })
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.bits.count_ones() as usize, Some(self.bits.count_ones() as usize))
    }
}
