//! Hooks and constants that break no rule, but do nothing because their partner is missing.

use super::contracts::Children;
use super::dice::has_idle_hook;
use crate::rules::values::endings_of;
use crate::{Game, Value};

/// What the examined positions have shown of the game's hooks.
#[derive(Default)]
pub(super) struct Usage {
    has_plies_left: bool,
    has_priority: bool,
    /// Whether some move is no progress.
    can_stall: bool,
    has_other_image: bool,
    has_index: bool,
    has_size: bool,
    /// Whether points are banked where the solver cannot leave them out.
    banks_in_vain: bool,
    has_roll: bool,
    /// Whether it has dice, and a hook that no search with dice asks.
    has_idle_hook: bool,
}

impl Usage {
    pub(super) fn note<G: Game>(&mut self, position: &G, children: &Children<G>) {
        self.has_plies_left |= position.plies_left().is_some();
        self.has_priority |= children.iter().any(|(mv, child)| position.priority(*mv, child) != 0);
        self.can_stall |= children.iter().any(|&(mv, _)| !position.is_progress(mv));
        self.has_other_image |= (1..position.symmetry_count()).any(|index| position.symmetric(index) != *position);
        self.has_size |= position.tablebase_size() > 0;
        self.banks_in_vain |= position.banked() != 0 && !(G::HAS_MARGIN && position.solver_key().is_some());
        self.has_index |= position.tablebase_index() > 0;
        if const { G::HAS_CHANCE } && !children.is_empty() {
            self.has_roll |= position.is_chance();
            self.has_idle_hook |= self.has_priority || has_idle_hook(position);
        }
    }

    /// A sentence for each thing that does nothing in the game that begins at `start`.
    pub(super) fn idle_hooks<G: Game>(&self, start: &G) -> Vec<&'static str> {
        let (ordering, has_rule) = (G::TUNING.ordering, G::NO_PROGRESS_PLIES.is_some());
        let has_order = self.has_priority || !G::evaluator().is_none();
        let cases = [
            (G::SHALLOW_PLIES > 0 && !self.has_plies_left, "`SHALLOW_PLIES` does nothing without `plies_left`"),
            (ordering.near_plies > 0 && !self.has_plies_left, "`near_plies` does nothing without `plies_left`"),
            (ordering.is_by_hooks && !has_order, "`order_by_hooks` has no `priority` or `evaluator` to order by"),
            (
                G::MAX_MARGIN != Value::MAX_POINTS as u32 && !G::HAS_MARGIN,
                "`MAX_MARGIN` does nothing without `HAS_MARGIN`",
            ),
            (has_rule && !self.can_stall, "`NO_PROGRESS_PLIES` does nothing while every move `is_progress`"),
            (!has_rule && self.can_stall, "`is_progress` does nothing without `NO_PROGRESS_PLIES`"),
            (
                start.symmetry_count() > 1 && !self.has_other_image,
                "`SYMMETRIES` does nothing while `symmetric` gives the position itself",
            ),
            (self.has_index && !self.has_size, "`tablebase_index` does nothing without `tablebase_size`"),
            (self.banks_in_vain, "`banked` does nothing without `HAS_MARGIN` and `solver_key`"),
            (
                G::ENDINGS > endings_of::<G>(),
                "`ENDINGS` does nothing without a margin, with dice or where the past can draw",
            ),
            (G::HAS_CHANCE && !self.has_roll, "`HAS_CHANCE` does nothing while no position `is_chance`"),
            (
                self.has_idle_hook,
                "with dice, no speed hook does anything but `evaluator`, `key`, `playout_move` and the index",
            ),
        ];
        cases.into_iter().filter_map(|(is_idle, sentence)| is_idle.then_some(sentence)).collect()
    }
}
