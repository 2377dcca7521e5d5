//! The squares that lie in each direction from each square.

use super::kernel::Bitboard;

/// How far the index moves with one step along each of the four lines.
pub(super) const STEPS: [u32; 4] = [1, 8, 9, 7];

/// The rays from one square, in the order of [`STEPS`].
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Rays {
    /// Towards higher indices.
    pub(super) up: [Bitboard; 4],
    /// Towards lower indices.
    pub(super) down: [Bitboard; 4],
}

pub(super) static RAYS: [Rays; 64] = {
    let mut rays = [Rays { up: [0; 4], down: [0; 4] }; 64];
    let mut index = 0;
    while index < 64 {
        rays[index] = Rays {
            up: [ray(index, 1, 0), ray(index, 0, 1), ray(index, 1, 1), ray(index, -1, 1)],
            down: [ray(index, -1, 0), ray(index, 0, -1), ray(index, -1, -1), ray(index, 1, -1)],
        };
        index += 1;
    }
    rays
};

const fn ray(from: usize, right: i32, down: i32) -> Bitboard {
    let (mut column, mut row) = (from as i32 % 8 + right, from as i32 / 8 + down);
    let mut ray = 0;
    while column >= 0 && column < 8 && row >= 0 && row < 8 {
        ray |= 1 << (8 * row + column);
        (column, row) = (column + right, row + down);
    }
    ray
}
