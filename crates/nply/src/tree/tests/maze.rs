//! A random game with all that a tree must cope with.

use std::hash::{Hash, Hasher};

use crate::platform::hash::mix;
use crate::{Evaluator, Game, Outcome, Side, Value};

const ROOMS: u64 = 500;

/// A walk through rooms. It has transpositions, cycles, extra turns, early ends and a mirror symmetry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Maze {
    seed: u64,
    room: u64,
    turn: Side,
    mirrored: bool,
}

impl Maze {
    pub(super) fn new(seed: u64) -> Maze {
        Maze { seed, room: 0, turn: Side::First, mirrored: false }
    }

    pub(super) fn unmirrored(&self) -> Maze {
        Maze { mirrored: false, ..*self }
    }

    /// A number below `bound` that is fixed by the room and the `question`.
    fn dice(&self, question: u64, bound: u64) -> u64 {
        mix(mix(self.seed ^ 0x5eed) ^ (self.room << 8 | question)) % bound
    }
}

/// Many positions share a hash, so nothing exact can rest on it.
impl Hash for Maze {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.room / 2).hash(state);
    }
}

impl Game for Maze {
    type Move = u64;

    const REPEATS: bool = true;
    const SYMMETRIES: usize = 2;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self) -> impl Iterator<Item = u64> {
        0..if self.outcome().is_some() { 0 } else { 1 + self.dice(100, 7) }
    }

    fn play(&self, door: u64) -> Maze {
        let turn = if self.dice(10 + door, 4) == 0 { self.turn } else { !self.turn };
        Maze { room: self.dice(door, ROOMS), turn, mirrored: self.mirrored ^ (self.dice(20 + door, 2) == 0), ..*self }
    }

    fn outcome(&self) -> Option<Outcome> {
        let endings = [Outcome::win(Side::First), Outcome::win(Side::Second), Outcome::DRAW];
        endings.get(self.dice(101, 25) as usize).copied()
    }

    fn evaluator() -> Evaluator<Maze> {
        Evaluator::from_fn(|maze: &Maze| Value::points(maze.dice(102, 7) as i32 - 3))
    }

    fn symmetric(&self, index: usize) -> Maze {
        Maze { mirrored: self.mirrored ^ (index == 1), ..*self }
    }

    fn key(&self) -> u64 {
        self.room << 1 | self.turn.index() as u64
    }
}
