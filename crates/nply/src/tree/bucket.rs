//! Buckets of positions: filling them from several threads, and merging the equal ones in each.

use std::ops::Range;
use std::sync::Mutex;

use super::workers::lock;
use crate::Game;
use crate::platform::cpu::{Cpu, compiled_for};
use crate::platform::hash::hash_of;

/// A worker hands children to a bucket this many at a time.
const HANDFUL: usize = 32;
/// The parents whose children are dealt together.
const BATCH: usize = 32;

/// What is kept beside a position, and added up when two are found equal.
pub(super) trait Weight: Copy + Send + Sync {
    fn add(&mut self, other: Self);
}

impl Weight for () {
    fn add(&mut self, (): ()) {}
}

/// A number of paths. Their sum is the ply's count of nodes, which is checked first.
impl Weight for u64 {
    fn add(&mut self, other: u64) {
        *self += other;
    }
}

pub(super) type Bucket<G, W> = Vec<(G, W)>;

/// One worker's way into the shared buckets.
pub(super) struct Dealer<'a, G, W> {
    buckets: &'a [Mutex<Bucket<G, W>>],
    /// For each bucket, the children that are still to be handed over.
    hands: Vec<Bucket<G, W>>,
    /// The number, among all buckets, of the first in this round.
    first: usize,
    /// What turns a hash into the number of its bucket.
    shift: u32,
    symmetry: bool,
}

impl<'a, G: Game, W: Weight> Dealer<'a, G, W> {
    /// `buckets` are those of one `round`, out of `all`, which is a power of two.
    pub(super) fn new(buckets: &'a [Mutex<Bucket<G, W>>], round: Range<usize>, all: usize, symmetry: bool) -> Self {
        let hands = vec![Vec::new(); buckets.len()];
        Dealer { buckets, hands, first: round.start, shift: u64::BITS - all.ilog2(), symmetry }
    }

    /// Hands over the children that are left.
    pub(super) fn finish(mut self) {
        self.hands.iter_mut().zip(self.buckets).for_each(|(hand, bucket)| hand_over(hand, bucket));
    }

    /// Deals the children of `parents`. Each step has its own loop, where the CPU can overlap several children.
    pub(super) fn deal(&mut self, cpu: impl Cpu, parents: &[(G, W)]) {
        let mut children = Vec::new();
        compiled_for!(cpu, || {
            for batch in parents.chunks(BATCH) {
                for (parent, weight) in batch {
                    for mv in parent.moves() {
                        children.push((parent.play(mv), *weight));
                    }
                }
                if self.symmetry {
                    for (child, _) in &mut children {
                        *child = child.canonical();
                    }
                }
                for entry in children.drain(..) {
                    let index = ((hash_of(&entry.0) >> self.shift) as usize).wrapping_sub(self.first);
                    let Some(hand) = self.hands.get_mut(index) else { continue };
                    hand.push(entry);
                    if hand.len() == HANDFUL {
                        hand_over(hand, &self.buckets[index]);
                    }
                }
            }
        });
    }
}

#[inline(never)]
fn hand_over<T>(hand: &mut Vec<T>, bucket: &Mutex<Vec<T>>) {
    let mut bucket = lock(bucket);
    if bucket.capacity() - bucket.len() < hand.len() {
        // Doubling would break the ceiling on memory.
        let more = hand.len() + bucket.len() / 16;
        bucket.reserve_exact(more);
    }
    bucket.append(hand);
}

/// Leaves one entry for each position. The hash only says where to look: positions are compared whole.
pub(super) fn merge_equals<G: Game, W: Weight>(bucket: &mut Bucket<G, W>, table: &mut Vec<u32>, symmetry: bool) {
    const FREE: u32 = u32::MAX;
    let mask = (4 * bucket.len()).next_power_of_two() - 1;
    table.clear();
    table.resize(mask + 1, FREE);
    let mut kept = 0;
    for index in 0..bucket.len() {
        let (position, hash) = (&bucket[index].0, hash_of(&bucket[index].0));
        // The default `canonical` goes by the hash, so it cannot choose between images that share one.
        let is_image =
            |seen: &G| hash_of(seen) == hash && (1..seen.symmetry_count()).any(|i| seen.symmetric(i) == *position);
        let is_same = |seen: &G| seen == position || (symmetry && is_image(seen));
        let mut slot = hash as usize & mask;
        while table[slot] != FREE && !is_same(&bucket[table[slot] as usize].0) {
            slot = (slot + 1) & mask;
        }
        if table[slot] == FREE {
            table[slot] = kept as u32;
            bucket.swap(kept, index);
            kept += 1;
        } else {
            let weight = bucket[index].1;
            bucket[table[slot] as usize].1.add(weight);
        }
    }
    bucket.truncate(kept);
}
