//! The twin of `portable`, with the four lines in the four lanes of a vector.
#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m256i, _mm_cvtsi128_si64, _mm_or_si128, _mm_unpackhi_epi64, _mm256_add_epi64, _mm256_and_si256 as and,
    _mm256_andnot_si256 as not_and, _mm256_castsi256_si128, _mm256_cmpeq_epi64, _mm256_extracti128_si256,
    _mm256_or_si256 as or, _mm256_set1_epi64x, _mm256_setr_epi64x, _mm256_sllv_epi64 as shift_up,
    _mm256_srlv_epi64 as shift_down, _mm256_xor_si256 as xor,
};

use super::kernel::{Bitboard, INNER_COLUMNS, Kernel};
use super::rays::{RAYS, STEPS};
use crate::Square;

/// Proof that the CPU has AVX2.
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

impl Avx2 {
    #[inline(always)]
    pub(crate) fn detect() -> Option<Avx2> {
        nply::has_avx2().then_some(Avx2(()))
    }

    /// Runs `body`, compiled for this CPU, in a function of its own.
    #[inline(always)]
    pub(crate) fn run<R>(self, body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,lzcnt")]
        fn with_avx2<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: `detect` made `self`, and `has_avx2` vouches for all these features.
        unsafe { with_avx2(body) }
    }
}

impl Kernel for Avx2 {
    #[inline(always)]
    fn legal_squares(self, own: Bitboard, other: Bitboard) -> Bitboard {
        // SAFETY: `detect` made `self`, so the CPU has AVX2.
        unsafe { legal_squares(own, other) }
    }

    #[inline(always)]
    fn flips(self, own: Bitboard, other: Bitboard, square: Square) -> Bitboard {
        // SAFETY: `detect` made `self`, so the CPU has AVX2.
        unsafe { flips(own, other, square) }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn legal_squares(own: Bitboard, other: Bitboard) -> Bitboard {
    let (one, two) = (steps(1), steps(2));
    let flippable = and(splat(other), lanes([INNER_COLUMNS, Bitboard::MAX, INNER_COLUMNS, INNER_COLUMNS]));
    let mut up = and(flippable, shift_up(splat(own), one));
    let mut down = and(flippable, shift_down(splat(own), one));
    up = or(up, and(flippable, shift_up(up, one)));
    down = or(down, and(flippable, shift_down(down, one)));
    let pairs_up = and(flippable, shift_up(flippable, one));
    let pairs_down = shift_down(pairs_up, one);
    for _ in 0..2 {
        up = or(up, and(pairs_up, shift_up(up, two)));
        down = or(down, and(pairs_down, shift_down(down, two)));
    }
    union(or(shift_up(up, one), shift_down(down, one))) & !(own | other)
}

#[inline]
#[target_feature(enable = "avx2")]
fn flips(own: Bitboard, other: Bitboard, square: Square) -> Bitboard {
    let rays = &RAYS[square.index()];
    let (own, others) = (splat(own), splat(other));

    let ray = lanes(rays.up);
    let ends = not_and(others, ray);
    let reach_up = and(ray, xor(ends, _mm256_add_epi64(ends, splat(Bitboard::MAX))));

    // There is no vector instruction for the highest bit, so hide all that lies behind it.
    let ray = lanes(rays.down);
    let ends = not_and(others, ray);
    let mut hidden = or(shift_down(ends, steps(1)), shift_down(ends, steps(2)));
    hidden = or(hidden, or(shift_down(hidden, steps(2)), shift_down(hidden, steps(4))));
    let reach_down = not_and(hidden, ray);

    let if_closed = |reach: __m256i| not_and(_mm256_cmpeq_epi64(and(reach, own), splat(0)), reach);
    union(or(if_closed(reach_up), if_closed(reach_down))) & other
}

#[inline]
#[target_feature(enable = "avx2")]
fn splat(set: Bitboard) -> __m256i {
    _mm256_set1_epi64x(set as i64)
}

#[inline]
#[target_feature(enable = "avx2")]
fn lanes([a, b, c, d]: [Bitboard; 4]) -> __m256i {
    _mm256_setr_epi64x(a as i64, b as i64, c as i64, d as i64)
}

/// The shifts that move `count` squares along each line.
#[inline]
#[target_feature(enable = "avx2")]
fn steps(count: u32) -> __m256i {
    let [a, b, c, d] = STEPS;
    lanes([(a * count).into(), (b * count).into(), (c * count).into(), (d * count).into()])
}

#[inline]
#[target_feature(enable = "avx2")]
fn union(sets: __m256i) -> Bitboard {
    let halves = _mm_or_si128(_mm256_castsi256_si128(sets), _mm256_extracti128_si256::<1>(sets));
    _mm_cvtsi128_si64(_mm_or_si128(halves, _mm_unpackhi_epi64(halves, halves))) as Bitboard
}
