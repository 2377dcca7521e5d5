//! Sets of squares as 64 bits, a1 lowest, and the two operations that the rules rest on.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod kernel;
mod last_flips;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
#[cfg(any(test, not(all(target_arch = "aarch64", target_feature = "neon"))))]
mod portable;
mod rays;

pub(crate) use kernel::{Bitboard, COLUMN_A, Kernel};
pub(crate) use last_flips::last_flips;
use nply::cpu::{Portable, with_cpu};

use self::kernel::INNER_COLUMNS;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
use self::neon as baseline;
#[cfg(not(all(target_arch = "aarch64", target_feature = "neon")))]
use self::portable as baseline;
use crate::Square;

/// What every CPU of the target can do. On 64-bit Arm that includes vectors.
impl Kernel for Portable {
    #[inline(always)]
    fn legal_squares(self, own: Bitboard, other: Bitboard) -> Bitboard {
        baseline::legal_squares(own, other)
    }

    #[inline(always)]
    fn flips(self, own: Bitboard, other: Bitboard, square: Square) -> Bitboard {
        baseline::flips(own, other, square)
    }
}

/// [`Kernel::legal_squares`] on the best kernel.
#[inline(always)]
pub(crate) fn legal_squares(own: Bitboard, other: Bitboard) -> Bitboard {
    with_cpu!(|kernel| kernel.legal_squares(own, other))
}

/// [`Kernel::flips`] on the best kernel.
#[inline(always)]
pub(crate) fn flips(own: Bitboard, other: Bitboard, square: Square) -> Bitboard {
    with_cpu!(|kernel| kernel.flips(own, other, square))
}

/// Whether `own` can flip a single disc along a row or a column: a quick sign that the game goes on.
#[inline(always)]
pub(crate) const fn has_short_flip(own: Bitboard, other: Bitboard, empty: Bitboard) -> bool {
    let vertical = ((own << 8) & (empty >> 8)) | ((own >> 8) & (empty << 8));
    let horizontal = ((own << 1) & (empty >> 1)) | ((own >> 1) & (empty << 1));
    other & (vertical | (horizontal & INNER_COLUMNS)) != 0
}

/// The squares of `set` and those that touch them.
#[inline(always)]
pub(crate) const fn neighbours(set: Bitboard) -> Bitboard {
    set | touching(set)
}

/// The squares that touch no `empty` one. Whoever plays on such a square has the last move of its region.
#[inline(always)]
pub(crate) const fn isolated(empty: Bitboard) -> Bitboard {
    !touching(empty)
}

/// The squares that are one step from a square of `set`.
#[inline(always)]
const fn touching(set: Bitboard) -> Bitboard {
    let beside = ((set << 1) & 0xfefe_fefe_fefe_fefe) | ((set >> 1) & 0x7f7f_7f7f_7f7f_7f7f);
    beside | (beside | set) << 8 | (beside | set) >> 8
}

#[inline(always)]
pub(crate) const fn bit(square: Square) -> Bitboard {
    1 << square.index()
}

/// The lowest square of a set that is not empty.
#[inline(always)]
pub(crate) const fn first(set: Bitboard) -> Square {
    Square::from_index(set.trailing_zeros() as usize % 64)
}

/// The lowest square of `set` that is `preferred` or, if none is, its lowest.
#[inline(always)]
pub(crate) fn first_preferring(set: Bitboard, preferred: Bitboard) -> Square {
    first(std::hint::select_unpredictable(set & preferred != 0, set & preferred, set))
}

/// The squares of a set, lowest first.
#[inline(always)]
pub(crate) fn squares(mut set: Bitboard) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let square = (set != 0).then_some(first(set))?;
        set &= set - 1;
        Some(square)
    })
}

/// The set with every square moved as [`Square::symmetric`] moves it.
#[inline(always)]
pub(crate) const fn symmetric(mut set: Bitboard, index: usize) -> Bitboard {
    if index & 1 != 0 {
        set = set.reverse_bits().swap_bytes();
    }
    if index & 2 != 0 {
        set = set.swap_bytes();
    }
    if index & 4 != 0 { transpose(set) } else { set }
}

/// Mirrors in the a1 diagonal, by swapping blocks of 4, 2 and 1 squares across it.
#[inline(always)]
pub(crate) const fn transpose(set: Bitboard) -> Bitboard {
    const fn swap(set: Bitboard, mask: Bitboard, distance: u32) -> Bitboard {
        let differing = (set ^ (set >> distance)) & mask;
        set ^ differing ^ (differing << distance)
    }
    let set = swap(set, 0x0000_0000_f0f0_f0f0, 28);
    let set = swap(set, 0x0000_cccc_0000_cccc, 14);
    swap(set, 0x00aa_00aa_00aa_00aa, 7)
}

#[cfg(test)]
mod tests;
