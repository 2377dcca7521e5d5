//! Backing values up the tree of a game with dice, by expectiminimax.

use super::Tree;
use super::arena::{BEST_MOVE, CHANCE, MAX, OVER, PROVEN};
use crate::rules::chance::{estimated_mean, final_mean, is_roll_due, mean_seen_from, total_weight};
use crate::search::chance::rounding;
use crate::{Error, Evaluator, Game, Outcome, Score, Side};

impl<G: Game> Tree<G> {
    /// Sets the means at and below slot `index`, and says whether any rests on an estimate.
    pub(super) fn expectiminimax(
        &mut self,
        evaluator: &mut Evaluator<G>,
        index: usize,
        position: &G,
    ) -> Result<bool, Error> {
        let (outcome, is_chance, mut best) = (position.outcome(), is_roll_due(position), None);
        let total = if is_chance { total_weight(position)? as f64 } else { 1.0 };
        let (mut mean, mut guessed) = match outcome {
            Some(outcome) => (final_mean(outcome, position.turn()), false),
            None if self.children_of(index).is_empty() => (estimated_mean(evaluator, position), true),
            None => (if is_chance { 0.0 } else { f64::MIN }, false),
        };
        for child in self.children_of(index) {
            let after = self.position_at(child, position);
            guessed |= self.expectiminimax(evaluator, child, &after)?;
            let found = mean_seen_from(position, &after, self.means[child]);
            match self.slots[child].mv {
                Some(roll) if is_chance => mean += f64::from(position.chance_weight(roll)) / total * found,
                _ if found > mean => (mean, best) = (found, Some(child)),
                _ => {}
            }
        }
        best.into_iter().for_each(|child| self.slots[child].marks |= BEST_MOVE);
        let marks = [
            (!guessed, PROVEN),
            (position.turn() == self.root.turn(), MAX),
            (is_chance, CHANCE),
            (outcome.is_some(), OVER),
        ];
        self.slots[index].marks = marks.into_iter().filter_map(|(holds, mark)| holds.then_some(mark)).sum();
        (self.means[index], self.slots[index].value) = (mean, Score::expected::<G>(mean, None).value());
        Ok(guessed)
    }

    /// What slot `index` is worth to its own side to move.
    pub(super) fn expected_score(&self, index: usize) -> Score {
        let mean = self.means[index];
        if self.has(index, OVER) {
            return Score::ended::<G>(Outcome::by_margin(Side::First, mean as i32), Side::First);
        }
        Score::expected::<G>(mean, self.has(index, PROVEN).then(rounding::<G>))
    }
}
