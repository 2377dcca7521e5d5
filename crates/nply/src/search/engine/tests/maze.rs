//! Random games, with extra turns, transpositions, margins, cycles and badly distributed keys.

use std::ops::Range;
use std::sync::Arc;

use rand::RngExt;

use crate::platform::random;
use crate::search::engine::solver::near_end::BATCH;
use crate::{Bounds, Evaluator, Game, Outcome, Side, Tuning, Value};

/// How many rooms make a floor.
const FLOOR: usize = 4;

#[derive(Clone)]
struct Room {
    turn: Side,
    exits: Vec<usize>,
    /// The first side's lead if the game ends here.
    lead: i32,
    estimate: i32,
    /// The true value for the side to move, or `None` if neither side can force an end that it likes.
    truth: Option<Value>,
}

/// A walk through a random graph. Its speed hooks peek at the true values.
///
/// With a `LIMIT` it has a no-progress rule, of which those values know nothing. No exit then leads to an earlier floor.
/// If it `LEARNS`, the solver finds its own move order.
#[derive(Clone)]
pub(crate) struct Maze<const MARGIN: bool, const CYCLES: bool, const LIMIT: u32 = 0, const LEARNS: bool = false> {
    rooms: Arc<Vec<Room>>,
    room: usize,
    /// A bit for each hook that is on.
    hooks: u8,
    has_poor_hash: bool,
}

impl<const MARGIN: bool, const CYCLES: bool, const LIMIT: u32, const LEARNS: bool> Maze<MARGIN, CYCLES, LIMIT, LEARNS> {
    pub(super) fn new(seed: u64, hooks: u8) -> Self {
        Self::sized(seed, hooks, 2..36)
    }

    /// A maze with a number of rooms in `sizes`.
    pub(super) fn sized(seed: u64, hooks: u8, sizes: Range<usize>) -> Self {
        let mut random = random::seeded(seed);
        let size = random.random_range(sizes);
        let mut room = |index: usize| {
            // A rule needs long games to matter.
            let ending = if LIMIT > 0 { 0.04 } else { 0.15 };
            let count = if index > 0 && random.random_bool(ending) { 0 } else { random.random_range(1..5) };
            let nearest = if CYCLES { index.saturating_sub(3) } else { index + 1 };
            let range = if LIMIT > 0 { nearest.max(index / FLOOR * FLOOR)..index + 7 } else { nearest..index + 9 };
            let exits = (0..count).map(|_| random.random_range(range.clone())).filter(|&exit| exit < size).collect();
            let turn = Side::BOTH[random.random_range(0..2)];
            Room {
                turn,
                exits,
                lead: random.random_range(-6..=6),
                estimate: random.random_range(-900..900),
                truth: None,
            }
        };
        let mut rooms: Vec<Room> = (0..size).map(&mut room).collect();
        // One room near the end has more exits than the solver sorts at a time, and the first batch tells nothing.
        if let Some(Room { exits, .. }) = rooms.get_mut(size.wrapping_sub(6)).filter(|_| !CYCLES) {
            exits.splice(..0, exits.first().map(|&first| [first; BATCH]).into_iter().flatten().collect::<Vec<_>>());
        }
        Self::work_backwards(&mut rooms);
        Maze { rooms: Arc::new(rooms), room: 0, hooks, has_poor_hash: false }
    }

    /// The same maze with one `Hash` for all its rooms, so that no tablebase can be built.
    pub(super) fn with_a_poor_hash(self) -> Self {
        Maze { has_poor_hash: true, ..self }
    }

    /// Finds the true values by value iteration, which shares no code with any search.
    fn work_backwards(rooms: &mut [Room]) {
        let mut values = vec![Value::ZERO; rooms.len()];
        for _ in 0..4 * rooms.len() {
            let value_of = |room: &Room| {
                let through = |&exit: &usize| {
                    (if rooms[exit].turn == room.turn { values[exit] } else { -values[exit] }).delayed(1)
                };
                room.exits.iter().map(through).max().unwrap_or_else(|| Self::ending(room).value(room.turn, 0))
            };
            values = rooms.iter().map(value_of).collect();
        }
        for (room, value) in rooms.iter_mut().zip(values) {
            room.truth = (!CYCLES || value != Value::ZERO).then_some(value);
        }
    }

    fn ending(room: &Room) -> Outcome {
        match room.lead {
            lead if MARGIN => Outcome::by_margin(Side::First, lead),
            2.. => Outcome::win(Side::First),
            ..=-2 => Outcome::win(Side::Second),
            _ => Outcome::DRAW,
        }
    }

    pub(super) fn truth(&self) -> Option<Value> {
        self.rooms[self.room].truth
    }

    /// The true value if entering any of `drawn` ends the game level.
    pub(super) fn truth_with_draws_at(&self, drawn: &[&Self]) -> Value {
        let mut rooms = self.rooms.to_vec();
        // A copy to start from, which no exit leads back to.
        rooms.push(rooms[self.room].clone());
        for maze in drawn {
            (rooms[maze.room].exits, rooms[maze.room].lead) = (Vec::new(), 0);
        }
        Self::work_backwards(&mut rooms);
        rooms[self.rooms.len()].truth.unwrap_or(Value::ZERO)
    }

    /// The same maze, entered at each of its rooms.
    pub(super) fn everywhere(&self) -> impl Iterator<Item = Self> {
        (0..self.rooms.len()).map(|room| Maze { room, ..self.clone() })
    }

