//! Backing values up a built tree, and marking what alpha-beta makes of it.

use super::Tree;
use super::alpha_beta::MoveOrder;
use super::arena::{BEST, BEST_MOVE, MAX, PROVEN, VISITED};
use crate::platform::Stack;
use crate::rules::chance::ensure_supported;
use crate::rules::history::has_past;
use crate::rules::values::{final_value, seen_from};
use crate::{Error, Evaluator, Game, History, Value};

impl<G: Game> Tree<G> {
    /// Evaluates the leaves and backs their values up by minimax, or with dice by expectiminimax. Every node then
    /// has a [score](super::Node::score), and knows whether it is on the
    /// [best line](super::Node::is_best) and whether it is [pruned](super::Node::is_pruned).
    ///
    /// The values ignore the [rules about a game's past](History). One that those might undo is an estimate.
    pub fn back_up(&mut self, evaluator: Evaluator<G>) -> Result<(), Error> {
        self.back_up_after(History::new(self.root.clone()), evaluator)
    }

    /// The same, for a tree whose root `history` has led to.
    #[doc(hidden)]
    pub fn back_up_after(&mut self, mut history: History<G>, mut evaluator: Evaluator<G>) -> Result<(), Error> {
        let (root, mut visited) = (self.root.clone(), Vec::new());
        Stack::of::<G>().run(self.plies.len() as u32, || {
            if const { G::HAS_CHANCE } {
                self.means = vec![0.0; self.slots.len()];
                return ensure_supported::<G>().and_then(|()| self.expectiminimax(&mut evaluator, 0, &root)).map(drop);
            }
            self.minimax(&mut evaluator, 0, &root, 0);
            if has_past::<G>() { self.doubt_proofs(&mut history, 0, 0) } else { Ok(()) }
        })??;
        self.alpha_beta(MoveOrder::Own, &mut |visit| visited.push(visit.node as u32))?;
        visited.into_iter().for_each(|index| self.slots[index as usize].marks |= VISITED);
        self.mark_best_line();
        self.is_backed_up = true;
        Ok(())
    }

    /// Sets the values at and below slot `index`, and says whether any rests on an estimate.
    fn minimax(&mut self, evaluator: &mut Evaluator<G>, index: usize, position: &G, ply: u32) -> bool {
        let (mut value, mut guessed) = match final_value(position, ply) {
            Some(value) => (value, false),
            None if self.children_of(index).is_empty() => (evaluator.evaluate(position), true),
            None => (Value::MIN, false),
        };
        let mut best = None;
        for child in self.children_of(index) {
            let after = self.position_at(child, position);
            guessed |= self.minimax(evaluator, child, &after, ply + 1);
            let found = seen_from(position, &after, self.slots[child].value);
            if found > value {
                (value, best) = (found, Some(child));
            }
        }
        if let Some(child) = best {
            self.slots[child].marks |= BEST_MOVE;
        }
        self.slots[index].value = value;
        self.slots[index].marks = if !guessed || value.plies().is_some() { PROVEN } else { 0 };
        self.slots[index].marks |= if position.turn() == self.root.turn() { MAX } else { 0 };
        guessed
    }

    /// Takes the proofs at and below slot `index` away that the moves which lead to them might undo.
    fn doubt_proofs(&mut self, history: &mut History<G>, index: usize, ply: u32) -> Result<(), Error> {
        if self.has(index, PROVEN) && !history.upheld(self.score_at(index, ply)).is_proven() {
            self.slots[index].marks &= !PROVEN;
        }
        for child in self.children_of(index) {
            let Some(mv) = self.slots[child].mv else { continue };
            history.play(mv)?;
            self.doubt_proofs(history, child, ply + 1)?;
            history.undo();
        }
        Ok(())
    }

    fn mark_best_line(&mut self) {
        let mut next = Some(0);
        while let Some(index) = next {
            self.slots[index].marks |= BEST;
            next = self.children_of(index).find(|&child| self.has(child, BEST_MOVE));
        }
    }
}
