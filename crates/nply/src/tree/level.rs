//! The positions of one ply, and making the next ply from them with no position twice.
//!
//! Children are dealt into buckets by their hash, so that equal ones meet in a
//! bucket small enough for the CPU's cache. There they are compared whole. When
//! memory is short, the buckets are filled a few at a time, in several rounds.

use std::io;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Survey;
use super::progress::Meter;
use super::workers::lock;
use crate::cpu::{Cpu, with_cpu};
use crate::hash::hash_of;
use crate::{Error, Game};

/// A round plays every move again, so it must fill at least one in this many buckets.
const MOST_ROUNDS: usize = 16;
/// The children that a bucket should get.
const BUCKET: u64 = 16_384;
/// A worker hands children to a bucket this many at a time.
const HANDFUL: usize = 32;
/// The parents in one task.
const PART: usize = 2048;
/// The parents whose children are dealt together.
const BATCH: usize = 32;
/// The room of a bucket, as a multiple of its even share.
const SLACK: f64 = 1.08;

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

type Bucket<G, W> = Vec<(G, W)>;

/// The positions of one ply, in no order.
pub(super) struct Level<G, W> {
    buckets: Vec<Bucket<G, W>>,
}

impl<G: Game, W: Weight> Level<G, W> {
    pub(super) const ENTRY_BYTES: f64 = size_of::<(G, W)>() as f64;

    pub(super) fn new(position: G, weight: W) -> Level<G, W> {
        Level { buckets: vec![vec![(position, weight)]] }
    }

    /// The least memory in which `parents` have their `children` merged, and `kept` of those stored.
    pub(super) fn least_memory(parents: f64, children: f64, kept: Option<f64>) -> f64 {
        let copies = if kept.is_some() { 2.0 } else { 1.0 };
        (parents + kept.unwrap_or(0.0) + copies * SLACK * children / MOST_ROUNDS as f64) * Self::ENTRY_BYTES
    }

    pub(super) fn len(&self) -> usize {
        self.buckets.iter().map(Vec::len).sum()
    }

    /// The entries, up to `size` at a time.
    pub(super) fn parts(&self, size: usize) -> impl Iterator<Item = &[(G, W)]> + Send {
        self.buckets.iter().flat_map(move |bucket| bucket.chunks(size.max(1)))
    }

    /// How many moves the positions have between them.
    pub(super) fn children(&self, survey: &Survey) -> Result<u64, Error> {
        let (queue, sum) = (survey.queue(self.parts(PART)), AtomicU64::new(0));
        survey.employ::<G>(self.len() as f64, 1, &|| {
            while let Some(part) = queue.take() {
                let moves: usize = part.iter().map(|(position, _)| position.moves().count()).sum();
                sum.fetch_add(moves as u64, Ordering::Relaxed);
            }
        })?;
        Ok(sum.into_inner())
    }

    /// The next ply with nothing merged.
    pub(super) fn expand(&self, children: usize) -> Level<G, W> {
        let mut next = Vec::with_capacity(children);
        for (position, weight) in self.buckets.iter().flatten() {
            next.extend(position.moves().map(|mv| (position.play(mv), *weight)));
        }
        Level { buckets: vec![next] }
    }
}

/// The making of one ply from the ply above.
pub(super) struct Merge<'a> {
    pub(super) survey: &'a Survey,
    pub(super) ply: u32,
    /// What [`Level::children`] gave.
    pub(super) children: u64,
    pub(super) symmetry: bool,
    /// Whether the positions are wanted, or only their number.
    pub(super) keep: bool,
}

pub(super) enum Merged<G, W> {
    /// The level is empty unless it was to be kept.
    Done {
        level: Level<G, W>,
        distinct: u64,
    },
    /// With about how many positions there are, if any were seen.
    TooLarge {
        distinct: Option<f64>,
    },
    Stopped,
}

