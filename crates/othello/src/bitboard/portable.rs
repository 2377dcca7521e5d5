//! Moves and flips for any CPU, one direction at a time.

use super::kernel::{Bitboard, INNER_COLUMNS};
use super::rays::{RAYS, STEPS};
use crate::Square;

// Where a vector twin exists, keeping these out of line keeps its callers small.
#[cfg_attr(target_arch = "x86_64", inline(never))]
#[cfg_attr(not(target_arch = "x86_64"), inline(always))]
pub(super) fn legal_squares(own: Bitboard, other: Bitboard) -> Bitboard {
    let mut beyond_runs = 0;
    for step in STEPS {
        let flippable = if step == 8 { other } else { other & INNER_COLUMNS };
        // A run has up to six discs: two single steps, then two steps over pairs.
        let (mut up, mut down) = (flippable & (own << step), flippable & (own >> step));
        up |= flippable & (up << step);
        down |= flippable & (down >> step);
        let pairs_up = flippable & (flippable << step);
        for _ in 0..2 {
            up |= pairs_up & (up << (2 * step));
            down |= (pairs_up >> step) & (down >> (2 * step));
        }
        beyond_runs |= (up << step) | (down >> step);
    }
    beyond_runs & !(own | other)
}

#[cfg_attr(target_arch = "x86_64", inline(never))]
#[cfg_attr(not(target_arch = "x86_64"), inline(always))]
pub(super) fn flips(own: Bitboard, other: Bitboard, square: Square) -> Bitboard {
    let rays = &RAYS[square.index()];
    let mut flipped = 0;
    // On each ray, the nearest square that is not the opponent's ends the run. It must be our own.
    for ray in rays.up {
        let ends = ray & !other;
        let reach = ray & (ends ^ ends.wrapping_sub(1));
        flipped |= if reach & own != 0 { reach } else { 0 };
    }
    for ray in rays.down {
        let reach = ray & (Bitboard::MAX << ((ray & !other) | 1).ilog2());
        flipped |= if reach & own != 0 { reach } else { 0 };
    }
    flipped & other
}
