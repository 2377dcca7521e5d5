//! What a record says about how its game ended. It forgets that on an undo, and a redo must bring it back.

use nply::{Outcome, Side};
use serde::{Deserialize, Serialize};

use crate::erased::AnyRecord;

/// Tags, each with its value.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct StatedEnding(Vec<(String, String)>);

impl StatedEnding {
    pub(super) fn of(record: &dyn AnyRecord) -> StatedEnding {
        let history = record.history();
        let earlier = record.continued(&history.until(history.plies().saturating_sub(1)));
        let mut tags = record.tags();
        tags.retain(|(name, _)| earlier.tag(name).is_none());
        // A resignation may have no tag. A result that the moves do not reach says the same.
        if record.early_end().is_some() && record.tag("Result").is_none() {
            let winner = record.result().and_then(Outcome::winner);
            tags.extend(winner.map(|side| ("Result", if side == Side::First { "1-0" } else { "0-1" })));
        }
        StatedEnding(tags.into_iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn restored(&self, mut record: Box<dyn AnyRecord>) -> Box<dyn AnyRecord> {
        self.0.iter().for_each(|(name, value)| record.set_tag(name, value));
        record
    }
}
