//! Go on 9x9, with area scoring, a komi of 7.5 and the simple ko rule. It gives the moves of its playouts itself.

use nply::{Game, Outcome, Side};

/// A point is a bit. Each row has a tenth, which is never set, so that no shift wraps round.
type Points = u128;

const BOARD: Points = ((1 << 90) - 1) / 0x3ff * 0x1ff;
const PASS: u8 = 127;
/// A game that longer cycles keep going is scored as it stands.
const MOST_PLIES: u8 = 243;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Go {
    own: Points,
    other: Points,
    /// Where the ko rule forbids a move.
    ko: Points,
    plies: u8,
    passes: u8,
}

#[inline(always)]
fn touching(set: Points) -> Points {
    (set << 1 | set >> 1 | set << 10 | set >> 10) & BOARD
}

/// Those of the `stones` that are in a chain with one of the `seeds`.
#[inline(always)]
fn chains(seeds: Points, stones: Points) -> Points {
    let mut found = seeds & stones;
    loop {
        let grown = (found | touching(found)) & stones;
        if grown == found {
            return found;
        }
        found = grown;
    }
}

/// The chains of `stones` at the `seeds` that touch no `free` point.
#[inline(always)]
fn surrounded(seeds: Points, stones: Points, free: Points) -> Points {
    let breathing = touching(free);
    let suspects = chains(seeds & !breathing, stones & !breathing);
    suspects & !chains(touching(stones & breathing), suspects)
}

#[inline(always)]
fn each(mut set: Points) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(lowest)
    })
}

impl Go {
    #[inline(always)]
    fn free(&self) -> Points {
        BOARD & !(self.own | self.other)
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.passes == 2 || self.plies == MOST_PLIES
    }

    /// Whether a stone on the free `point` would have a liberty.
    #[inline(always)]
    fn is_legal(&self, point: u8) -> bool {
        let (stone, free) = (1 << point, self.free() & !(1 << point));
        touching(stone) & free != 0
            || surrounded(stone, self.own | stone, free) == 0
            || surrounded(touching(stone), self.other, free) != 0
    }
}

impl Game for Go {
    type Move = u8;

    #[inline(always)]
    fn turn(&self) -> Side {
        Side::BOTH[usize::from(self.plies % 2)]
    }

    #[inline(always)]
    fn moves(&self) -> impl Iterator<Item = u8> {
        let points = if self.is_over() { 0 } else { self.free() & !self.ko };
        each(points).filter(|&point| self.is_legal(point)).chain((!self.is_over()).then_some(PASS))
    }

    #[inline(always)]
    fn play(&self, point: u8) -> Go {
        let stone = 1 << point & BOARD;
        let captured = surrounded(touching(stone), self.other, self.free() & !stone);
        let is_ko = captured.is_power_of_two() && touching(stone) & !self.other == 0;
        let (ko, passes) = (if is_ko { captured } else { 0 }, if point == PASS { self.passes + 1 } else { 0 });
        Go { own: self.other ^ captured, other: self.own | stone, ko, plies: self.plies + 1, passes }
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        let area = |stones: Points| chains(stones, stones | self.free()).count_ones() as i32;
        let lead = || (area(self.own) - area(self.other)) * if self.turn() == Side::First { 1 } else { -1 };
        self.is_over().then(|| Outcome::win(if lead() > 7 { Side::First } else { Side::Second }))
    }

    fn is_pass(point: u8) -> bool {
        point == PASS
    }

    /// The first legal point from a random one on, unless it fills one's own eye.
    #[inline(always)]
    fn playout_move(&self, random: &mut impl FnMut(usize) -> usize) -> Option<u8> {
        let open = self.free() & !self.ko & touching(!self.own & BOARD);
        let later = open & Points::MAX << random(90);
        let point = each(later).chain(each(open ^ later)).find(|&point| self.is_legal(point));
        (!self.is_over()).then_some(point.unwrap_or(PASS))
    }
}
