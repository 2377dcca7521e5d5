//! The portable code and every level of CPU that this machine has, against a naive board that walks each direction.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn naive_flips(own: Bitboard, other: Bitboard, square: Square) -> Bitboard {
    let directions = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
    let mut flipped = 0;
    for (right, down) in directions {
        let cell = |distance: i32| {
            let (column, row) = (square.column() as i32 + right * distance, square.row() as i32 + down * distance);
            if (0..8).contains(&column) && (0..8).contains(&row) { 1 << (8 * row + column) } else { 0 }
        };
        let end = (1..).find(|&distance| cell(distance) & other == 0).unwrap();
        if cell(end) & own != 0 {
            flipped |= (1..end).map(cell).sum::<Bitboard>();
        }
    }
    flipped
}

/// Boards from sparse to nearly all the opponent's, where the longest runs are.
fn boards() -> impl Strategy<Value = (Bitboard, Bitboard)> {
    (any::<[u64; 4]>(), 0..3).prop_map(|([a, b, c, d], density)| {
        let other = [a & b, a, a | b | c][density as usize];
        (d & !other, other)
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn every_level_agrees_with_the_naive_board((own, other) in boards()) {
        let mut legal = 0;
        for square in squares(!(own | other)) {
            let expected = naive_flips(own, other, square);
            prop_assert_eq!(flips(own, other, square), expected);
            prop_assert_eq!(with_cpu!(crate::Othello, |kernel| kernel.flips(own, other, square)), expected);
            prop_assert_eq!(portable::flips(own, other, square), expected);
            legal |= if expected == 0 { 0 } else { bit(square) };
        }
        prop_assert_eq!(legal_squares(own, other), legal);
        prop_assert_eq!(with_cpu!(crate::Othello, |kernel| kernel.legal_squares(own, other)), legal);
        prop_assert_eq!(portable::legal_squares(own, other), legal);
    }

    #[test]
    fn a_set_turns_as_its_squares_do(set: u64, index in 0..8usize) {
        let expected: Bitboard = squares(set).map(|square| bit(square.symmetric(index))).sum();
        prop_assert_eq!(symmetric(set, index), expected);
    }
}
