//! A plain search that uses no hook, and says only what it has proved.

use std::collections::HashMap;

use super::line::{Line, moves_of};
use crate::rules::values::{final_value, unfinished};
use crate::{Bounds, Game, Side, Value};

/// The most positions whose bounds are kept.
const KEPT: usize = 200_000;

/// Answers "does this side get more than `floor`?" with a value. One above the floor is the
/// least that the side gets, any other is the most, and `None` means that it cannot see far enough.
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

    /// Asks about the end of the line, looking `depth` plies ahead.
    pub(super) fn ask(&mut self, line: &mut Line<G>, side: Side, floor: Value, depth: u32) -> Option<Value> {
        let is_mover = line.position().turn() == side;
        let turned =
            |bounds: Bounds| if is_mover { bounds } else { Bounds { lower: -bounds.upper, upper: -bounds.lower } };
        let known = turned(self.known(line.position()));
        if known.lower > floor || known.upper <= floor {
            return Some(if known.lower > floor { known.lower } else { known.upper });
        }
        if depth == 0 || self.budget == 0 {
            return None;
        }
        let answer = self.ask_among(line, &moves_of(line.position()), side, floor, depth)?;
        let learned = if answer > floor { Bounds::at_least(answer) } else { Bounds::at_most(answer) };
        if self.proved.len() >= KEPT {
            self.proved.clear();
        }
        self.proved.insert(line.position().clone(), turned(known.and(learned)));
        Some(answer)
    }

    /// As [`ask`](Prover::ask), if the side to move had only these `moves`.
    ///
    /// It gives up at the first reply that it cannot see through, so it finds a yes more readily than a no.
    pub(super) fn ask_among(
        &mut self,
        line: &mut Line<G>,
        moves: &[G::Move],
        side: Side,
        floor: Value,
        depth: u32,
    ) -> Option<Value> {
        let is_mover = line.position().turn() == side;
        let (mut best, mut is_sure) = (None, true);
        for &mv in moves {
            self.budget = self.budget.saturating_sub(1);
            line.push(mv);
            let answer = self.ask(line, side, floor.delayed(-1), depth - 1).map(|value| value.delayed(1));
            line.pop();
            match answer {
                Some(value) if (value > floor) == is_mover => return answer,
                Some(_) if is_mover => best = best.max(answer),
                Some(value) => best = Some(value.min(best.unwrap_or(value))),
                None if is_mover => is_sure = false,
                None => return None,
            }
        }
        best.filter(|_| is_sure)
    }

    fn known(&self, position: &G) -> Bounds {
        match final_value(position, 0) {
            Some(value) => Bounds::exactly(value),
            None => self.proved.get(position).copied().unwrap_or(unfinished::<G>(0)),
        }
    }
}
