//! The groups of squares that the evaluation reads, each as a number in base three.
//!
//! A pattern's number is a sum over its squares, so it is also a sum over the
//! board's rows. One table holds each row's share in every pattern, and all the
//! numbers come from sixteen additions of vectors.

use crate::Square;
use crate::bitboard::Bitboard;

/// A group of squares that occurs on the board in several orientations, which share their weights.
struct Shape {
    squares: &'static [u8],
    /// The [symmetries](Square::symmetric) that give each occurrence once.
    orientations: &'static [u8],
}

const CORNERS: &[u8] = &[0, 1, 2, 3];
const EDGES: &[u8] = &[0, 2, 4, 6];

const SHAPES: [Shape; 12] = [
    // An edge with its two X-squares; a corner's 2 by 5, 3 by 3 and triangle; an edge's middle block with its corners.
    Shape { squares: &[9, 0, 1, 2, 3, 4, 5, 6, 7, 14], orientations: EDGES },
    Shape { squares: &[0, 1, 2, 3, 4, 8, 9, 10, 11, 12], orientations: &[0, 1, 2, 3, 4, 5, 6, 7] },
    Shape { squares: &[0, 1, 2, 8, 9, 10, 16, 17, 18], orientations: CORNERS },
    Shape { squares: &[0, 1, 2, 3, 8, 9, 10, 16, 17, 24], orientations: CORNERS },
    Shape { squares: &[0, 2, 3, 4, 5, 7, 10, 11, 12, 13], orientations: EDGES },
    // Rows 2, 3 and 4.
    Shape { squares: &[8, 9, 10, 11, 12, 13, 14, 15], orientations: EDGES },
    Shape { squares: &[16, 17, 18, 19, 20, 21, 22, 23], orientations: EDGES },
    Shape { squares: &[24, 25, 26, 27, 28, 29, 30, 31], orientations: EDGES },
    // The diagonals of 8, 7, 6 and 5 squares; the last two with squares that they affect.
    Shape { squares: &[0, 9, 18, 27, 36, 45, 54, 63], orientations: &[0, 1] },
    Shape { squares: &[6, 13, 20, 27, 34, 41, 48], orientations: CORNERS },
    Shape { squares: &[5, 12, 19, 26, 33, 40, 14, 49], orientations: CORNERS },
    Shape { squares: &[4, 11, 18, 25, 32, 9, 0], orientations: CORNERS },
];

/// How many patterns a board has.
pub(crate) const PATTERNS: usize = 50;
/// [`PATTERNS`], rounded up to whole vectors.
const LANES: usize = 64;

/// Each shape's first feature, and after them the number of features.
const FIRST_FEATURES: [usize; SHAPES.len() + 1] = {
    let mut first = [0; SHAPES.len() + 1];
    let mut shape = 0;
    while shape < SHAPES.len() {
        first[shape + 1] = first[shape] + 3usize.pow(SHAPES[shape].squares.len() as u32);
        shape += 1;
    }
    first
};

/// How many features the patterns make.
pub(crate) const FEATURES: usize = FIRST_FEATURES[SHAPES.len()];

/// For each pattern, the first feature of its shape; and for each square, its place value in each pattern.
const PLACES: ([usize; PATTERNS], [[u16; LANES]; 64]) = {
    let (mut offsets, mut places) = ([0; PATTERNS], [[0; LANES]; 64]);
    let (mut shape, mut orientation, mut pattern) = (0, 0, 0);
    while shape < SHAPES.len() {
        let Shape { squares, orientations } = SHAPES[shape];
        let mut digit = 0;
        while digit < squares.len() {
            let square = Square::from_index(squares[digit] as usize).symmetric(orientations[orientation] as usize);
            places[square.index()][pattern] = 3u16.pow(digit as u32);
            digit += 1;
        }
        offsets[pattern] = FIRST_FEATURES[shape];
        (pattern, orientation) = (pattern + 1, (orientation + 1) % orientations.len());
        shape += (orientation == 0) as usize;
    }
    assert!(pattern == PATTERNS);
    (offsets, places)
};

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([u16; LANES]);

/// For each row and each set of discs in it, their place values in every pattern.
static ROW_SHARES: [[Lanes; 256]; 8] = {
    let places = PLACES.1;
    let mut shares = [[Lanes([0; LANES]); 256]; 8];
    let mut index = 0;
    while index < 8 * 256 * PATTERNS {
        let (row, discs, lane) = (index / PATTERNS / 256, index / PATTERNS % 256, index % PATTERNS);
        if discs != 0 {
            let lowest = places[8 * row + discs.trailing_zeros() as usize][lane];
            shares[row][discs].0[lane] = lowest + shares[row][discs & (discs - 1)].0[lane];
        }
        index += 1;
    }
    shares
};

