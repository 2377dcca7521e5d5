//! What Othello tells the engine, to make it faster.

use nply::{Bounds, Value, tune};

use crate::bitboard::{Bitboard, CORNERS, bit, legal_squares, neighbours};
use crate::endgame::{self, odd_quadrants};
use crate::stability::stable;
use crate::{Move, Othello};

/// The squares diagonally next to a corner.
const X_SQUARES: Bitboard = 0x0042_0000_0000_4200;
/// The edge squares next to a corner.
const C_SQUARES: Bitboard = 0x4281_0000_0000_8142;

/// A move is promising if it leaves few replies, now and later, and secures the corners.
#[inline(always)]
pub(crate) fn priority(mv: Move, after: &Othello) -> i32 {
    let Move::Place(square) = mv else { return 0 };
    let count = |set: Bitboard| set.count_ones() as i32;
    let replies = legal_squares(after.own, after.other);
    let later_replies = neighbours(after.other) & after.empty();
    let corners = after.other & CORNERS;
    let anchored = after.other & (corners | (neighbours(corners) & C_SQUARES));
    let placed = bit(square);
    tune(40, 60) * count(anchored)
        - tune(41, 200) * count(replies)
        - tune(42, 200) * count(replies & CORNERS)
        - tune(43, 30) * count(later_replies)
        + tune(44, 60) * i32::from(placed & odd_quadrants(after.empty()) == 0)
        + tune(45, 60) * count(placed & CORNERS)
        - tune(46, 60) * count(placed & X_SQUARES)
        - tune(47, 0) * count(after.other)
}

/// The opponent keeps its stable discs, so the mover can have at most the rest.
#[inline(always)]
pub(crate) fn bounds(position: &Othello, threshold: Value) -> Bounds {
    let ceiling = |kept: u32| Value::points(64 - 2 * kept as i32);
    // With many squares empty, many discs are still loose.
    let likely_stable = position.other.count_ones().saturating_sub(position.empties() * tune(48, 4) as u32 / 4);
    if ceiling(likely_stable) > threshold {
        return Bounds::UNKNOWN;
    }
    Bounds::at_most(ceiling(stable(position.other, position.empty()).count_ones()))
}

#[inline(always)]
pub(crate) fn solve_directly(position: &Othello, threshold: Value) -> Option<Value> {
    if position.empties() > endgame::MAX_EMPTIES {
        return None;
    }
    Some(Value::points(endgame::solve(position.own, position.other, threshold.whole_points())))
}
