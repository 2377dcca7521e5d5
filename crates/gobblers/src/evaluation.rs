//! How good a position looks without a search.

use nply::Value;

use crate::bitboard::{LINES, Pieces, beneath, gaps, layer};
use crate::{Gobblers, Size};

/// What a piece on top is worth to each line through it, in hundredths of a point. A larger one is harder to cover.
const IN_A_LINE: [i32; 3] = [10, 15, 25];
/// What it is worth to keep an enemy piece of each size covered.
const CAPTIVE: [i32; 3] = [20, 80, 0];

/// The estimate for the side to move.
#[inline(always)]
pub(crate) fn evaluate(board: &Gobblers) -> Value {
    Value::hundredths(strength(board, board.own, board.other) - strength(board, board.other, board.own))
}

/// Pieces count in the lines that no enemy Large blocks, and so do the enemy's that are covered.
#[inline(always)]
fn strength(board: &Gobblers, own: Pieces, enemy: Pieces) -> i32 {
    let (on_top, captives) = (board.uncovered(own), enemy & beneath(own));
    let weigh = |pieces: Pieces, squares: u32, weights: [i32; 3]| -> i32 {
        Size::ALL.iter().map(|&size| (layer(pieces, size) & squares).count_ones() as i32 * weights[size as usize]).sum()
    };
    let open_lines = LINES.iter().filter(|&line| line & layer(enemy, Size::Large) == 0);
    open_lines.map(|&line| weigh(on_top, line, IN_A_LINE)).sum::<i32>() + weigh(captives, !0, CAPTIVE)
}

/// How promising the move that led to `after` looks, for sorting moves.
#[inline(always)]
pub(crate) fn promise(after: &Gobblers) -> i32 {
    let threats = gaps(after.showing(after.other)) & after.room_for(Size::Large);
    100 * threats.count_ones() as i32 + strength(after, after.other, after.own)
        - strength(after, after.own, after.other)
}
