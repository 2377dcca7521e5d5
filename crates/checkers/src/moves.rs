//! A move: a step, or a whole run of jumps.

use std::fmt;

use crate::bitboard::{Direction, Squares, number, step};

/// A step or a capture. It displays as in PDN, with every square that the piece stops on: `11-15` or `2x9x18`.
// From the lowest bit: the starting square 6, the number of jumps 4, and 2 for each direction.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u32);

const ONE_JUMP: u32 = 1 << 6;
const DIRECTIONS: u32 = 10;

impl Move {
    /// A step from the lowest square of a set. With direction 0, it is also a capture that has no jumps yet.
    #[inline(always)]
    pub(crate) fn new(from: Squares, direction: Direction) -> Move {
        Move(from.trailing_zeros() | direction << DIRECTIONS)
    }

    #[inline(always)]
    pub(crate) fn with_jump(self, direction: Direction) -> Move {
        Move((self.0 | direction << (DIRECTIONS + 2 * self.captures())) + ONE_JUMP)
    }

    /// The capture without its last jump, and the direction of that.
    #[inline(always)]
    pub(crate) fn without_last_jump(self) -> Option<(Move, Direction)> {
        let last = self.captures().checked_sub(1)?;
        Some((Move((self.0 - ONE_JUMP) & !(3 << (DIRECTIONS + 2 * last))), self.direction(last)))
    }

    /// How many pieces it takes.
    #[inline(always)]
    pub fn captures(self) -> u32 {
        self.0 / ONE_JUMP % 16
    }

    /// The numbers of the squares that the piece stands on, from the first to the last.
    pub fn squares(self) -> impl Iterator<Item = u32> {
        let landings = (1..=self.captures().max(1)).map(move |jumps| match self.captures() {
            0 => self.effect().0,
            _ => self.after_jumps(jumps).0,
        });
        [self.origin()].into_iter().chain(landings).map(number)
    }

    #[inline(always)]
    pub(crate) fn origin(self) -> Squares {
        1 << (self.0 % ONE_JUMP)
    }

    #[inline(always)]
    fn direction(self, index: u32) -> Direction {
        self.0 >> (DIRECTIONS + 2 * index) & 3
    }

    /// Where the piece ends, and the pieces that it takes.
    #[inline(always)]
    pub(crate) fn effect(self) -> (Squares, Squares) {
        match self.captures() {
            0 => (step(self.origin(), self.direction(0)), 0),
            jumps => self.after_jumps(jumps),
        }
    }

    #[inline(always)]
    pub(crate) fn after_jumps(self, jumps: u32) -> (Squares, Squares) {
        (0..jumps).map(|index| self.direction(index)).fold((self.origin(), 0), |(at, taken), direction| {
            let over = step(at, direction);
            (step(over, direction), taken | over)
        })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let squares: Vec<String> = self.squares().map(|number| number.to_string()).collect();
        f.pad(&squares.join(if self.captures() == 0 { "-" } else { "x" }))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
