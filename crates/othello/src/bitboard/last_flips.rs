//! Counting the flips of the game's last move, when every other square is taken.

use super::kernel::{Bitboard, COLUMN_A};
use super::rays::RAYS;
use crate::Square;

/// For a place on a full line of eight and the set of one side's discs on it, how many that side flips.
static FLIPS: [[u8; 256]; 8] = {
    let mut flips = [[0; 256]; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let (place, discs) = (index / 256, index % 256);
        let (above, below): (usize, usize) = (discs >> (place + 1), discs % (1 << place));
        let run_above = if above == 0 { 0 } else { above.trailing_zeros() };
        let run_below = if below == 0 { 0 } else { place as u32 - 1 - below.ilog2() };
        flips[place][discs] = (run_above + run_below) as u8;
        index += 1;
    }
    flips
};

/// The two diagonals through each square.
static DIAGONALS: [[Bitboard; 2]; 64] = {
    let mut diagonals = [[0; 2]; 64];
    let mut index = 0;
    while index < 2 * 64 {
        let (square, which) = (index / 2, index % 2);
        diagonals[square][which] = RAYS[square].up[2 + which] | RAYS[square].down[2 + which];
        index += 1;
    }
    diagonals
};

/// How many discs `own` flips on `square`.
#[inline(always)]
pub(crate) fn last_flips(own: Bitboard, square: Square) -> i32 {
    let (column, row) = (square.column(), square.row());
    // A product gathers a line's discs in its top byte.
    let count = |place: usize, discs: Bitboard, factor: u64| FLIPS[place][(discs.wrapping_mul(factor) >> 56) as usize];
    let [falling, rising] = DIAGONALS[square.index()].map(|diagonal| count(column, own & diagonal, COLUMN_A));
    let down = count(row, (own >> column) & COLUMN_A, 0x0102_0408_1020_4080);
    i32::from(falling + rising + down + FLIPS[column][usize::from((own >> (8 * row)) as u8)])
}
