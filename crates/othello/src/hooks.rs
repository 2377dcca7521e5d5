//! What Othello tells the engine, to make it faster.

use nply::{Bounds, Value};

use crate::bitboard::{Bitboard, bit, isolated, neighbours};
use crate::stability::stable;
use crate::{Move, Othello, endgame};

/// A move is promising if it leaves few replies, now and later, and secures the corners.
#[inline(always)]
pub(crate) fn priority(mv: Move, after: &Othello) -> i32 {
    let Move::Place(square) = mv else { return 0 };
    let count = |set: Bitboard| set.count_ones() as i32;
    let (regions, empty) = (after.board.regions(), after.empty());
    let replies = after.legal_squares(after.own, after.other);
    let later_replies = neighbours(after.other) & empty;
    let corners = after.other & regions.corners;
    let anchored = after.other & (corners | (neighbours(corners) & regions.c_squares));
    let placed = bit(square);
    let takes_last_move = placed & after.board.odd_quadrants(empty) == 0;
    let gains = count(anchored) + count(placed & regions.corners) - count(placed & regions.x_squares)
        + i32::from(takes_last_move);
    let good_replies = 140 * count(replies & regions.corners) + 60 * count(replies & isolated(empty));
    60 * gains - 200 * count(replies) - good_replies - 45 * count(later_replies)
}

/// The opponent keeps its stable discs, so the mover can have at most the rest.
#[inline(always)]
pub(crate) fn bounds(position: &Othello, threshold: Value) -> Bounds {
    let ceiling = |kept: u32| Value::points(position.board.squares() as i32 - 2 * kept as i32);
    // With many squares empty, many discs are still loose.
    let likely_stable = position.other.count_ones().saturating_sub(position.empties() * 3 / 2);
    if ceiling(likely_stable) > threshold {
        return Bounds::UNKNOWN;
    }
    Bounds::at_most(ceiling(stable(position.other, position.empty(), position.board.regions()).count_ones()))
}

#[inline(always)]
pub(crate) fn solve_directly(position: &Othello, threshold: Value) -> Option<Value> {
    if position.empties() > endgame::MAX_EMPTIES {
        return None;
    }
    Some(Value::points(endgame::solve(position.own, position.other, position.empty(), threshold.whole_points())))
}
