//! Breadth-first search: the positions of one ply, and making the next ply with no position twice.
//!
//! Children are dealt into buckets by their hash, so that equal ones meet in a
//! bucket small enough for the CPU's cache. There they are compared whole. When
//! memory is short, the buckets are filled a few at a time, in several rounds.

use std::io;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Survey;
use super::bucket::{Bucket, Dealer, Weight, merge_equals};
use super::progress::Reporter;
use super::workers::lock;
use crate::platform::cpu::with_cpu;
use crate::{Error, Game};

/// A round plays every move again, so it must fill at least one in this many buckets.
const MOST_ROUNDS: usize = 16;
/// The children that a bucket should get.
const BUCKET: u64 = 16_384;
/// The parents in one task.
const PART: usize = 2048;
/// The room of a bucket, as a multiple of its even share.
const SLACK: f64 = 1.08;
/// The share of the free memory that a round plans to use. The rest is for the workers and the allocator.
const USABLE: f64 = 0.85;

/// The positions of one ply, in no order.
pub(super) struct Layer<G, W> {
    buckets: Vec<Bucket<G, W>>,
}

impl<G: Game, W: Weight> Layer<G, W> {
    pub(super) const ENTRY_BYTES: f64 = size_of::<(G, W)>() as f64;

    pub(super) fn new(position: G, weight: W) -> Layer<G, W> {
        Layer { buckets: vec![vec![(position, weight)]] }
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
    pub(super) fn expand(&self, children: usize) -> Layer<G, W> {
        let mut next = Vec::with_capacity(children);
        for (position, weight) in self.buckets.iter().flatten() {
            next.extend(position.moves().map(|mv| (position.play(mv), *weight)));
        }
        Layer { buckets: vec![next] }
    }
}

/// The making of one ply from the ply above.
pub(super) struct Merge<'a> {
    pub(super) survey: &'a Survey,
    pub(super) ply: u32,
    /// What [`Layer::children`] gave.
    pub(super) children: u64,
    pub(super) symmetry: bool,
    /// Whether the positions are wanted, or only their number.
    pub(super) keep: bool,
}

pub(super) enum Merged<G, W> {
    /// The layer is empty unless it was to be kept.
    Done {
        layer: Layer<G, W>,
        distinct: u64,
    },
    /// With about how many positions there are, if any were seen.
    TooLarge {
        distinct: Option<f64>,
    },
    Stopped,
}

impl Merge<'_> {
    pub(super) fn run<G: Game, W: Weight>(&self, parents: &Layer<G, W>) -> Result<Merged<G, W>, Error> {
        let all = ((self.children / BUCKET).clamp(MOST_ROUNDS as u64, 1024) as usize).next_power_of_two();
        let room = SLACK * self.children as f64 / all as f64;
        let reporter = Reporter::start(self.survey, self.ply, all * parents.len(), None);
        let mut layer = Layer { buckets: Vec::new() };
        let mut buckets: Vec<Mutex<Bucket<G, W>>> = Vec::new();
        let (mut done, mut distinct) = (0, 0);
        while done < all {
            let expected = (done > 0).then(|| distinct as f64 * all as f64 / done as f64);
            let kept = self.keep.then_some(expected.unwrap_or(0.0));
            let memory = self.survey.memory as f64;
            if Layer::<G, W>::least_memory(parents.len() as f64, self.children as f64, kept) > memory {
                return Ok(Merged::TooLarge { distinct: expected });
            }
            let free = memory / Layer::<G, W>::ENTRY_BYTES - (parents.len() + layer.len()) as f64;
            let fit = (USABLE * free / (room * if self.keep { 2.0 } else { 1.0 })) as usize;
            let round = done..done + fit.max(all / MOST_ROUNDS).min(all - done);
            done = round.end;
            buckets.resize_with(round.len(), Mutex::default);
            buckets.iter().try_for_each(|bucket| reserve(&mut lock(bucket), room as usize))?;
            self.deal(parents, &buckets, round, all, &reporter)?;
            distinct += self.sift(&buckets, &mut layer)?;
            if self.survey.stop.is_stopped() {
                return Ok(Merged::Stopped);
            }
        }
        Ok(Merged::Done { layer, distinct })
    }

    /// Puts into `buckets` the children that belong to this `round`, out of `all` buckets.
    fn deal<G: Game, W: Weight>(
        &self,
        parents: &Layer<G, W>,
        buckets: &[Mutex<Bucket<G, W>>],
        round: Range<usize>,
        all: usize,
        reporter: &Reporter<'_>,
    ) -> Result<(), Error> {
        let queue = self.survey.queue(parents.parts(PART));
        self.survey.employ::<G>(self.children as f64, 1, &|| {
            let mut dealer = Dealer::new(buckets, round.clone(), all, self.symmetry);
            while let Some(part) = queue.take() {
                with_cpu!(|cpu| dealer.deal(cpu, part));
                reporter.advance(part.len() * round.len());
            }
            dealer.finish();
        })
    }

    /// Empties `buckets` and counts their different positions, which go to `layer` if they are to be kept.
    fn sift<G: Game, W: Weight>(&self, buckets: &[Mutex<Bucket<G, W>>], layer: &mut Layer<G, W>) -> Result<u64, Error> {
        let queue = self.survey.queue(buckets.iter());
        let (kept, distinct) = (Mutex::new(&mut layer.buckets), AtomicU64::new(0));
        self.survey.employ::<G>(self.children as f64, 1, &|| {
            let mut table = Vec::new();
            while let Some(bucket) = queue.take() {
                let mut bucket = lock(bucket);
                merge_equals(&mut bucket, &mut table, self.symmetry);
                distinct.fetch_add(bucket.len() as u64, Ordering::Relaxed);
                if self.keep {
                    // A copy frees the whole bucket for the next one; shrinking it would leave an awkward gap.
                    let exact = std::mem::take(&mut *bucket).as_slice().to_vec();
                    lock(&kept).push(exact);
                }
                bucket.clear();
            }
        })?;
        Ok(distinct.into_inner())
    }
}

/// Makes `room` in an empty list, or fails if the system has none.
pub(super) fn reserve<T>(list: &mut Vec<T>, room: usize) -> Result<(), Error> {
    list.try_reserve_exact(room).map_err(|_| Error::Memory(io::ErrorKind::OutOfMemory.into()))
}
