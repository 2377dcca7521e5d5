//! The last few empty squares, solved on bare bitboards.

use std::marker::PhantomData;

use crate::Square;
use crate::bitboard::{self, Bitboard, Kernel, bit, last_flips};
use crate::position::final_margin;

/// The most empty squares that [`solve`] takes.
pub(crate) const MAX_EMPTIES: u32 = 4;

/// The final margin for `own` as a bound, in the sense of `Game::solve_directly`.
#[inline(always)]
pub(crate) fn solve(own: Bitboard, other: Bitboard, alpha: i32) -> i32 {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = bitboard::Avx2::detect() {
        return avx2.run(
            #[inline(always)]
            move || solve_with(avx2, own, other, alpha),
        );
    }
    solve_portably(own, other, alpha)
}

#[inline(never)]
fn solve_portably(own: Bitboard, other: Bitboard, alpha: i32) -> i32 {
    solve_with(bitboard::Portable, own, other, alpha)
}

#[inline(always)]
fn solve_with(kernel: impl Kernel, own: Bitboard, other: Bitboard, alpha: i32) -> i32 {
    let empty = !(own | other);
    match empty.count_ones() {
        4 => OneMore::<OneMore<LastTwo>>::solve(kernel, own, other, empty, alpha),
        3 => OneMore::<LastTwo>::solve(kernel, own, other, empty, alpha),
        2 => LastTwo::solve(kernel, own, other, empty, alpha),
        1 => last_square(own, bitboard::first(empty)),
        _ => final_margin(own, other),
    }
}

/// A number of empty squares. As a type, so that the recursion unrolls.
trait Empties {
    fn solve(kernel: impl Kernel, own: Bitboard, other: Bitboard, empty: Bitboard, alpha: i32) -> i32;
}

struct OneMore<Fewer>(PhantomData<Fewer>);

impl<Fewer: Empties> Empties for OneMore<Fewer> {
    #[inline(always)]
    fn solve(kernel: impl Kernel, mut own: Bitboard, mut other: Bitboard, empty: Bitboard, mut alpha: i32) -> i32 {
        let mut sign = 1;
        let mut legal = kernel.legal_squares(own, other);
        if legal == 0 {
            legal = kernel.legal_squares(other, own);
            if legal == 0 {
                return final_margin(own, other);
            }
            (own, other, alpha, sign) = (other, own, -alpha - 1, -1);
        }
        let preferred = odd_quadrants(empty);
        let mut best = -64;
        loop {
            let square = bitboard::first_preferring(legal, preferred);
            legal ^= bit(square);
            let flipped = kernel.flips(own, other, square);
            let (next_own, next_other) = (other ^ flipped, own | flipped | bit(square));
            best = best.max(-Fewer::solve(kernel, next_own, next_other, empty ^ bit(square), -alpha - 1));
            if best > alpha || legal == 0 {
                return sign * best;
            }
        }
    }
}

struct LastTwo;

impl Empties for LastTwo {
    #[inline(always)]
    fn solve(kernel: impl Kernel, own: Bitboard, other: Bitboard, empty: Bitboard, alpha: i32) -> i32 {
        const NO_MOVE: i32 = -65;
        #[inline(always)]
        fn play(kernel: impl Kernel, own: Bitboard, other: Bitboard, square: Square, last: Square) -> i32 {
            let flipped = kernel.flips(own, other, square);
            std::hint::select_unpredictable(flipped == 0, NO_MOVE, -last_square(other ^ flipped, last))
        }
        let (a, b) = (bitboard::first(empty), bitboard::first(empty & (empty - 1)));
        let first = play(kernel, own, other, a, b);
        if first > alpha && first != NO_MOVE {
            return first;
        }
        let best = first.max(play(kernel, own, other, b, a));
        if best != NO_MOVE {
            return best;
        }
        let best = play(kernel, other, own, a, b).max(play(kernel, other, own, b, a));
        if best != NO_MOVE { -best } else { final_margin(own, other) }
    }
}

/// The final margin for `own`, to move, when only `square` is empty. No disc needs to be turned, only counted.
#[inline(always)]
fn last_square(own: Bitboard, square: Square) -> i32 {
    use std::hint::select_unpredictable as select;
    let lead = 2 * own.count_ones() as i32 - 63;
    let (ours, theirs) = last_flips(own, square);
    let after_pass = lead - 2 * theirs + select(theirs == 0 && lead > 0, 1, -1);
    select(ours > 0, lead + 2 * ours + 1, after_pass)
}

/// The quadrants that have an odd number of `empty` squares. Moving there tends to win the last move in them.
#[inline(always)]
pub(crate) fn odd_quadrants(empty: Bitboard) -> Bitboard {
    // Folds each quadrant's parity into its first square, then spreads it again.
    let mut parity = empty ^ (empty >> 16);
    parity ^= parity >> 8;
    parity ^= parity >> 2;
    parity ^= parity >> 1;
    (parity & 0x0000_0011_0000_0011) * 0x0f0f_0f0f
}

#[cfg(test)]
mod tests {
    use nply::Side;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::Othello;
    use crate::stability::stable;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        /// Lopsided boards bring passes, early ends and stable discs.
        #[test]
        fn the_direct_solve_and_the_stable_discs_agree_with_plain_search(
            [a, b, c]: [u64; 3],
            density in 0..3usize,
            holes in prop::collection::vec(0..64u32, 0..=MAX_EMPTIES as usize),
            alpha in -65..65,
        ) {
            let empty = holes.iter().fold(0, |empty, hole| empty | 1 << hole);
            let own = [a & b & c, a, a | b | c][density] & !empty;
            let other = !(own | empty);
            let truth = nply::minimax(&Othello { own, other, turn: Side::First }, 9).unwrap().score.margin().unwrap();
            for bound in [solve(own, other, alpha), solve_portably(own, other, alpha)] {
                prop_assert!(if bound > alpha { truth >= bound } else { truth <= bound }, "{} against {}", bound, truth);
            }
            prop_assert!(truth <= 64 - 2 * stable(other, empty).count_ones() as i32);
        }
    }
}
