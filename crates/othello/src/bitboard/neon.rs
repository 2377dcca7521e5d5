//! The twin of `portable` for 64-bit Arm, with the two directions of a line in the two lanes of a vector.
#![allow(unsafe_code)]

use std::arch::aarch64::{
    uint64x2_t, vandq_u64 as and, vbicq_u64 as and_not, vcombine_u64, vcreate_u64, vdupq_n_u64 as splat,
    veorq_u64 as xor, vgetq_lane_u64 as lane, vorrq_u64 as or, vreinterpretq_s64_u64, vshlq_u64, vsubq_u64, vtstq_u64,
};

use super::kernel::{Bitboard, INNER_COLUMNS};
use super::rays::{RAYS, STEPS};
use crate::Square;

#[inline(always)]
pub(super) fn legal_squares(own: Bitboard, other: Bitboard) -> Bitboard {
    // SAFETY: this module is compiled only for targets that have NEON.
    unsafe { legal_squares_in_lanes(own, other) }
}

#[inline(always)]
pub(super) fn flips(own: Bitboard, other: Bitboard, square: Square) -> Bitboard {
    // SAFETY: this module is compiled only for targets that have NEON.
    unsafe { flips_in_lanes(own, other, square) }
}

#[inline]
#[target_feature(enable = "neon")]
fn legal_squares_in_lanes(own: Bitboard, other: Bitboard) -> Bitboard {
    let mut beyond_runs = splat(0);
    for step in STEPS {
        let flippable = splat(if step == 8 { other } else { other & INNER_COLUMNS });
        let mut runs = and(flippable, outwards(splat(own), step));
        runs = or(runs, and(flippable, outwards(runs, step)));
        let pairs = and(flippable, outwards(flippable, step));
        for _ in 0..2 {
            runs = or(runs, and(pairs, outwards(runs, 2 * step)));
        }
        beyond_runs = or(beyond_runs, outwards(runs, step));
    }
    (lane::<0>(beyond_runs) | lane::<1>(beyond_runs)) & !(own | other)
}

/// The second lane has the board upside down, so that there too the nearest square of a ray is its lowest.
#[inline]
#[target_feature(enable = "neon")]
fn flips_in_lanes(own: Bitboard, other: Bitboard, square: Square) -> Bitboard {
    let (owns, others) = (lanes(own, own.reverse_bits()), lanes(other, other.reverse_bits()));
    let mut flipped = splat(0);
    for (ray, turned) in RAYS[square.index()].up.into_iter().zip(RAYS[63 - square.index()].up) {
        let rays = lanes(ray, turned);
        let ends = and_not(rays, others);
        let reach = and(rays, xor(ends, vsubq_u64(ends, splat(1))));
        flipped = or(flipped, and(reach, vtstq_u64(reach, owns)));
    }
    (lane::<0>(flipped) | lane::<1>(flipped).reverse_bits()) & other
}

#[inline]
#[target_feature(enable = "neon")]
fn lanes(first: Bitboard, second: Bitboard) -> uint64x2_t {
    vcombine_u64(vcreate_u64(first), vcreate_u64(second))
}

/// Shifts the first lane up and the second down.
#[inline]
#[target_feature(enable = "neon")]
fn outwards(sets: uint64x2_t, distance: u32) -> uint64x2_t {
    vshlq_u64(sets, vreinterpretq_s64_u64(lanes(distance.into(), u64::from(distance).wrapping_neg())))
}
