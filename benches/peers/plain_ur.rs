//! A value iteration written for Ur alone, as a peer.
//!
//! It goes through the pairs of scores from the end of the game, lists each pair's moves once, and sweeps over
//! them in place until the change is small enough. That proves no bound; its error is only measured.

/// A side: a bit for each square from 1 to 14 that it holds.
type Side = usize;

const WEIGHTS: [f64; 5] = [1.0 / 16.0, 4.0 / 16.0, 6.0 / 16.0, 4.0 / 16.0, 1.0 / 16.0];
const LANE: Side = 0xff << 5;
const ROSETTES: Side = 1 << 4 | 1 << 8 | 1 << 14;
/// In a move: the opponent rolls next.
const FLIPS: u32 = 1 << 31;

/// The numbers of all positions. Number 0 is a lost game.
struct Numbers {
    pieces: usize,
    ternary: Vec<usize>,
    /// The place of each way to fill a side's own six squares, the emptiest first, and how many take at most so many.
    ranks: [u32; 64],
    counts: [u32; 8],
    /// By the two sides' pieces left, and the shared squares.
    firsts: Vec<u32>,
}

fn private(side: Side) -> usize {
    side >> 1 & 15 | side >> 13 << 4
}

impl Numbers {
    fn new(pieces: usize) -> Numbers {
        let mut sorted: Vec<usize> = (0..64).collect();
        sorted.sort_by_key(|squares| squares.count_ones());
        let mut ranks = [0; 64];
        sorted.iter().zip(0..).for_each(|(&squares, rank)| ranks[squares] = rank);
        let counts =
            std::array::from_fn(|most| sorted.iter().filter(|it| it.count_ones() as usize <= most).count() as u32);
        let ternary = (0..256).map(|lane| (0..8).map(|bit| (lane >> bit & 1) * 3usize.pow(bit)).sum()).collect();
        Numbers { pieces, ternary, ranks, counts, firsts: vec![0; (pieces + 1).pow(2) * 6561] }
    }

    fn slot(&self, left: [usize; 2], [own, other]: [Side; 2]) -> usize {
        (left[0] * (self.pieces + 1) + left[1]) * 6561
            + self.ternary[own >> 5 & 255]
            + 2 * self.ternary[other >> 5 & 255]
    }

    fn of(&self, left: [usize; 2], sides @ [own, other]: [Side; 2]) -> u32 {
        if left[1] == 0 {
            return 0;
        }
        let others = self.counts[left[1] - (other & LANE).count_ones() as usize];
        self.firsts[self.slot(left, sides)] + self.ranks[private(own)] * others + self.ranks[private(other)]
    }

    /// Numbers the positions with so many pieces `left` from `next` on, and adds them to `positions`.
    fn add(&mut self, left: [usize; 2], next: usize, positions: &mut Vec<([usize; 2], [Side; 2])>) {
        let mut spread: Vec<Side> = (0..64).map(|squares| (squares & 15) << 1 | squares >> 4 << 13).collect();
        spread.sort_by_key(|&side| self.ranks[private(side)]);
        for (own, other) in (0..256).flat_map(|own| (0..256).map(move |other| (own << 5, other << 5))) {
            let room = |left: usize, lane: Side| left.checked_sub(lane.count_ones() as usize).map(|it| self.counts[it]);
            let Some((ours, theirs)) = room(left[0], own).zip(room(left[1], other)).filter(|_| own & other == 0) else {
                continue;
            };
            let slot = self.slot(left, [own, other]);
            self.firsts[slot] = (next + positions.len()) as u32;
            for ours in &spread[..ours as usize] {
                positions.extend(spread[..theirs as usize].iter().map(|theirs| (left, [own | ours, other | theirs])));
            }
        }
    }

    /// Adds the moves for `roll`, and returns how many they are.
    fn moves(&self, left: [usize; 2], [own, other]: [Side; 2], roll: usize, moves: &mut Vec<u32>) -> u8 {
        let (first, waits) = (moves.len(), left[0] > own.count_ones() as usize);
        let mut movers = (own | usize::from(waits)) & (!(own | other & 1 << 8 | 1) & 0xffff) >> roll;
        while movers != 0 {
            let (from, to) = (movers & movers.wrapping_neg(), (movers & movers.wrapping_neg()) << roll);
            let (own, other) = ((own & !from | to) & 0x7ffe, other & !(to & LANE));
            let left = [left[0] - (to >> 15), left[1]];
            moves.push(match to & ROSETTES {
                0 => FLIPS | self.of([left[1], left[0]], [other, own]),
                _ => self.of(left, [own, other]),
            });
            movers ^= from;
        }
        if moves.len() == first {
            moves.push(FLIPS | self.of([left[1], left[0]], [other, own]));
        }
        (moves.len() - first) as u8
    }
}

/// The first player's chance with so many `pieces`, sweeping until no chance changes by more than `change`.
pub(crate) fn first_players_chance(pieces: usize, change: f64) -> f64 {
    // Each is twice the chance of the side to move, less 1.
    let (mut numbers, mut values) = (Numbers::new(pieces), vec![-1.0f64]);
    for (more, fewer) in (1..=pieces).flat_map(|more| (1..=more).map(move |fewer| (more, fewer))) {
        let (first, mut positions, mut moves, mut counts) = (values.len(), Vec::new(), Vec::new(), Vec::new());
        numbers.add([more, fewer], first, &mut positions);
        if more != fewer {
            numbers.add([fewer, more], first, &mut positions);
        }
        values.resize(first + positions.len(), 0.0);
        // Pieces that are further on have higher numbers, and go first.
        for &(left, sides) in positions.iter().rev() {
            counts.push([0, 1, 2, 3, 4].map(|roll| numbers.moves(left, sides, roll, &mut moves)));
        }
        while sweep(&mut values, &moves, &counts) > 2.0 * change {}
    }
    (1.0 + values[numbers.of([pieces; 2], [0; 2]) as usize]) / 2.0
}

/// Goes down from the last of `values`, and returns the largest change.
fn sweep(values: &mut [f64], mut moves: &[u32], counts: &[[u8; 5]]) -> f64 {
    let mut largest = 0.0f64;
    for (position, counts) in (0..values.len()).rev().zip(counts) {
        let mut average = 0.0;
        for (&count, weight) in counts.iter().zip(WEIGHTS) {
            let own;
            (own, moves) = moves.split_at(count.into());
            let seen =
                |&mv: &u32| f64::from_bits(values[(mv & !FLIPS) as usize].to_bits() ^ u64::from(mv & FLIPS) << 32);
            average += weight * own.iter().map(seen).fold(-1.0, |best, value| if value > best { value } else { best });
        }
        largest = largest.max((average - std::mem::replace(&mut values[position], average)).abs());
    }
    largest
}
