//! What training sees of a position. It knows no roll and no variant: pieces that are borne off no longer matter.

use nply::training::Features;

use crate::Ur;
use crate::position::{OFF, Pieces};

/// How many features each group has.
const STARTS: usize = 8 * 16;
const STAGES: usize = 32;
const DISTANCES: usize = 7 * OFF as usize + 1;
const LEADS: usize = 2 * DISTANCES;
const WINDOWS: usize = 3usize.pow(5);
const ENTRIES: usize = 16 * 16;

/// Five squares of one side, read as a number in base 3.
const TERNARY: [usize; 32] = {
    let (mut numbers, mut bits) = ([0; 32], 1);
    while bits < 32 {
        numbers[bits] = 3 * numbers[bits / 2] + bits % 2;
        bits += 1;
    }
    numbers
};

/// Each side's start, stage and distance to go, the lead in the race, and every five shared squares in a row.
impl Features for Ur {
    const FEATURE_SET: &'static str = "paths-1";
    const FEATURES: usize = 2 * (STARTS + STAGES + DISTANCES + ENTRIES) + LEADS + 4 * WINDOWS;

    #[inline(always)]
    fn features(&self, mut visit: impl FnMut(usize)) {
        let (distances, mut first) = ([distance(self.own), distance(self.other)], 0);
        let mut group = |size: usize, feature: usize| {
            visit(first + feature);
            first += size;
        };
        for (own, other, distance) in [(self.own, self.other, distances[0]), (self.other, self.own, distances[1])] {
            group(STARTS, usize::from(own.waiting) << 4 | own.start());
            group(STAGES, own.stage());
            group(DISTANCES, distance);
            // The pieces that its start can take.
            group(ENTRIES, own.start() << 4 | other.lane() & 15);
        }
        group(LEADS, DISTANCES + distances[0] - distances[1]);
        for shift in 0..4 {
            group(WINDOWS, TERNARY[self.own.lane() >> shift & 31] + 2 * TERNARY[self.other.lane() >> shift & 31]);
        }
    }
}

/// How many squares a side's pieces still have to go.
#[inline(always)]
fn distance(pieces: Pieces) -> usize {
    // The squares whose numbers have each binary digit.
    let count = |squares: u16| (pieces.squares & squares).count_ones() as usize;
    usize::from(OFF * pieces.left) - (count(0xaaaa) + 2 * count(0xcccc) + 4 * count(0xf0f0) + 8 * count(0xff00))
}
