//! What Othello tells the engine, to make it faster.

use nply::{Bounds, Value};

use crate::bitboard::{Bitboard, CORNERS, bit, isolated, legal_squares, neighbours};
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
    let takes_last_move = placed & odd_quadrants(after.empty()) == 0;
    let gains = count(anchored) + count(placed & CORNERS) - count(placed & X_SQUARES) + i32::from(takes_last_move);
    let good_replies = 140 * count(replies & CORNERS) + 60 * count(replies & isolated(after.empty()));
    60 * gains - 200 * count(replies) - good_replies - 45 * count(later_replies)
}

/// The opponent keeps its stable discs, so the mover can have at most the rest.
#[inline(always)]
pub(crate) fn bounds(position: &Othello, threshold: Value) -> Bounds {
    let ceiling = |kept: u32| Value::points(64 - 2 * kept as i32);
    // With many squares empty, many discs are still loose.
    let likely_stable = position.other.count_ones().saturating_sub(position.empties() * 3 / 2);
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
