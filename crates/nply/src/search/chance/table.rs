//! The transposition table of a game with dice. It grows with its use, so that a short search stays in the cache.

/// What a mean says of the true one.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Bound {
    #[default]
    Exact,
    Lower,
    Upper,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub(super) key: u64,
    pub(super) mean: f64,
    /// The decisions that were searched. Only a free slot has 0.
    pub(super) depth: u16,
    /// The best move, by its place among the legal ones.
    pub(super) best: u16,
    pub(super) bound: Bound,
    pub(super) is_proven: bool,
}

/// The deeper of two entries, and the latest.
type Bucket = [Entry; 2];

const FIRST_BUCKETS: usize = 1 << 10;

pub(crate) struct Table {
    /// A power of two of them.
    buckets: Vec<Bucket>,
    most_buckets: usize,
    /// How many entries have been stored since it last grew, or a search began.
    stored: usize,
    /// The largest error of any tablebase that its proofs may rest on.
    pub(crate) error: f64,
}

impl Table {
    /// One that takes at most `bytes`, even while it grows.
    pub(crate) fn new(bytes: usize) -> Table {
        let most_buckets = 1 << (bytes / 3 * 2 / size_of::<Bucket>()).max(1).ilog2();
        Table { buckets: vec![Bucket::default(); FIRST_BUCKETS.min(most_buckets)], most_buckets, stored: 0, error: 0.0 }
    }

    pub(super) fn begin_search(&mut self) {
        self.stored = 0;
    }

    #[inline(always)]
    pub(super) fn get(&self, key: u64) -> Option<Entry> {
        let bucket = &self.buckets[key as usize & (self.buckets.len() - 1)];
        bucket.iter().find(|entry| entry.key == key && entry.depth > 0).copied()
    }

    #[inline(always)]
    pub(super) fn store(&mut self, entry: Entry) {
        self.stored += 1;
        if self.stored > 2 * self.buckets.len() && self.buckets.len() < self.most_buckets {
            self.grow();
        }
        self.put(entry);
    }

    #[inline(always)]
    fn put(&mut self, entry: Entry) {
        let place = entry.key as usize & (self.buckets.len() - 1);
        let [deeper, latest] = &mut self.buckets[place];
        if deeper.key == entry.key {
            *deeper = entry;
        } else if entry.depth >= deeper.depth {
            *latest = std::mem::replace(deeper, entry);
        } else {
            *latest = entry;
        }
    }

    #[inline]
    fn grow(&mut self) {
        let (mut larger, count) = (Vec::new(), 2 * self.buckets.len());
        if larger.try_reserve_exact(count).is_err() {
            self.most_buckets = self.buckets.len();
            return;
        }
        // Each entry belongs in just one of its two copies.
        larger.extend_from_slice(&self.buckets);
        larger.extend_from_slice(&self.buckets);
        for (place, bucket) in larger.iter_mut().enumerate() {
            bucket.iter_mut().filter(|it| it.key as usize & (count - 1) != place).for_each(|it| it.depth = 0);
        }
        (self.buckets, self.stored) = (larger, 0);
    }
}