/// Calls `visit` with each pattern's feature. A digit is 0 for empty, 1 for `own` and 2 for `other`.
#[inline(always)]
pub(crate) fn features(own: Bitboard, other: Bitboard, mut visit: impl FnMut(usize)) {
    let (ones, twos) = (place_values(own), place_values(other));
    let mut numbers = [0u16; LANES];
    for lane in 0..LANES {
        numbers[lane] = ones[lane].wrapping_add(twos[lane].wrapping_mul(2));
    }
    // Reading the numbers back from memory is quicker than picking them out of vectors.
    let numbers = std::hint::black_box(&numbers);
    // The compiler unrolls ten at a time, but not fifty.
    visit_ten(numbers, 0, &mut visit);
    visit_ten(numbers, 10, &mut visit);
    visit_ten(numbers, 20, &mut visit);
    visit_ten(numbers, 30, &mut visit);
    visit_ten(numbers, 40, &mut visit);
}

#[inline(always)]
fn visit_ten(numbers: &[u16; LANES], first: usize, visit: &mut impl FnMut(usize)) {
    for (offset, &number) in const { &PLACES.0 }[first..first + 10].iter().zip(&numbers[first..]) {
        visit(offset + usize::from(number));
    }
}

/// For each pattern, the sum of the place values of `discs`.
#[inline(always)]
fn place_values(discs: Bitboard) -> [u16; LANES] {
    let mut sums = [0u16; LANES];
    for (row, shares) in ROW_SHARES.iter().enumerate() {
        for (sum, share) in sums.iter_mut().zip(&shares[usize::from((discs >> (8 * row)) as u8)].0) {
            *sum = sum.wrapping_add(*share);
        }
    }
    sums
}

/// For each shape, the number of a pattern's mirror image, as the shares of its low and high five digits.
static MIRRORS: [[[u16; 243]; 2]; SHAPES.len()] = {
    let mut mirrors = [[[0; 243]; 2]; SHAPES.len()];
    let mut index = 0;
    while index < SHAPES.len() * 10 {
        let (shape, digit) = (index / 10, index % 10);
        let place = mirrored_place(SHAPES[shape].squares, digit);
        let mut number = 0;
        while number < 243 {
            mirrors[shape][digit / 5][number as usize] += number / 3u16.pow(digit as u32 % 5) % 3 * place;
            number += 1;
        }
        index += 1;
    }
    mirrors
};

/// The place value that `digit` moves to under the symmetry that maps `squares` onto themselves, if there is one.
const fn mirrored_place(squares: &[u8], digit: usize) -> u16 {
    let mut symmetry = 1;
    while symmetry < 8 && digit < squares.len() {
        let (mut pair, mut matched, mut moved, mut place) = (0, 0, false, 0);
        while pair < squares.len() * squares.len() {
            let (from, to) = (pair / squares.len(), pair % squares.len());
            if Square::from_index(squares[from] as usize).symmetric(symmetry).index() == squares[to] as usize {
                (matched, moved) = (matched + 1, moved || from != to);
                place = if from == digit { to } else { place };
            }
            pair += 1;
        }
        if matched == squares.len() && moved {
            return 3u16.pow(place as u32);
        }
        symmetry += 1;
    }
    3u16.pow(digit as u32)
}

/// The lower of a pattern's feature and that of its mirror image.
#[inline]
pub(crate) fn twin(feature: usize) -> usize {
    let shape = FIRST_FEATURES.iter().take_while(|&&first| first <= feature).count() - 1;
    let number = feature - FIRST_FEATURES[shape];
    let [low, high] = &MIRRORS[shape];
    feature.min(FIRST_FEATURES[shape] + usize::from(low[number % 243] + high[number / 243]))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::bitboard::bit;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn the_row_tables_agree_with_reading_each_square(own: u64, other: u64) {
            let other = other & !own;
            let mut expected = Vec::new();
            for (shape, first) in SHAPES.iter().zip(FIRST_FEATURES) {
                for &orientation in shape.orientations {
                    let digits = shape.squares.iter().map(|&index| {
                        let square = bit(Square::from_index(index.into()).symmetric(orientation.into()));
                        usize::from(own & square != 0) + 2 * usize::from(other & square != 0)
                    });
                    expected.push(first + digits.rev().fold(0, |number, digit| 3 * number + digit));
                }
            }
            let mut found = Vec::new();
            features(own, other, |feature| found.push(feature));
            prop_assert_eq!(found, expected);
        }
    }
}
