//! The trained network that comes with the crate, and a hand-written evaluation for the ending.

use std::sync::LazyLock;

use nply::training::Weights;
use nply::{Evaluator, Side, Value};

use crate::Checkers;
use crate::bitboard::{BACK_ROWS, Squares, between, column_and_row, each, square};

/// `docs/training.md` has the command that made them.
static WEIGHTS: LazyLock<Weights<Checkers>> = LazyLock::new(|| {
    let file = include_bytes!("../checkers.weights").as_slice();
    Weights::from_bytes(file).expect("the embedded weights are whole")
});

/// From the first of these counts to the second, the network gives way to the hand-written evaluation.
/// Its games never taught it to hunt a king down, so a man counts twice and a king once.
const FADE: [i32; 2] = [7, 4];

pub(crate) fn evaluator() -> Evaluator<Checkers> {
    let mut network = WEIGHTS.evaluator();
    let blend = Evaluator::from_fn(
        #[inline(always)]
        move |position: &Checkers| {
            let (steps, pieces) = (FADE[0] - FADE[1], position.pieces[0] | position.pieces[1]);
            let share = (count(pieces) + count(pieces & !position.kings) - FADE[1]).clamp(0, steps);
            let learned = if share > 0 { (100.0 * network.evaluate(position).to_f64()).round() as i32 } else { 0 };
            let written = if share < steps { worth(position) } else { 0 };
            Value::hundredths((share * learned + (steps - share) * written) / steps)
        },
    );
    blend
        .typical_error(Value::hundredths(30))
        .level_calibration(&[1.0, 1.8, 2.45, 3.4, 4.15, 4.85, 5.5, 7.0, 8.2, 10.0])
}

/// The evaluation in which a man is worth one point.
#[doc(hidden)]
pub fn hand_written() -> Evaluator<Checkers> {
    Evaluator::from_fn(
        #[inline(always)]
        |position: &Checkers| Value::hundredths(worth(position)),
    )
    .typical_error(Value::hundredths(60))
}

// In hundredths of a point.
const MAN: i32 = 100;
const KING: i32 = 135;
const GUARD: i32 = 9;
const CENTRAL: i32 = 5;
const ADVANCED: i32 = 4;
const DISTANT: i32 = 3;

const CENTRE: Squares = between(10, 11) | between(14, 15) | between(18, 19) | between(22, 23);
/// The half of the board that each side's men are heading for, and its last two rows.
const FAR: [[Squares; 2]; 2] = [[between(17, 32), between(25, 32)], [between(1, 16), between(1, 8)]];
const DOUBLE_CORNERS: Squares = square(1) | square(5) | square(28) | square(32);
/// With this many pieces or fewer, there is little left to guard, and kings must hunt.
const ENDING: i32 = 10;

#[inline(always)]
fn count(squares: Squares) -> i32 {
    squares.count_ones() as i32
}

#[inline(always)]
fn worth(position: &Checkers) -> i32 {
    let (mover, pieces) = (position.turn, count(position.pieces[0] | position.pieces[1]));
    let material = |own: Squares| MAN * count(own & !position.kings) + KING * count(own & position.kings);
    let lead = material(position.own()) - material(position.other());
    // The same lead counts for more with fewer pieces, so the stronger side trades.
    let mut worth =
        lead + lead * (24 - pieces) / 48 + placement(position, mover, pieces) - placement(position, !mover, pieces);
    if pieces <= ENDING && lead.abs() >= MAN / 2 {
        worth -= lead.signum() * elusiveness(position, if lead > 0 { mover } else { !mover });
    }
    worth
}

#[inline(always)]
fn placement(position: &Checkers, side: Side, pieces: i32) -> i32 {
    let own = position.pieces[side.index()];
    let (men, [half, end]) = (own & !position.kings, FAR[side.index()]);
    let by_phase = if pieces > ENDING {
        GUARD * count(men & BACK_ROWS[side.index()])
    } else {
        ADVANCED * (count(men & !BACK_ROWS[side.index()]) + count(men & half) + count(men & end))
    };
    by_phase + CENTRAL * count(own & CENTRE)
}

/// How far the weaker side is from being caught by the kings of `hunter`.
#[inline(always)]
fn elusiveness(position: &Checkers, hunter: Side) -> i32 {
    let prey = position.pieces[(!hunter).index()];
    let distance = |king: Squares| {
        let (column, row) = column_and_row(king);
        each(prey).map(column_and_row).map(|(x, y)| column.abs_diff(x).max(row.abs_diff(y))).min().unwrap_or(0) as i32
    };
    let kings = position.pieces[hunter.index()] & position.kings;
    DISTANT * each(kings).map(distance).sum::<i32>() + CENTRAL * count(prey & position.kings & DOUBLE_CORNERS)
}
