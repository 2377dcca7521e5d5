//! A move as a policy sees it: the places that a player points at.

use crate::board::slots::{Slots, kind_of};
use crate::platform::hash::move_hash;
use crate::{Drawing, Game, Spot};

/// A spot's role in a move: where it goes; where it comes from; and the last of three or more.
pub const ROLES: usize = 3;

/// A move's place in each role. One past the picture's places stands for none.
pub type Spots = [u16; ROLES];

/// Each side remembers the spots of up to 2 to the power of this many moves.
const MEMO_BITS: u32 = 11;

/// Lists the spots of one side's moves. Asking the game for them costs more than the rest of a policy does.
#[derive(Clone)]
pub(in crate::training) struct SpotLister<G: Game> {
    slots: Slots,
    /// Empty unless the spots are fixed.
    memo: Vec<Option<(G::Move, Spots)>>,
}

impl<G: Drawing> SpotLister<G> {
    pub(in crate::training) fn new(slots: Slots, has_fixed_spots: bool) -> SpotLister<G> {
        SpotLister { slots, memo: vec![None; usize::from(has_fixed_spots) << MEMO_BITS] }
    }

    /// Appends those of every move of `position`.
    #[inline(always)]
    pub(in crate::training) fn list(&mut self, position: &G, moves: &mut Vec<Spots>) {
        let (memo, slots) = (&mut self.memo[..], self.slots);
        position.moves().for_each(
            #[inline(always)]
            |mv| {
                let spots = match memo.get_mut((move_hash(mv) >> (64 - MEMO_BITS)) as usize) {
                    Some(Some((known, spots))) if *known == mv => *spots,
                    Some(kept) => kept.insert((mv, spots_of(position, mv, slots))).1,
                    None => spots_of(position, mv, slots),
                };
                moves.push(spots);
            },
        );
    }
}

#[inline(never)]
fn spots_of<G: Drawing>(position: &G, mv: G::Move, slots: Slots) -> Spots {
    let none = slots.places() as u16;
    let place = |spot: &Spot| match *spot {
        Spot::Cell { column, row } if column < slots.columns && row < slots.rows => {
            (row * slots.columns + column) as u16
        }
        Spot::Cell { .. } => none,
        Spot::Reserve(piece) | Spot::Choice(piece) => (slots.cells() + kind_of(piece)) as u16,
    };
    match &position.spots(mv)[..] {
        [] => [none; ROLES],
        [to] => [place(to), none, none],
        [from, to] => [place(to), place(from), none],
        [from, to, .., last] => [place(to), place(from), place(last)],
    }
}
