//! The last few empty squares, solved on bare bitboards.

use std::marker::PhantomData;

use nply::cpu::{compiled_for, with_cpu};

use crate::bitboard::{self, Bitboard, Kernel, bit, isolated, last_flips, neighbours};
use crate::position::final_margin;

/// The most empty squares that [`solve`] takes.
pub(crate) const MAX_EMPTIES: u32 = 5;

/// The final margin for `own` as a bound, in the sense of `Game::solve_directly`.
#[inline(always)]
pub(crate) fn solve(own: Bitboard, other: Bitboard, empty: Bitboard, alpha: i32) -> i32 {
    with_cpu!(crate::Othello, |cpu| compiled_for!(cpu, move || solve_with(cpu, own, other, empty, alpha)))
}

#[inline(always)]
fn solve_with(kernel: impl Kernel, own: Bitboard, other: Bitboard, empty: Bitboard, alpha: i32) -> i32 {
    type Two = OneMore<One>;
    match empty.count_ones() {
        5 => OneMore::<OneMore<OneMore<Two>>>::solve(kernel, own, other, empty, alpha),
        4 => OneMore::<OneMore<Two>>::solve(kernel, own, other, empty, alpha),
        3 => OneMore::<Two>::solve(kernel, own, other, empty, alpha),
        2 => Two::solve(kernel, own, other, empty, alpha),
        1 => One::solve(kernel, own, other, empty, alpha),
        _ => final_margin(own, other, empty),
    }
}

/// Worse than any margin.
const NO_MOVE: i32 = -65;

/// A number of empty squares. As a type, so that the recursion unrolls.
trait Empties {
    const COUNT: u32;

    fn solve(kernel: impl Kernel, own: Bitboard, other: Bitboard, empty: Bitboard, alpha: i32) -> i32;
}

struct OneMore<Fewer>(PhantomData<Fewer>);

impl<Fewer: Empties> Empties for OneMore<Fewer> {
    const COUNT: u32 = Fewer::COUNT + 1;

    /// Most empty squares are legal by now, so trying each is quicker than waiting for the list of moves.
    #[inline(always)]
    fn solve(kernel: impl Kernel, mut own: Bitboard, mut other: Bitboard, empty: Bitboard, mut alpha: i32) -> i32 {
        for sign in [1, -1] {
            let mut best = NO_MOVE;
            let (mut untried, preferred) =
                if Self::COUNT > 2 { (empty & neighbours(other), isolated(empty)) } else { (empty, 0) };
            // Two squares need no order, and their loop unrolls.
            for _ in 0..if Self::COUNT > 2 { untried.count_ones() } else { 2 } {
                let square = bitboard::first_preferring(untried, preferred);
                untried ^= bit(square);
                let flipped = kernel.flips(own, other, square);
                if flipped != 0 {
                    let (next_own, next_other) = (other ^ flipped, own | flipped | bit(square));
                    best = best.max(-Fewer::solve(kernel, next_own, next_other, empty ^ bit(square), -alpha - 1));
                    if best > alpha {
                        return sign * best;
                    }
                }
            }
            if best != NO_MOVE {
                return sign * best;
            }
            (own, other, alpha) = (other, own, -alpha - 1);
        }
        final_margin(own, other, empty)
    }
}

struct One;

impl Empties for One {
    const COUNT: u32 = 1;

    /// No disc needs to be turned, only counted.
    #[inline(always)]
    fn solve(_: impl Kernel, own: Bitboard, other: Bitboard, empty: Bitboard, _: i32) -> i32 {
        let (square, lead) = (bitboard::first(empty), own.count_ones() as i32 - other.count_ones() as i32);
        match last_flips(own, square) {
            0 => match last_flips(other, square) {
                0 if lead > 0 => lead + 1,
                theirs => lead - 2 * theirs - 1,
            },
            ours => lead + 2 * ours + 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use nply::Side;
    use nply::cpu::Portable;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::Othello;
    use crate::board::Board;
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
            board in prop::sample::select(&Board::BOTH[..]),
        ) {
            let all = board.regions().all;
            let empty = holes.iter().fold(0, |empty, hole| empty | 1 << hole) & all;
            let own = [a & b & c, a, a | b | c][density] & all & !empty;
            let other = all & !(own | empty);
            let position = Othello { own, other, turn: Side::First, board };
            let truth = nply::minimax(&position, 11).unwrap().score.margin().unwrap();
            for bound in [solve(own, other, empty, alpha), solve_with(Portable, own, other, empty, alpha)] {
                prop_assert!(if bound > alpha { truth >= bound } else { truth <= bound }, "{} against {}", bound, truth);
            }
            prop_assert!(truth <= board.squares() as i32 - 2 * stable(other, empty, board.regions()).count_ones() as i32);
        }
    }
}
