//! What the tree knows about one position. All of it is from the view of the side to move at the root.

use std::ops::Range;

use crate::game::unfinished;
use crate::{Bounds, Game, Outcome, Side, Value};

/// How strongly UCT favours moves that it has tried little, for results from -1 to +1.
const EXPLORATION: f64 = 1.6;

/// The values that are still in question: those strictly between the two ends.
#[derive(Clone, Copy)]
pub(super) struct Window {
    alpha: Value,
    beta: Value,
}

impl Window {
    /// Asks only who wins.
    pub(super) const VERDICT: Window = Window { alpha: Value::ZERO.offset(-1), beta: Value::ZERO.offset(1) };
    /// Asks for the exact value.
    pub(super) const EXACT: Window = Window { alpha: Value::MIN, beta: Value::MAX };

    /// What remains of the question given `bounds`, or `None` if they answer it.
    pub(super) fn within(self, bounds: Bounds) -> Option<Window> {
        let window = Window { alpha: self.alpha.max(bounds.lower), beta: self.beta.min(bounds.upper) };
        (window.alpha < window.beta).then_some(window)
    }
}

pub(super) struct Node<M> {
    /// The move that leads here. The root has none.
    pub(super) mv: Option<M>,
    /// Whether the root's side is to move here too.
    pub(super) maximises: bool,
    /// What is proven. Distances count from the root.
    pub(super) bounds: Bounds,
    pub(super) children: Range<u32>,
    pub(super) visits: u32,
    /// Wins less losses.
    lead: i32,
    total_margin: i64,
}

impl<M> Node<M> {
    /// A node `ply` plies below the root, where `root_side` moves.
    pub(super) fn new<G: Game>(mv: Option<M>, turn: Side, outcome: Option<Outcome>, root_side: Side, ply: u32) -> Self {
        let bounds = match outcome {
            Some(outcome) => Bounds::exactly(outcome.value(root_side, ply)),
            None => unfinished::<G>(ply),
        };
        Node { mv, maximises: turn == root_side, bounds, children: 0..0, visits: 0, lead: 0, total_margin: 0 }
    }

    pub(super) fn is_exact(&self) -> bool {
        self.bounds.lower == self.bounds.upper
    }

    /// Counts a playout that ended with `value`, and returns the value as far as the proven bounds allow it.
    pub(super) fn record(&mut self, value: Value) -> Value {
        let value = value.max(self.bounds.lower).min(self.bounds.upper);
        self.visits += 1;
        self.lead += value.0.signum();
        self.total_margin += i64::from(value.0);
        value
    }

    /// The mean result of the playouts, from -1 to +1.
    pub(super) fn mean_result(&self) -> f64 {
        f64::from(self.lead) / f64::from(self.visits.max(1))
    }

    /// The playouts' mean margin, or else their mean result.
    pub(super) fn estimate<G: Game>(&self) -> Value {
        let mean_margin = self.total_margin / i64::from(self.visits.max(1));
        Value::hundredths(if G::HAS_MARGIN { mean_margin as i32 } else { (100.0 * self.mean_result()).round() as i32 })
    }

    /// The UCT formula: how much the side that chooses at the parent wants to try this move next.
    pub(super) fn appeal(&self, parent_maximises: bool, log_parent_visits: f64) -> f64 {
        if self.visits == 0 {
            return f64::INFINITY;
        }
        let result = if parent_maximises { self.mean_result() } else { -self.mean_result() };
        result + EXPLORATION * (log_parent_visits / f64::from(self.visits)).sqrt()
    }
}
