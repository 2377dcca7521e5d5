//! The twin of `portable`, with the four lines in the four lanes of a vector.
#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m256i, _mm_cvtsi128_si64, _mm_or_si128, _mm_unpackhi_epi64, _mm256_add_epi64, _mm256_and_si256 as and,
    _mm256_andnot_si256 as not_and, _mm256_castsi256_si128, _mm256_cmpeq_epi64, _mm256_extracti128_si256,
    _mm256_lzcnt_epi64, _mm256_or_si256 as or, _mm256_set1_epi64x, _mm256_setr_epi64x, _mm256_sllv_epi64 as shift_up,
    _mm256_srlv_epi64 as shift_down, _mm256_xor_si256 as xor,
};

use nply::cpu::{Avx2, Avx512};

use super::kernel::{Bitboard, INNER_COLUMNS, Kernel};
use super::rays::{RAYS, STEPS};
use crate::Square;

impl Kernel for Avx2 {
    #[inline(always)]
    fn legal_squares(self, own: Bitboard, other: Bitboard) -> Bitboard {
        // SAFETY: an `Avx2` exists only where the CPU has AVX2.
        unsafe { legal_squares(own, other) }
    }

    #[inline(always)]
    fn flips(self, own: Bitboard, other: Bitboard, square: Square) -> Bitboard {
        // SAFETY: an `Avx2` exists only where the CPU has AVX2.
        unsafe { flips(own, other, square, |ends| behind_highest(ends)) }
    }
}

/// The vectors are no wider, since a square has only four lines. But three logical steps become one instruction.
impl Kernel for Avx512 {
    #[inline(always)]
    fn legal_squares(self, own: Bitboard, other: Bitboard) -> Bitboard {
        // SAFETY: an `Avx512` exists only where the CPU has AVX2 too.
        unsafe { legal_squares(own, other) }
    }

    #[inline(always)]
    fn flips(self, own: Bitboard, other: Bitboard, square: Square) -> Bitboard {
        // SAFETY: an `Avx512` exists only where the CPU has AVX2, and AVX-512's CD and VL.
        unsafe { flips(own, other, square, |ends| below_highest(ends)) }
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

/// `hidden` gives the squares of a falling ray that lie behind the highest of some.
#[inline]
#[target_feature(enable = "avx2")]
fn flips(own: Bitboard, other: Bitboard, square: Square, hidden: impl FnOnce(__m256i) -> __m256i) -> Bitboard {
    let rays = &RAYS[square.index()];
    let (own, others) = (splat(own), splat(other));

    let ray = lanes(rays.up);
    let ends = not_and(others, ray);
    let reach_up = and(ray, xor(ends, _mm256_add_epi64(ends, splat(Bitboard::MAX))));

    let ray = lanes(rays.down);
    let reach_down = not_and(hidden(not_and(others, ray)), ray);

    let if_closed = |reach: __m256i| not_and(_mm256_cmpeq_epi64(and(reach, own), splat(0)), reach);
    union(or(if_closed(reach_up), if_closed(reach_down))) & other
}

/// AVX2 has no instruction for the highest bit, so every bit is spread along its line.
#[inline]
#[target_feature(enable = "avx2")]
fn behind_highest(sets: __m256i) -> __m256i {
    let hidden = or(shift_down(sets, steps(1)), shift_down(sets, steps(2)));
    or(hidden, or(shift_down(hidden, steps(2)), shift_down(hidden, steps(4))))
}

#[inline]
#[target_feature(enable = "avx2,avx512cd,avx512vl")]
fn below_highest(sets: __m256i) -> __m256i {
    shift_down(splat(Bitboard::MAX >> 1), _mm256_lzcnt_epi64(sets))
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
