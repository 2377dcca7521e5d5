//! What the trained evaluation sees: the men in windows of eight squares, what is next to each king, and some counts.

use nply::Side;
use nply::training::Features;

use crate::Checkers;
use crate::bitboard::{BOARD, Direction, Squares, between, each, step, step_back};

/// Nine windows of four by four that start on an even row, six that start on an odd one, and four pairs of rows.
const WINDOWS: usize = 19;
const PATTERNS: usize = 3usize.pow(8);
const EVEN_ROWS: Squares = between(1, 4) | between(9, 12) | between(17, 20) | between(25, 28);

// Where each kind of feature starts.
const KINGS: usize = WINDOWS * PATTERNS;
const MATERIAL: usize = KINGS + 2 * 35 * 81;
const MOBILITY: usize = MATERIAL + 65 * 65;
const OPPOSITION: usize = MOBILITY + 16 * 16;

impl Features for Checkers {
    const FEATURE_SET: &'static str = "windows-1";
    const FEATURES: usize = OPPOSITION + 2 * 33;
    const PHASES: usize = 6;

    #[inline(always)]
    fn features(&self, mut visit: impl FnMut(usize)) {
        // White sees the board turned round, so that the mover is always Black.
        let turned = |set: Squares| if self.turn == Side::First { set } else { set.reverse_bits() >> 29 };
        let [own, other, kings] = [self.own(), self.other(), self.kings].map(turned);
        for index in 0..WINDOWS {
            visit(index * PATTERNS + ternary(window(own & !kings, index), window(other & !kings, index)));
        }
        for king in each(kings) {
            let (bit, is_own) = (king.trailing_zeros() as usize, usize::from(king & own != 0));
            visit(KINGS + (35 * is_own + bit) * 81 + ternary(next_to(own, bit), next_to(other, bit)));
        }
        let material = |set: Squares| 5 * count(set & !kings).min(12) + count(set & kings).min(4);
        visit(MATERIAL + 65 * material(own) + material(other));
        let position = Checkers { pieces: [own, other], kings, turn: Side::First };
        visit(MOBILITY + 16 * safe_steps(position).min(15) + safe_steps(passed(position)).min(15));
        visit(OPPOSITION + 2 * count(own | other) + count((own | other) & EVEN_ROWS) % 2);
    }

    /// Four captures make a phase.
    #[inline(always)]
    fn phase(&self) -> usize {
        (24 - count(BOARD & !self.empty()).clamp(1, 24)) / 4
    }
}

#[inline(always)]
fn count(set: Squares) -> usize {
    set.count_ones() as usize
}

/// The squares of `set` in a window, gathered into a byte.
#[inline(always)]
fn window(set: Squares, index: usize) -> u8 {
    let from = |first: usize| set >> (first + 9 * (index % 9 / 3) + index % 3);
    (match index {
        ..9 => from(0) & 0x33 | from(7) & 0xcc,
        9..15 => from(4) & 0x63 | from(11) & 0x0c | from(14) & 0x10 | from(12) & 0x80,
        _ => set >> (9 * (index - 15)),
    }) as u8
}

/// The same for the four squares next to the one at `bit`.
#[inline(always)]
fn next_to(set: Squares, bit: usize) -> u8 {
    let near = set << 5 >> bit;
    (near & 3 | near >> 7 & 12) as u8
}

/// The number in base three whose digits are 1 for the bits of `own`, and 2 for those of `other`.
#[inline(always)]
fn ternary(own: u8, other: u8) -> usize {
    static ONES: [u16; 256] = {
        let (mut numbers, mut byte) = ([0; 256], 1);
        while byte < 256 {
            numbers[byte] = 3 * numbers[byte / 2] + byte as u16 % 2;
            byte += 1;
        }
        numbers
    };
    usize::from(ONES[usize::from(own)]) + 2 * usize::from(ONES[usize::from(other)])
}

#[inline(always)]
fn passed(position: Checkers) -> Checkers {
    Checkers { turn: !position.turn, ..position }
}

/// The mover's steps after which that piece cannot be taken.
#[inline(always)]
fn safe_steps(position: Checkers) -> usize {
    let empty = position.empty();
    let touched = |way: Direction| step(passed(position).facing(way), way);
    let open = |way: Direction| touched(way) & step_back(empty, way);
    // A capture from straight ahead lands on the square that the step has left.
    let safe =
        |way| count(step(position.facing(way), way) & empty & !(touched(3 - way) | open(way ^ 1) | open(way ^ 2)));
    safe(0) + safe(1) + safe(2) + safe(3)
}

#[cfg(test)]
mod tests {
    use nply::Game;

    use super::*;
    use crate::bitboard::column_and_row;

    #[test]
    fn a_window_has_a_bit_for_each_of_its_squares() {
        for index in 0..WINDOWS as u32 {
            let (columns, rows) = match index {
                ..9 => (2 * (index % 3)..2 * (index % 3) + 4, 2 * (index / 3)..2 * (index / 3) + 4),
                9..15 => (2 * (index % 3)..2 * (index % 3) + 4, 2 * (index / 3) - 5..2 * (index / 3) - 1),
                _ => (0..8, 2 * (index - 15)..2 * (index - 14)),
            };
            let is_inside = |(column, row)| columns.contains(&column) && rows.contains(&row);
            let (inside, outside): (Vec<_>, Vec<_>) = each(BOARD).partition(|&at| is_inside(column_and_row(at)));
            let mut bits: Vec<u8> = inside.iter().map(|&at| window(at, index as usize)).collect();
            bits.sort_unstable();
            assert_eq!(bits, [1, 2, 4, 8, 16, 32, 64, 128], "window {index}");
            assert_eq!(window(outside.iter().sum(), index as usize), 0, "window {index}");
        }
    }

    #[test]
    fn safe_steps_are_those_after_which_no_capture_takes_the_piece() {
        for seed in 1..60 {
            let mut position = Checkers::new();
            for ply in 0..100 {
                let moves: Vec<_> = position.moves().collect();
                let Some(&next) = moves.get((seed * ply + seed / 7) % moves.len().max(1)) else { break };
                let is_safe = |mv: &&crate::Move| {
                    let (after, to) = (position.play(**mv), mv.effect().0);
                    (0..4).all(|way| step(after.facing(way), way) & to & step_back(after.empty(), way) == 0)
                };
                if !position.is_forced() {
                    assert_eq!(safe_steps(position), moves.iter().filter(is_safe).count(), "{position:?}");
                }
                position = position.play(next);
            }
        }
    }
}
