//! The bitboards against rules that are written out square by square.

use std::collections::{BTreeMap, BTreeSet};

use nply::{Game, Notation};
use nply_checkers::Checkers;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// By row and column: whether the piece is Black's, and whether it is a king.
type Board = BTreeMap<(i32, i32), (bool, bool)>;

fn number((row, column): (i32, i32)) -> i32 {
    4 * row + column / 2 + 1
}

fn fen(board: &Board, is_black: bool) -> String {
    let list = |side| {
        let own = board.iter().filter(|(_, piece)| piece.0 == side);
        own.map(|(&at, piece)| format!("{}{}", if piece.1 { "K" } else { "" }, number(at)))
            .collect::<Vec<_>>()
            .join(",")
    };
    format!("{}:W{}:B{}", if is_black { 'B' } else { 'W' }, list(false), list(true))
}

fn crowned((is_black, is_king): (bool, bool), (row, _): (i32, i32)) -> (bool, bool) {
    (is_black, is_king || row == if is_black { 7 } else { 0 })
}

/// Each step (`reach` 1) or single jump (2) of the piece at `from`, with the board after it.
fn hops(board: &Board, from: (i32, i32), reach: i32) -> Vec<((i32, i32), Board)> {
    let piece @ (is_black, is_king) = board[&from];
    let hop = |(down, right): (i32, i32)| {
        let (to, mut after) = ((from.0 + reach * down, from.1 + reach * right), board.clone());
        let is_free = (0..8).contains(&to.0) && (0..8).contains(&to.1) && !board.contains_key(&to);
        let takes = after.remove(&(from.0 + down, from.1 + right)).is_some_and(|other| other.0 != is_black);
        after.remove(&from);
        after.insert(to, crowned(piece, to));
        (is_free && takes == (reach == 2) && (is_king || (down > 0) == is_black)).then_some((to, after))
    };
    [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().filter_map(hop).collect()
}

fn captures(board: &Board, from: (i32, i32), text: &str) -> Vec<(String, Board)> {
    let whole = |(to, after): ((i32, i32), Board)| {
        let text = format!("{text}x{}", number(to));
        let longer = if after[&to] == board[&from] { captures(&after, to, &text) } else { Vec::new() };
        if longer.is_empty() { vec![(text, after)] } else { longer }
    };
    hops(board, from, 2).into_iter().flat_map(whole).collect()
}

fn moves(board: &Board, is_black: bool) -> BTreeSet<(String, String)> {
    let own = || board.keys().copied().filter(|at| board[at].0 == is_black);
    let mut moves: Vec<_> = own().flat_map(|from| captures(board, from, &number(from).to_string())).collect();
    if moves.is_empty() {
        let text = |from, (to, after)| (format!("{}-{}", number(from), number(to)), after);
        moves = own().flat_map(|from| hops(board, from, 1).into_iter().map(move |hop| text(from, hop))).collect();
    }
    moves.into_iter().map(|(text, after)| (text, fen(&after, !is_black))).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn every_move_and_its_result_agree(pieces in prop::collection::vec((0..8, 0..4, any::<(bool, bool)>()), 1..22), is_black: bool) {
        let place = |&(row, index, piece): &(i32, i32, _)| ((row, 2 * index + 1 - row % 2), crowned(piece, (row, 0)));
        let board: Board = pieces.iter().map(place).collect();
        let count = |side| board.values().filter(|piece| piece.0 == side).count();
        prop_assume!((1..=12).contains(&count(!is_black)) && count(is_black) <= 12);
        let position = Checkers::parse_position(&fen(&board, is_black)).unwrap();
        let found: Vec<_> = position.moves().map(|mv| (mv.to_string(), position.play(mv).position_text())).collect();
        let expected = moves(&board, is_black);
        prop_assert_eq!((found.len(), position.outcome().is_some()), (expected.len(), expected.is_empty()));
        prop_assert_eq!(BTreeSet::from_iter(found), expected);
    }
}
