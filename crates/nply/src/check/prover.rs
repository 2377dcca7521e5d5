//! A plain search that uses no hook, and says only what it has proved.

use std::collections::HashMap;

use super::line::{Line, moves_of};
use crate::game::final_value;
use crate::{Bounds, Game, Side, Value};

/// The most positions whose bounds are kept.
const KEPT: usize = 200_000;

/// Answers "does this side get more than so much?" with yes, no, or `None` if it cannot see far enough.
///
/// Nothing that it keeps depends on the path to a position, so it is right where positions repeat.
pub(super) struct Prover<G> {
    /// For the side to move.
    proved: HashMap<G, Bounds>,
    /// How many more positions it may expand.
    pub(super) budget: u32,
}

impl<G: Game> Prover<G> {
    pub(super) fn new() -> Prover<G> {
        Prover { proved: HashMap::new(), budget: 0 }
    }

    /// Whether `side` gets more than `floor` from the end of the line, looking `depth` plies ahead.
    pub(super) fn exceeds(&mut self, line: &mut Line<G>, side: Side, floor: Value, depth: u32) -> Option<bool> {
        let is_mover = line.position().turn() == side;
        let turned =
            |bounds: Bounds| if is_mover { bounds } else { Bounds { lower: -bounds.upper, upper: -bounds.lower } };
        let known = turned(self.known(line.position()));
        if known.lower > floor || known.upper <= floor {
            return Some(known.lower > floor);
        }
        if depth == 0 || self.budget == 0 {
            return None;
        }
        let answer = self.best_exceeds(line, &moves_of(line.position()), side, floor, depth)?;
        let learned = if answer { Bounds::at_least(floor.offset(1)) } else { Bounds::at_most(floor) };
        if self.proved.len() >= KEPT {
            self.proved.clear();
        }
        self.proved.insert(line.position().clone(), turned(known.and(learned)));
        Some(answer)
    }

    /// As [`exceeds`](Prover::exceeds), if the side to move had only these `moves`.
    ///
    /// It gives up at the first reply that it cannot beat, so it finds a yes more readily than a no.
    pub(super) fn best_exceeds(
        &mut self,
        line: &mut Line<G>,
        moves: &[G::Move],
        side: Side,
        floor: Value,
        depth: u32,
    ) -> Option<bool> {
        let is_mover = line.position().turn() == side;
        // An unfinished position with no moves breaks another rule, and proves nothing.
        let mut is_sure = !moves.is_empty();
        for &mv in moves {
            self.budget = self.budget.saturating_sub(1);
            line.push(mv);
            let answer = self.exceeds(line, side, floor.delayed(-1), depth - 1);
            line.pop();
            match answer {
                Some(answer) if answer == is_mover => return Some(answer),
                Some(_) => {}
                None if is_mover => is_sure = false,
                None => return None,
            }
        }
        is_sure.then_some(!is_mover)
    }

    fn known(&self, position: &G) -> Bounds {
        match final_value(position, 0) {
            Some(value) => Bounds::exactly(value),
            None => self.proved.get(position).copied().unwrap_or(any_value::<G>()),
        }
    }
}

/// The range that holds the value of every unfinished position.
pub(super) fn any_value<G: Game>() -> Bounds {
    let upper = if G::HAS_MARGIN { Value::points(Value::MAX_POINTS) } else { Value::win_in(1) };
    Bounds { lower: -upper, upper }
}
