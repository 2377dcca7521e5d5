//! Who a record says has played, apart from who takes the seats.

use nply::Side;

use super::seating::Seating;
use crate::erased::AnyRecord;

/// Where a seat is kept if the player's name does not give it.
const SEAT_TAGS: [&str; 2] = ["FirstSeat", "SecondSeat"];

/// The players that a record asks for, as they are written.
pub fn recorded_seats(record: &dyn AnyRecord) -> [&str; 2] {
    Side::BOTH.map(|side| record.tag(SEAT_TAGS[side.index()]).unwrap_or(&record.players()[side.index()]))
}

/// For each side, whether its name in a record only stands for its seat, and so changes with it.
#[derive(Clone, Copy)]
pub(super) struct Credits([bool; 2]);

impl Credits {
    /// Of a game that begins here.
    pub(super) const FRESH: Credits = Credits([true; 2]);

    pub(super) fn of(record: &dyn AnyRecord, seating: &Seating) -> Credits {
        let is_unplayed = record.history().plies() == 0;
        Credits(Side::BOTH.map(|side| match record.players()[side.index()].as_str() {
            _ if record.tag(SEAT_TAGS[side.index()]).is_some() => false,
            "" => is_unplayed,
            name => name == seating.name(side),
        }))
    }

    pub(super) fn write(self, record: &mut dyn AnyRecord, seating: &Seating) {
        for side in Side::BOTH {
            if self.0[side.index()] {
                record.set_player(side, seating.name(side));
            } else {
                record.set_tag(SEAT_TAGS[side.index()], seating.name(side));
            }
        }
    }
}
