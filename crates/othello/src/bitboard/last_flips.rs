//! Counting the flips of the game's last move, when every other square is taken.

use super::kernel::Bitboard;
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

/// The two diagonals through each square, each with the columns that it crosses.
static DIAGONALS: [[(Bitboard, u8); 2]; 64] = {
    let mut diagonals = [[(0, 0); 2]; 64];
    let mut index = 0;
    while index < 2 * 64 {
        let (square, which) = (index / 2, index % 2);
        let diagonal = RAYS[square].up[2 + which] | RAYS[square].down[2 + which];
        diagonals[square][which] = (diagonal, columns(diagonal));
        index += 1;
    }
    diagonals
};

/// The columns of a set that has at most one square in each.
#[inline(always)]
const fn columns(set: Bitboard) -> u8 {
    (set.wrapping_mul(0x0101_0101_0101_0101) >> 56) as u8
}

/// How many discs `own` flips on `square`, and how many its opponent would.
#[inline(always)]
pub(crate) fn last_flips(own: Bitboard, square: Square) -> (i32, i32) {
    let (column, row) = (square.column(), square.row());
    let [(falling, falling_columns), (rising, rising_columns)] = DIAGONALS[square.index()];
    let vertical = (((own >> column) & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    let lines = [
        (column, (own >> (8 * row)) as u8, u8::MAX),
        (row, vertical, u8::MAX),
        (column, columns(own & falling), falling_columns),
        (column, columns(own & rising), rising_columns),
    ];
    let (mut ours, mut theirs) = (0, 0);
    for (place, discs, whole_line) in lines {
        ours += i32::from(FLIPS[place][usize::from(discs)]);
        theirs += i32::from(FLIPS[place][usize::from(discs ^ whole_line)]);
    }
    (ours, theirs)
}
