//! What Connect Four knows that makes its proofs small.

use nply::Value;

use crate::ConnectFour;
use crate::bitboard::{Cells, EVEN_ROWS, ODD_ROWS, STEPS, column_of, in_fours, mirrored, starts, up_to};

/// A stone counts only while it lies on a line that its side can still complete, and mirror images are alike.
#[inline(always)]
pub(crate) fn live_stones_key(position: &ConnectFour) -> u64 {
    // Whoever gets a cell that wins for both ends the game, so nothing is ever played above it.
    let open = position.free() & up_to(position.own_fours & position.other_fours & position.free());
    let live = |stones: Cells| stones & in_fours(stones | open);
    let (own, other) = (live(position.own) + position.taken, live(position.other()));
    // A folded multiplication makes 64 bits of the two sets.
    let fold = |own: Cells, other: Cells| {
        let product = u128::from(own ^ 0x243f_6a88_85a3_08d3) * u128::from(other ^ 0x1319_8a2e_0370_7344);
        product as u64 ^ (product >> 64) as u64
    };
    fold(own, other).min(fold(mirrored(own), mirrored(other)))
}

/// What the threats of the side that has just moved are worth. One above a threat of the opponent's never falls due.
#[inline(always)]
pub(crate) fn threats(after: &ConnectFour) -> i32 {
    let count = |cells: Cells| cells.count_ones() as i32;
    let (free, playable) = (after.free(), after.landing());
    let threats = after.other_fours & free & !((after.own_fours & free) << 1);
    // When the board fills up, the first player gets the odd rows and the second the even ones.
    let own_rows = if count(after.taken) % 2 == 1 { ODD_ROWS } else { EVEN_ROWS };
    let (stacked, next_but_one) = (threats & (threats >> 1), threats & (playable << 1));
    200 * count(threats) + 40 * count(threats & own_rows & !playable) + 100 * count(next_but_one) + 350 * count(stacked)
}

/// The most that the side to move can get if its opponent always answers in the same column, which Allis
/// calls follow-up, or `None` if that might let it win. Neither side can win at once.
///
/// The answers take every second cell, so it is known in advance who gets which.
#[inline(always)]
pub(crate) fn follow_up(position: &ConnectFour) -> Option<Value> {
    let (free, playable) = (position.free(), position.landing());
    let threats = position.other_fours & free & !playable;
    // A column ends early at a threat that falls to the opponent.
    let (mut ends, mut answered_rows) = (threats & EVEN_ROWS, EVEN_ROWS);
    if free.count_ones() % 2 == 1 {
        // One cell is left over, unless a column ends at a threat in an odd row.
        let odd = threats & ODD_ROWS & up_to(ends);
        if odd == 0 {
            return None;
        }
        ends |= odd & odd.wrapping_neg();
        answered_rows ^= column_of(odd).cells();
    }
    let open = free & up_to(ends);
    // An even number of columns have an unpaired cell at the bottom. The mover may get any one of those.
    let answers = open & answered_rows & !playable;
    let (own, other) = (position.own | (open ^ answers), position.other() | answers);
    let (mut own_fours, mut other_fours) = (starts(own, 1), 0);
    for step in STEPS {
        // A four right above one of the opponent's comes too late.
        own_fours |= starts(own, step) & up_to(starts(other, step));
        other_fours |= starts(other, step);
    }
    // The mover can put off one end at most until all other cells are filled.
    let plies = open.count_ones() - 2 * (ends & open).count_ones().saturating_sub(1);
    (own_fours == 0).then_some(if other_fours == 0 { Value::ZERO } else { Value::loss_in(plies) })
}
