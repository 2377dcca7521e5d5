//! What a tablebase knows of a position.

use std::cmp::Ordering;

use crate::{Game, Outcome, Side, Value, Verdict};

/// The longest distance that a search can add its own plies to and still hold in a [`Value`].
const FARTHEST: u32 = 16_000;

/// A position's result for the side to move, and how long best play takes to reach it.
///
/// A game for points needs the distance too: where positions repeat, a side that only kept its margin might never end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Label {
    /// The final margin or, in a game without one, 1 for a win and -1 for a loss.
    pub(crate) lead: i16,
    /// 0 in a draw.
    pub(crate) plies: u32,
}

impl Label {
    pub(crate) const DRAW: Label = Label { lead: 0, plies: 0 };

    pub(crate) fn of(outcome: Outcome, side: Side) -> Label {
        let sign = match outcome.verdict(side) {
            Verdict::Win => 1,
            Verdict::Draw => 0,
            Verdict::Loss => -1,
        };
        Label { lead: outcome.margin(side).map_or(sign, |margin| margin as i16), plies: 0 }
    }

    /// The same result a ply earlier, for the other side if `flip`.
    pub(crate) fn earlier(self, flip: bool) -> Label {
        Label { lead: if flip { -self.lead } else { self.lead }, plies: self.plies + u32::from(self.lead != 0) }
    }

    /// `None` if it is too far away.
    pub(crate) fn value<G: Game>(self) -> Option<Value> {
        match self.lead.cmp(&0) {
            _ if G::HAS_MARGIN => Some(Value::points(self.lead.into())),
            _ if self.plies > FARTHEST => None,
            Ordering::Greater => Some(Value::win_in(self.plies)),
            Ordering::Equal => Some(Value::ZERO),
            Ordering::Less => Some(Value::loss_in(self.plies)),
        }
    }

    /// Its value, or else the farthest that there is.
    pub(super) fn nearest_value<G: Game>(self) -> Value {
        let far = if self.lead > 0 { Value::win_in(FARTHEST) } else { Value::loss_in(FARTHEST) };
        self.value::<G>().unwrap_or(far)
    }
}

/// Better for the side to move is greater: it wins soonest and loses latest.
impl Ord for Label {
    fn cmp(&self, other: &Label) -> Ordering {
        let rank = |label: &Label| (label.lead, -i64::from(label.lead.signum()) * i64::from(label.plies));
        rank(self).cmp(&rank(other))
    }
}

impl PartialOrd for Label {
    fn partial_cmp(&self, other: &Label) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
