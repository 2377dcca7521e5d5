//! The twin of the portable kernel, with a block in two vectors.
#![allow(unsafe_code)]

use std::arch::asm;
use std::arch::x86_64::{
    __m128i, __m256i, _mm256_add_epi16, _mm256_add_epi32, _mm256_cvtepi8_epi16, _mm256_madd_epi16, _mm256_max_epi16,
    _mm256_sub_epi16,
};
use std::mem::transmute;

use super::kernel::{Block, Kernel, Lanes, Pairs, Row};
use crate::platform::cpu::Avx2;

impl Avx2 {
    #[inline(always)]
    fn widen(self, row: &Row) -> [__m256i; 2] {
        // SAFETY: any bytes are a vector, and an `Avx2` exists only where the CPU has AVX2.
        unsafe {
            let [low, high] = transmute::<Row, [__m128i; 2]>(*row);
            [_mm256_cvtepi8_epi16(low), _mm256_cvtepi8_epi16(high)]
        }
    }
}

/// The same two vectors. Left alone, the compiler adds up all low halves first, and has to store every address.
#[inline]
#[target_feature(enable = "avx2")]
fn in_step(mut low: __m256i, mut high: __m256i) -> [__m256i; 2] {
    // SAFETY: it is no instruction at all.
    unsafe {
        asm!("/* {} {} */", inout(ymm_reg) low, inout(ymm_reg) high, options(pure, nomem, nostack, preserves_flags))
    };
    [low, high]
}

impl Kernel for Avx2 {
    type Sums = [__m256i; 2];
    type Total = __m256i;

    #[inline(always)]
    fn load(self, lanes: &Lanes) -> Self::Sums {
        // SAFETY: both are 64 bytes that may hold anything.
        unsafe { transmute(*lanes) }
    }

    #[inline(always)]
    fn store(self, sums: Self::Sums) -> Lanes {
        // SAFETY: both are 64 bytes that may hold anything.
        unsafe { transmute(sums) }
    }

    #[inline(always)]
    fn add(self, sums: Self::Sums, row: &Row) -> Self::Sums {
        let row = self.widen(row);
        // SAFETY: an `Avx2` exists only where the CPU has AVX2.
        unsafe { in_step(_mm256_add_epi16(sums[0], row[0]), _mm256_add_epi16(sums[1], row[1])) }
    }

    #[inline(always)]
    fn subtract(self, sums: Self::Sums, row: &Row) -> Self::Sums {
        let row = self.widen(row);
        // SAFETY: an `Avx2` exists only where the CPU has AVX2.
        unsafe { [_mm256_sub_epi16(sums[0], row[0]), _mm256_sub_epi16(sums[1], row[1])] }
    }

    #[inline(always)]
    fn positive(self, sums: Self::Sums) -> Self::Sums {
        // SAFETY: an `Avx2` exists only where the CPU has AVX2.
        unsafe { [_mm256_max_epi16(sums[0], self.nothing()), _mm256_max_epi16(sums[1], self.nothing())] }
    }

    #[inline(always)]
    fn difference(self, sums: Self::Sums, less: Self::Sums) -> Self::Sums {
        // SAFETY: an `Avx2` exists only where the CPU has AVX2.
        unsafe { [_mm256_sub_epi16(sums[0], less[0]), _mm256_sub_epi16(sums[1], less[1])] }
    }

    #[inline(always)]
    fn add_products(self, pairs: Pairs, sums: Self::Sums, weights: &Lanes) -> Pairs {
        let weights = self.load(weights);
        // SAFETY: both types are 64 bytes that may hold anything, and an `Avx2` exists only where the CPU has AVX2.
        unsafe {
            let [low, high] = transmute::<Pairs, [__m256i; 2]>(pairs);
            let low = _mm256_add_epi32(low, _mm256_madd_epi16(sums[0], weights[0]));
            transmute([low, _mm256_add_epi32(high, _mm256_madd_epi16(sums[1], weights[1]))])
        }
    }

    #[inline(always)]
    fn nothing(self) -> __m256i {
        self.load(&Lanes::default())[0]
    }

    #[inline(always)]
    fn weigh(self, mut total: __m256i, sums: Self::Sums, block: &Block) -> __m256i {
        let (knees, slopes, skips) = (self.load(&block.knees), self.load(&block.slopes), self.load(&block.skips));
        for half in 0..2 {
            // SAFETY: an `Avx2` exists only where the CPU has AVX2.
            total = unsafe {
                let bent = _mm256_madd_epi16(_mm256_max_epi16(sums[half], knees[half]), slopes[half]);
                _mm256_add_epi32(total, _mm256_add_epi32(bent, _mm256_madd_epi16(sums[half], skips[half])))
            };
        }
        total
    }

    #[inline(always)]
    fn add_up(self, total: __m256i) -> i32 {
        // SAFETY: both are 32 bytes that may hold anything.
        unsafe { transmute::<__m256i, [i32; 8]>(total) }.into_iter().fold(0, i32::wrapping_add)
    }
}
