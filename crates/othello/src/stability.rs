//! Discs that can never be flipped, which bound the final margin.

use crate::bitboard::{Bitboard, COLUMN_A};
use crate::board::Regions;

/// Some of the `discs` that no move can flip: those that, on each of their four
/// lines, lie on a full line, at the rim, or next to a stable disc of their own.
#[inline(always)]
pub(crate) fn stable(discs: Bitboard, empty: Bitboard, &Regions { sides, ends, .. }: &Regions) -> Bitboard {
    let across = full_rows(!empty) | sides;
    let down = full_columns(!empty) | ends;
    let falling = !diagonals_through::<9>(empty) | sides | ends;
    let rising = !diagonals_through::<7>(empty) | sides | ends;
    let mut stable = 0;
    loop {
        // A shift that wraps round the board lands on the rim, which is safe on that line anyway.
        let beside = |step: u32| (stable << step) | (stable >> step);
        let grown = discs & (across | beside(1)) & (down | beside(8)) & (falling | beside(9)) & (rising | beside(7));
        if grown == stable {
            return stable;
        }
        stable = grown;
    }
}

#[inline(always)]
fn full_rows(mut taken: Bitboard) -> Bitboard {
    for shift in [4, 2, 1] {
        taken &= taken >> shift;
    }
    (taken & COLUMN_A) * 0xff
}

#[inline(always)]
fn full_columns(mut taken: Bitboard) -> Bitboard {
    for shift in [32, 16, 8] {
        taken &= taken.rotate_left(shift);
    }
    taken
}

/// The squares that share a diagonal with one of `set`. `STEP` is 9 for those that fall to the right, 7 for the others.
#[inline(always)]
fn diagonals_through<const STEP: u32>(set: Bitboard) -> Bitboard {
    let (mut up, mut down) = (set, set);
    for distance in [1, 2, 4] {
        let (left, right) = (COLUMN_A * (0xff >> distance), COLUMN_A * ((0xff << distance) & 0xff));
        let (may_rise, may_sink) = if STEP == 9 { (left, right) } else { (right, left) };
        up |= (up & may_rise) << (STEP * distance);
        down |= (down & may_sink) >> (STEP * distance);
    }
    up | down
}