impl Merge<'_> {
    pub(super) fn run<G: Game, W: Weight>(&self, parents: &Level<G, W>) -> Result<Merged<G, W>, Error> {
        let all = ((self.children / BUCKET).clamp(MOST_ROUNDS as u64, 1024) as usize).next_power_of_two();
        let room = SLACK * self.children as f64 / all as f64;
        let meter = Meter::start(self.survey, self.ply, all * parents.len(), None);
        let mut level = Level { buckets: Vec::new() };
        let (mut done, mut distinct) = (0, 0);
        while done < all {
            let expected = (done > 0).then(|| distinct as f64 * all as f64 / done as f64);
            let kept = self.keep.then_some(expected.unwrap_or(0.0));
            let memory = self.survey.memory as f64;
            if Level::<G, W>::least_memory(parents.len() as f64, self.children as f64, kept) > memory {
                return Ok(Merged::TooLarge { distinct: expected });
            }
            let free = memory / Level::<G, W>::ENTRY_BYTES - (parents.len() + level.len()) as f64;
            let fit = (free / (room * if self.keep { 2.0 } else { 1.0 })) as usize;
            let round = done..done + fit.max(all / MOST_ROUNDS).min(all - done);
            done = round.end;
            let buckets = self.deal(parents, all, round, room as usize, &meter)?;
            distinct += self.sift(buckets, &mut level)?;
            if self.survey.stop.is_stopped() {
                return Ok(Merged::Stopped);
            }
        }
        Ok(Merged::Done { level, distinct })
    }

    /// The children that belong in the buckets of this `round`, out of `all`.
    fn deal<G: Game, W: Weight>(
        &self,
        parents: &Level<G, W>,
        all: usize,
        round: Range<usize>,
        room: usize,
        meter: &Meter<'_>,
    ) -> Result<Vec<Mutex<Bucket<G, W>>>, Error> {
        let buckets = round.clone().map(|_| reserve(room).map(Mutex::new)).collect::<Result<Vec<_>, _>>()?;
        let queue = self.survey.queue(parents.parts(PART));
        self.survey.employ::<G>(self.children as f64, 1, &|| {
            let hands = round.clone().map(|_| Vec::with_capacity(HANDFUL.min(room))).collect();
            let shift = u64::BITS - all.ilog2();
            let mut dealer = Dealer { buckets: &buckets, hands, first: round.start, shift, symmetry: self.symmetry };
            while let Some(part) = queue.take() {
                with_cpu!(|cpu| dealer.deal(cpu, part));
                meter.advance(part.len() * round.len());
            }
            dealer.hands.iter_mut().zip(&buckets).for_each(|(hand, bucket)| hand_over(hand, bucket));
        })?;
        Ok(buckets)
    }

    /// Counts the different positions in `buckets`, and adds them to `level` if they are to be kept.
    fn sift<G: Game, W: Weight>(
        &self,
        buckets: Vec<Mutex<Bucket<G, W>>>,
        level: &mut Level<G, W>,
    ) -> Result<u64, Error> {
        let queue = self.survey.queue(buckets.into_iter());
        let (kept, distinct) = (Mutex::new(&mut level.buckets), AtomicU64::new(0));
        self.survey.employ::<G>(self.children as f64, 1, &|| {
            let mut table = Vec::new();
            while let Some(bucket) = queue.take() {
                let mut bucket = lock(&bucket);
                merge_equals(&mut bucket, &mut table, self.symmetry);
                distinct.fetch_add(bucket.len() as u64, Ordering::Relaxed);
                if self.keep && !bucket.is_empty() {
                    // A copy frees the whole bucket for reuse; shrinking it would leave an awkward gap.
                    let exact = bucket.to_vec();
                    lock(&kept).push(exact);
                }
            }
        })?;
        Ok(distinct.into_inner())
    }
}

/// An empty list with `room`, or an error if the system has none.
pub(super) fn reserve<T>(room: usize) -> Result<Vec<T>, Error> {
    let mut list = Vec::new();
    list.try_reserve_exact(room).map_err(|_| Error::Memory(io::ErrorKind::OutOfMemory.into()))?;
    Ok(list)
}

/// One worker's way into the shared buckets.
struct Dealer<'a, G, W> {
    buckets: &'a [Mutex<Bucket<G, W>>],
    /// For each bucket, the children that are still to be handed over.
    hands: Vec<Bucket<G, W>>,
    /// The number, among all buckets, of the first in this round.
    first: usize,
    /// What turns a hash into the number of its bucket.
    shift: u32,
    symmetry: bool,
}

impl<G: Game, W: Weight> Dealer<'_, G, W> {
    /// Each step has a loop of its own, in which the CPU can work on several children at once.
    fn deal(&mut self, cpu: impl Cpu, parents: &[(G, W)]) {
        let mut children = Vec::new();
        cpu.run(
            #[inline(always)]
            || {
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
            },
        );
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
fn merge_equals<G: Game, W: Weight>(bucket: &mut Bucket<G, W>, table: &mut Vec<u32>, symmetry: bool) {
    const FREE: u32 = u32::MAX;
    let mask = (4 * bucket.len()).next_power_of_two() - 1;
    table.clear();
    table.resize(mask + 1, FREE);
    let mut kept = 0;
    for index in 0..bucket.len() {
        let (position, hash) = (&bucket[index].0, hash_of(&bucket[index].0));
        // The default `canonical` goes by the hash, so it cannot choose between images that share one.
        let is_image = |seen: &G| hash_of(seen) == hash && (1..G::SYMMETRIES).any(|i| seen.symmetric(i) == *position);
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
