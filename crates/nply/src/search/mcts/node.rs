//! What the tree knows about one position. All of it is from the view of the first side.

use std::ops::Range;

use super::statistics::Code;
use crate::{Bounds, Value};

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
    #[inline(always)]
    pub(super) fn within(self, bounds: Bounds) -> Option<Window> {
        let window = Window { alpha: self.alpha.max(bounds.lower), beta: self.beta.min(bounds.upper) };
        (window.alpha < window.beta).then_some(window)
    }
}

/// How some playouts ended.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
pub(super) struct Tally {
    pub(super) visits: u32,
    /// Wins less losses. An evaluation counts as a part of one.
    pub(super) lead: f64,
    /// In hundredths.
    pub(super) total_margin: i64,
}

impl Tally {
    /// The mean result, from -1 to +1.
    #[inline(always)]
    pub(super) fn mean_result(&self) -> f32 {
        self.lead as f32 / self.visits.max(1) as f32
    }
}

#[derive(Clone)]
pub(super) struct Node {
    /// That of the move that leads here.
    pub(super) code: Code,
    /// Whether the first side is to move here.
    pub(super) maximises: bool,
    /// What is proven. Distances count from the root.
    pub(super) bounds: Bounds,
    pub(super) children: Range<u32>,
    pub(super) tally: Tally,
    /// All moves as first (AMAF): the playouts from the parent in which this move came at any time.
    pub(super) amaf_visits: f32,
    pub(super) amaf_lead: f32,
}

impl Node {
    #[inline]
    pub(super) fn new(code: Code, maximises: bool, bounds: Bounds) -> Node {
        Node { code, maximises, bounds, children: 0..0, tally: Tally::default(), amaf_visits: 0.0, amaf_lead: 0.0 }
    }

    /// The nearest value to `value` that the proven bounds allow.
    #[inline(always)]
    pub(super) fn allowed(&self, value: Value) -> Value {
        value.max(self.bounds.lower).min(self.bounds.upper)
    }

    /// Counts a playout that ended with `value`, which is a `result` from -1 to +1.
    #[inline(always)]
    pub(super) fn record(&mut self, value: Value, result: f32) {
        self.tally.visits += 1;
        self.tally.lead += f64::from(result);
        self.tally.total_margin += i64::from(value.0);
    }

    #[inline(always)]
    pub(super) fn child_places(&self) -> Range<usize> {
        self.children.start as usize..self.children.end as usize
    }
}
