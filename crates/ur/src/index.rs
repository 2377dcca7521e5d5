//! A dense index of the positions before a roll, as the side to move sees them. Files depend on it.
//!
//! Value iteration is quickest if moves lead to higher numbers and near ones. So a number does not go by who is to
//! move, but by the *first* side, the one whose [stage](Pieces::stage) is the higher. From the most significant:
//! the two stages; the shared squares; each side's first four squares; and last, whether the second side is to move.

use std::sync::LazyLock;

use crate::position::{MOST_PIECES, Pieces};

const STAGES: usize = 4 * (MOST_PIECES as usize + 1);
/// The ways to fill the shared squares.
const LANES: usize = 3usize.pow(8);

/// The ways to fill the first four squares, in an order in which every move leads on.
const STARTS: [u16; 16] = [0, 1, 2, 4, 8, 3, 5, 6, 9, 10, 12, 7, 11, 13, 14, 15];
/// How many of them take at most so many pieces.
const START_COUNTS: [u32; 8] = [1, 5, 11, 15, 16, 16, 16, 16];

static TABLES: LazyLock<Box<Tables>> = LazyLock::new(Tables::new);

struct Tables {
    start_ranks: [u32; 16],
    /// One side's shared squares, read as a number in base 3.
    ternary: [u16; 256],
    /// The first number of each pair of stages, the first side's first, and their row in the tables below.
    bases: [[(u32, u32); STAGES]; STAGES],
    /// The same in order, each with its stages.
    blocks: Vec<(u32, [usize; 2])>,
    /// Both sides' shared squares, in an order in which every move but a capture leads on.
    lanes: Vec<[u8; 2]>,
    /// For each number of the two sides' pieces that are short of square 13: the positions before each of those
    /// lanes, by its place in that order,
    before_place: Vec<[u32; LANES]>,
    /// and by its ternary number.
    before_ternary: Vec<[u32; LANES]>,
}

/// How many pieces of a side at `stage` are short of square 13, if it can be at that stage.
#[inline(always)]
fn short(stage: usize) -> Option<usize> {
    (stage >> 2).checked_sub((stage & 3).count_ones() as usize).filter(|_| stage >= 4)
}

impl Tables {
    fn new() -> Box<Tables> {
        let ternary = std::array::from_fn(|lane| (0..8).map(|bit| (lane as u16 >> bit & 1) * 3u16.pow(bit)).sum());
        let start_ranks =
            std::array::from_fn(|start| STARTS.iter().position(|&it| it == start as u16).unwrap_or(0) as u32);
        let split = |taken: u8| (0..=taken).filter(move |first| first & !taken == 0).map(move |it| [it, taken ^ it]);
        let lanes: Vec<[u8; 2]> = (0..=u8::MAX).flat_map(split).collect();
        let (before_place, before_ternary) = (vec![[0; LANES]; 64], vec![[0; LANES]; 64]);
        let (bases, blocks) = ([[(0, 0); STAGES]; STAGES], Vec::new());
        let mut tables = Box::new(Tables { start_ranks, ternary, bases, blocks, lanes, before_place, before_ternary });
        let sizes: Vec<u32> = (0..64).map(|shorts| tables.count_lanes(shorts)).collect();
        let mut base = 0;
        for (first, second) in (0..STAGES).flat_map(|first| (0..=first).map(move |second| (first, second))) {
            if let Some((one, other)) = short(first).zip(short(second)) {
                tables.bases[first][second] = (base, (8 * one + other) as u32);
                tables.blocks.push((base, [first, second]));
                base += sizes[8 * one + other] << u32::from(first != second);
            }
        }
        tables
    }

    /// Fills in the positions before each lane, for one pair of `shorts`. Returns how many there are in all.
    fn count_lanes(&mut self, shorts: usize) -> u32 {
        let ways =
            |short: usize, lane: u8| short.checked_sub(lane.count_ones() as usize).map_or(0, |it| START_COUNTS[it]);
        let mut count = 0;
        for (place, &[first, second]) in self.lanes.iter().enumerate() {
            let ternary = self.ternary_of(first.into(), second.into());
            (self.before_place[shorts][place], self.before_ternary[shorts][ternary]) = (count, count);
            count += ways(shorts / 8, first) * ways(shorts % 8, second);
        }
        count
    }

    #[inline(always)]
    fn ternary_of(&self, first: usize, second: usize) -> usize {
        usize::from(self.ternary[first] + 2 * self.ternary[second])
    }
}

/// How many numbers a game with so many `pieces` has.
#[inline(always)]
pub(crate) fn size(pieces: u8) -> u64 {
    [0, 217, 12_869, 263_121, 2_602_822, 14_669_769, 53_188_365, 137_870_097][usize::from(pieces)]
}

#[inline(always)]
pub(crate) fn index(own: Pieces, other: Pieces) -> u64 {
    let (tables, is_second) = (&**TABLES, own.stage() < other.stage());
    let [first, second] = Pieces::swapped_if(is_second, own, other);
    let (base, shorts) = tables.bases[first.stage() % STAGES][second.stage() % STAGES];
    let lane = tables.before_ternary[shorts as usize][tables.ternary_of(first.lane(), second.lane())];
    let starts = START_COUNTS[usize::from(second.waiting.wrapping_add(second.start().count_ones() as u8)) % 8];
    let within = lane + tables.start_ranks[first.start()] * starts + tables.start_ranks[second.start()];
    u64::from(base + (within << u32::from(first.stage() != second.stage())) + u32::from(is_second))
}

/// The side to move and the other, in the position that has `index`.
#[inline(always)]
pub(crate) fn pieces(index: u64) -> [Pieces; 2] {
    let (tables, index) = (&**TABLES, index as u32);
    let (base, stages) = tables.blocks[tables.blocks.partition_point(|&(base, _)| base <= index) - 1];
    let (sides, shorts) = (u32::from(stages[0] != stages[1]), stages.map(|stage| short(stage).unwrap_or(0)));
    let (within, is_second) = ((index - base) >> sides, (index - base) & sides == 1);
    let before = &tables.before_place[8 * shorts[0] + shorts[1]];
    let place = before.partition_point(|&before| before <= within) - 1;
    let lanes = tables.lanes[place];
    let behind = [0, 1].map(|side| shorts[side] - lanes[side].count_ones() as usize);
    let (rest, count) = (within - before[place], START_COUNTS[behind[1]]);
    let starts = [rest / count, rest % count].map(|rank| STARTS[rank as usize]);
    let [first, second] = [0, 1].map(|side| {
        let squares = starts[side] << 1 | u16::from(lanes[side]) << 5 | (stages[side] as u16 & 3) << 13;
        Pieces::new(squares, behind[side] as u8 - starts[side].count_ones() as u8)
    });
    if is_second { [second, first] } else { [first, second] }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sizes_end_where_the_next_variant_begins() {
        for pieces in 1..=MOST_PIECES {
            let most_left = |index| super::pieces(index).map(|side| side.left).into_iter().max();
            assert_eq!(most_left(size(pieces - 1)), Some(pieces));
            let [own, other] = super::pieces(size(pieces) - 1);
            assert_eq!((own.left, other.left, index(own, other)), (pieces, pieces, size(pieces) - 1));
        }
    }

    #[test]
    fn every_number_leads_to_a_position_that_has_it() {
        for number in (0..size(3)).chain((size(3)..size(MOST_PIECES)).step_by(997)) {
            let [own, other] = pieces(number);
            assert_eq!((index(own, other), own.lane() & other.lane()), (number, 0));
        }
    }
}
