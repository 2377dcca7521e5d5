//! Which of a position's moves is best, by its proofs first and its playouts second.

use super::node::{Node, Tally};
use crate::platform::sorting::sorted_by;
use crate::{Bounds, Value};

/// The most playouts that an AMAF mean counts for in a score.
const AMAF_WEIGHT: f32 = 100.0;

/// What is known of one move, for the side that plays it.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub(super) bounds: Bounds,
    pub(super) tally: Tally,
    /// The AMAF mean, and how many playouts it counts for. It steadies the score of a move that has few of its own.
    amaf: (f32, f32),
}

impl Standing {
    /// That of the move to `child`, made by the first side if it `maximises`.
    pub(super) fn of(child: &Node, maximises: bool) -> Standing {
        let Node { bounds, tally, .. } = *child;
        let flipped = Tally { lead: -tally.lead, total_margin: -tally.total_margin, ..tally };
        let (lead, visits) = (if maximises { child.amaf_lead } else { -child.amaf_lead }, child.amaf_visits);
        let amaf = (lead / visits.max(1.0), visits * AMAF_WEIGHT / (visits + AMAF_WEIGHT));
        Standing { bounds: bounds.flipped_if(!maximises), tally: if maximises { tally } else { flipped }, amaf }
    }

    /// The same, with other `bounds`.
    pub(super) fn within(self, bounds: Bounds) -> Standing {
        Standing { bounds, ..self }
    }

    /// The playouts' mean margin or, in a game without one, their mean result.
    pub(super) fn estimate(&self, has_margin: bool) -> Value {
        let mean_margin = self.tally.total_margin / i64::from(self.tally.visits.max(1));
        let (amaf, weight) = self.amaf;
        let mean_result = (self.tally.lead as f32 + amaf * weight) / (self.tally.visits as f32 + weight).max(1.0);
        let mean = if has_margin { mean_margin as i32 } else { (100.0 * mean_result).round() as i32 };
        Value::hundredths(mean).max(self.bounds.lower).min(self.bounds.upper)
    }
}

/// What is proven about a position with these moves.
pub(super) fn overall(moves: &[Standing]) -> Option<Bounds> {
    let both = |a: Bounds, b: Bounds| Bounds { lower: a.lower.max(b.lower), upper: a.upper.max(b.upper) };
    moves.iter().map(|standing| standing.bounds).reduce(both)
}

/// The places of `moves`, best first: the most tried, unless a proof says otherwise.
pub(super) fn ranked(moves: &[Standing]) -> Vec<usize> {
    let Some(Bounds { lower: assured, upper: possible }) = overall(moves) else { return Vec::new() };
    let is_settled = assured > Value::ZERO || assured == possible;
    sorted_by((0..moves.len()).collect(), |&place| {
        let Standing { bounds, tally, .. } = moves[place];
        let proof = match bounds {
            _ if is_settled => bounds.lower.0,
            // Of refuted moves, the one that may last longest.
            Bounds { upper, .. } if upper < Value::ZERO => upper.0,
            _ => 0,
        };
        // A sure draw comes before a move whose playouts are no better, and after one whose playouts are.
        let hope = match bounds {
            _ if is_settled || assured != Value::ZERO => 0,
            Bounds { lower: Value::ZERO, upper: Value::ZERO } => 1,
            Bounds { lower: Value::ZERO, .. } => 3,
            Bounds { upper, .. } => {
                3 * i32::from(upper > Value::ZERO && tally.lead > 0.0 && is_favourite(moves, place))
            }
        };
        [-proof, -hope, -(tally.visits as i32), -(1000.0 * tally.mean_result()) as i32]
    })
}

/// Whether no move that may still win has been tried more.
fn is_favourite(moves: &[Standing], place: usize) -> bool {
    moves.iter().all(|other| other.bounds.upper <= Value::ZERO || other.tally.visits <= moves[place].tally.visits)
}
