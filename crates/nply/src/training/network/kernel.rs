//! The arithmetic of a network, and its portable form. All of it wraps, so any order of steps gives the same sums.

use crate::Value;
use crate::platform::cpu::Portable;

/// Hidden units are worked on so many at a time.
pub const BLOCK: usize = 32;

/// One input's weights for a block of units, as signed bytes.
pub(in crate::training) type Row = [u8; BLOCK];

/// A number for each unit of a block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub(in crate::training) struct Lanes(pub(in crate::training) [i16; BLOCK]);

/// A sum for each two lanes side by side.
pub(in crate::training) type Pairs = [i32; BLOCK / 2];

/// A block's part of a [`Head`](super::Head).
pub(in crate::training) struct Block {
    pub(super) knees: Lanes,
    pub(super) slopes: Lanes,
    pub(super) skips: Lanes,
}

/// A whole head.
pub(super) struct Output {
    pub(super) blocks: Vec<Block>,
    pub(super) bias: i32,
    pub(super) shift: u8,
}

impl Output {
    /// The value, from the `total` of its blocks.
    #[inline(always)]
    pub(super) fn value(&self, total: i32) -> Value {
        Value::hundredths(total.wrapping_add(self.bias) >> self.shift)
    }
}

/// The steps, for one kind of CPU.
pub(in crate::training) trait Kernel: Copy {
    /// A block's sums, as they are held in registers.
    type Sums: Copy;
    /// The blocks' outputs so far, not yet added up.
    type Total: Copy;

    fn load(self, lanes: &Lanes) -> Self::Sums;
    fn store(self, sums: Self::Sums) -> Lanes;
    fn add(self, sums: Self::Sums, row: &Row) -> Self::Sums;
    fn subtract(self, sums: Self::Sums, row: &Row) -> Self::Sums;
    /// The sums, or 0 where they are less.
    fn positive(self, sums: Self::Sums) -> Self::Sums;
    fn difference(self, sums: Self::Sums, less: Self::Sums) -> Self::Sums;
    /// `pairs`, and the products of `sums` and `weights`.
    fn add_products(self, pairs: Pairs, sums: Self::Sums, weights: &Lanes) -> Pairs;

    fn nothing(self) -> Self::Total;
    /// `total`, and what `block` makes of `sums`.
    fn weigh(self, total: Self::Total, sums: Self::Sums, block: &Block) -> Self::Total;
    fn add_up(self, total: Self::Total) -> i32;
}

impl Kernel for Portable {
    type Sums = [i16; BLOCK];
    type Total = i32;

    #[inline(always)]
    fn load(self, lanes: &Lanes) -> Self::Sums {
        lanes.0
    }

    #[inline(always)]
    fn store(self, sums: Self::Sums) -> Lanes {
        Lanes(sums)
    }

    #[inline(always)]
    fn add(self, mut sums: Self::Sums, row: &Row) -> Self::Sums {
        sums.iter_mut().zip(row).for_each(|(sum, &weight)| *sum = sum.wrapping_add((weight as i8).into()));
        sums
    }

    #[inline(always)]
    fn subtract(self, mut sums: Self::Sums, row: &Row) -> Self::Sums {
        sums.iter_mut().zip(row).for_each(|(sum, &weight)| *sum = sum.wrapping_sub((weight as i8).into()));
        sums
    }

    #[inline(always)]
    fn positive(self, mut sums: Self::Sums) -> Self::Sums {
        sums.iter_mut().for_each(|sum| *sum = 0.max(*sum));
        sums
    }

    #[inline(always)]
    fn difference(self, mut sums: Self::Sums, less: Self::Sums) -> Self::Sums {
        sums.iter_mut().zip(less).for_each(|(sum, less)| *sum = sum.wrapping_sub(less));
        sums
    }

    #[inline(always)]
    fn add_products(self, mut pairs: Pairs, sums: Self::Sums, weights: &Lanes) -> Pairs {
        let product = |lane: usize| i32::from(sums[lane]) * i32::from(weights.0[lane]);
        for (index, pair) in pairs.iter_mut().enumerate() {
            *pair = pair.wrapping_add(product(2 * index).wrapping_add(product(2 * index + 1)));
        }
        pairs
    }

    #[inline(always)]
    fn nothing(self) -> i32 {
        0
    }

    #[inline(always)]
    fn weigh(self, total: i32, sums: Self::Sums, block: &Block) -> i32 {
        (0..BLOCK).fold(total, |total, unit| {
            let bent = i32::from(sums[unit].max(block.knees.0[unit])) * i32::from(block.slopes.0[unit]);
            total.wrapping_add(bent).wrapping_add(i32::from(sums[unit]) * i32::from(block.skips.0[unit]))
        })
    }

    #[inline(always)]
    fn add_up(self, total: i32) -> i32 {
        total
    }
}