    /// The true value, if hook `number` is on and chooses to know it here.
    fn peek(&self, number: usize) -> Option<Value> {
        self.truth().filter(|_| self.hooks >> number & 1 == 1 && (self.room + number).is_multiple_of(3))
    }
}

impl<const MARGIN: bool, const CYCLES: bool, const LIMIT: u32, const LEARNS: bool> Game
    for Maze<MARGIN, CYCLES, LIMIT, LEARNS>
{
    type Move = usize;

    const HAS_MARGIN: bool = MARGIN;
    const MAX_MARGIN: u32 = 6;
    const REPEATS: bool = CYCLES;
    const NO_PROGRESS_PLIES: Option<u32> = if LIMIT > 0 { Some(LIMIT) } else { None };
    const OUTCOME_NEEDS_MOVES: bool = CYCLES;
    const SHALLOW_PLIES: u32 = 3;
    const TUNING: Tuning = {
        let tuning = super::restless(if MARGIN { Tuning::PLAYED_OUT } else { Tuning::SUDDEN_DEATH });
        if LEARNS { tuning } else { tuning.order_by_hooks() }
    };

    fn turn(&self) -> Side {
        self.rooms[self.room].turn
    }

    fn moves(&self) -> impl Iterator<Item = usize> {
        0..self.rooms[self.room].exits.len()
    }

    fn play(&self, exit: usize) -> Self {
        Maze { room: self.rooms[self.room].exits[exit], ..self.clone() }
    }

    fn outcome(&self) -> Option<Outcome> {
        Some(&self.rooms[self.room]).filter(|room| room.exits.is_empty()).map(Self::ending)
    }

    fn is_progress(&self, exit: usize) -> bool {
        self.play(exit).room / FLOOR > self.room / FLOOR && exit.is_multiple_of(2)
    }

    fn evaluator() -> Evaluator<Self> {
        Evaluator::from_fn(|maze: &Self| Value::hundredths(maze.rooms[maze.room].estimate))
    }

    fn noisy_moves(&self) -> impl Iterator<Item = usize> {
        let is_noisy =
            |exit: &usize| self.rooms[self.room].exits[*exit] > self.room && !(self.room + exit).is_multiple_of(3);
        self.moves().filter(is_noisy).filter(|_| self.hooks & 32 != 0)
    }

    fn is_forced(&self) -> bool {
        self.hooks & 32 != 0 && self.room % 5 == 1
    }

    /// Any room of the other side will do to mislead a search.
    fn null_move(&self) -> Option<Self> {
        self.everywhere().skip(self.room).find(|other| other.turn() != self.turn())
    }

    fn key(&self) -> u64 {
        (self.room as u64) << (self.rooms.len() % 2 * 56)
    }

    /// Some rooms have one. It is shared by all of the same value, or else equals the key of another room.
    fn solver_key(&self) -> Option<u64> {
        let by_value = self.truth().filter(|_| !CYCLES).map(|truth| (truth.0 as u64) << 8 | 255);
        (self.rooms.len().is_multiple_of(3) && !self.room.is_multiple_of(4))
            .then(|| by_value.unwrap_or(self.room as u64 + 1))
    }

    fn priority(&self, _exit: usize, after: &Self) -> i32 {
        after.peek(0).map_or(0, |_| [i32::MIN, 7, i32::MAX][after.room / 3 % 3])
    }

    fn candidate_moves(&self) -> impl Iterator<Item = usize> {
        let worth = |exit: usize| {
            let after = self.play(exit);
            after.truth().map(|truth| crate::rules::values::seen_from(self, &after, truth).delayed(1))
        };
        self.moves().filter(move |&exit| self.peek(1).is_none() || worth(exit) == self.truth())
    }

    fn bounds(&self, _threshold: Value) -> Bounds {
        self.peek(2)
            .map_or(Bounds::UNKNOWN, if self.room.is_multiple_of(2) { Bounds::at_most } else { Bounds::at_least })
    }

    fn solve_directly(&self, _threshold: Value) -> Option<Value> {
        self.peek(3)
    }

    fn plies_left(&self) -> Option<u32> {
        (self.hooks & 16 != 0 && !CYCLES).then_some((self.rooms.len() - self.room) as u32)
    }

    fn tablebase_size(&self) -> u64 {
        self.rooms.len() as u64 * [0, 1, 100, 100][usize::from(self.hooks >> 6)]
    }

    fn tablebase_index(&self) -> u64 {
        self.room as u64
    }

    fn tablebase_position(&self, index: u64) -> Self {
        Maze { room: index as usize, ..self.clone() }
    }
}

impl<const MARGIN: bool, const CYCLES: bool, const LIMIT: u32, const LEARNS: bool> PartialEq
    for Maze<MARGIN, CYCLES, LIMIT, LEARNS>
{
    fn eq(&self, other: &Self) -> bool {
        self.room == other.room
    }
}

impl<const MARGIN: bool, const CYCLES: bool, const LIMIT: u32, const LEARNS: bool> Eq
    for Maze<MARGIN, CYCLES, LIMIT, LEARNS>
{
}

impl<const MARGIN: bool, const CYCLES: bool, const LIMIT: u32, const LEARNS: bool> std::hash::Hash
    for Maze<MARGIN, CYCLES, LIMIT, LEARNS>
{
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (if self.has_poor_hash { 0 } else { self.room }).hash(state);
    }
}
