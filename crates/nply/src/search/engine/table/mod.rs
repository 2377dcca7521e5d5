//! The transposition table, which all threads share without locks.
//!
//! A slot is two atomic words: the data, and the whole 64-bit key XORed with
//! the data. A reader accepts the slot only if the two XOR to its key. So a
//! slot torn between two writers reads as a miss, as does another position's.
//! A wrong hit needs a 64-bit coincidence: see `docs/architecture.md`.

pub(super) mod endings;
pub(super) mod entry;
pub(super) mod evaluations;
pub(super) mod keys;
pub(super) mod near_end;

use std::io;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use crate::platform::cpu::prefetch;
use crate::platform::{CacheLine, Zeroed};
use endings::Endings;
use entry::{Entry, GENERATIONS, Packed};

/// The table starts this small, so that a small job stays in the cache and touches little memory.
const FIRST_BUCKETS: usize = 1 << 12;

pub(super) struct Table {
    /// A power of two of buckets, with four slots each.
    buckets: Zeroed<CacheLine>,
    /// Selects among the buckets in use, which are the first ones.
    mask: AtomicUsize,
    most_buckets: usize,
    /// The most buckets that have been in use, and so cost memory.
    touched: AtomicUsize,
    generation: u8,
    /// How many dear positions the current search has added.
    added: Mutex<usize>,
    pub(super) endings: Endings,
}

/// The key XORed with the data, and the data.
type Slot = [AtomicU64; 2];

#[inline(always)]
fn read([check, data]: &Slot) -> (u64, Packed) {
    let data = data.load(Relaxed);
    (check.load(Relaxed) ^ data, Packed(data))
}

#[inline(always)]
fn write([check, data]: &Slot, key: u64, packed: Packed) {
    check.store(key ^ packed.0, Relaxed);
    data.store(packed.0, Relaxed);
}

fn buckets_in(bytes: usize) -> usize {
    1 << (bytes / size_of::<CacheLine>()).max(1).ilog2()
}

impl Table {
    /// A table that can grow to `bytes`, or to as much of that as the system grants.
    /// Up to half of that is for so many `endings`.
    pub(super) fn new(bytes: usize, endings: usize) -> io::Result<Table> {
        let endings = endings.min(bytes / 2);
        let count = buckets_in(bytes - endings);
        let (buckets, endings) = match Zeroed::new(count).and_then(|buckets| Ok((buckets, Endings::new(endings)?))) {
            Err(_) if count > FIRST_BUCKETS => return Table::new(bytes / 2, endings),
            tables => tables?,
        };
        let mask = AtomicUsize::new(buckets.len().min(FIRST_BUCKETS) - 1);
        let (most_buckets, touched) = (buckets.len(), AtomicUsize::new(buckets.len().min(FIRST_BUCKETS)));
        Ok(Table { buckets, mask, most_buckets, touched, generation: 0, added: Mutex::new(0), endings })
    }

    /// Keeps it from growing past `bytes`, unless it has done so already. Says whether it is within them.
    pub(super) fn shrink_to(&mut self, bytes: usize) -> bool {
        self.most_buckets = self.most_buckets.min(buckets_in(bytes.saturating_sub(self.endings.count())));
        self.touched.load(Relaxed) <= self.most_buckets && self.endings.count() <= bytes / 2
    }

    /// Marks what is stored so far as the first to be replaced. It stays true, so nothing is cleared.
    ///
    /// If it holds none of the keys `near_root`, the search is about something else, and starts small again.
    pub(super) fn begin_search(&mut self, mut near_root: impl Iterator<Item = u64>) {
        let smallest = self.buckets.len().min(FIRST_BUCKETS) - 1;
        if self.mask.load(Relaxed) > smallest && !near_root.any(|key| self.probe(key).is_some()) {
            self.mask.store(smallest, Relaxed);
        }
        self.added = Mutex::new(0);
        self.age();
    }

    /// The same for a search that goes on from those before it, and fills the table further.
    pub(super) fn age(&mut self) {
        self.generation = (self.generation + 1) % GENERATIONS;
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &CacheLine {
        &self.buckets[key as usize & self.mask.load(Relaxed)]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: u64) -> Option<Entry> {
        // No early exit: which slot matches is a branch that the CPU cannot predict.
        let mut found = 0;
        for slot in &self.bucket(key).0 {
            let (slot_key, packed) = read(slot);
            found = std::hint::select_unpredictable(slot_key == key, packed.0, found);
        }
        (found != 0).then(|| Packed(found).entry())
    }

    /// Stores `entry`, and says whether the position is new to the table.
    #[inline]
    pub(super) fn store(&self, key: u64, entry: Entry) -> bool {
        let slots = &self.bucket(key).0;
        let mut cheapest = u32::MAX;
        for (index, slot) in (0..).zip(slots) {
            let (slot_key, packed) = read(slot);
            if slot_key == key {
                let merged = packed.entry().merge(entry, packed.generation() == self.generation);
                write(slot, key, Packed::new(merged, self.generation));
                return false;
            }
            cheapest = cheapest.min(packed.worth(self.generation) << 2 | index);
        }
        write(&slots[cheapest as usize % 4], key, Packed::new(entry, self.generation));
        true
    }

    /// Counts new positions that are dear to lose, and grows the table once they fill half of it.
    /// Other threads search on meanwhile: at worst they miss an entry that is being moved.
    #[cold]
    pub(super) fn make_room(&self, new_positions: usize, is_out_of_time: impl Fn() -> bool) {
        let Ok(mut added) = self.added.try_lock() else { return };
        *added += new_positions;
        let in_use = self.mask.load(Relaxed) + 1;
        if *added < 2 * in_use || in_use == self.most_buckets {
            return;
        }
        let mask = self.most_buckets.min(4 * in_use) - 1;
        self.touched.fetch_max(mask + 1, Relaxed);
        self.mask.store(mask, Relaxed);
        for (index, bucket) in self.buckets[..in_use].iter().enumerate() {
            if index % 1024 == 0 && is_out_of_time() {
                return;
            }
            for (place, slot) in bucket.0.iter().enumerate() {
                let (key, packed) = read(slot);
                if packed.0 != 0 {
                    write(slot, 0, Packed(0));
                    write(&self.buckets[key as usize & mask].0[place], key, packed);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::hash::mix;
    use crate::search::engine::node_result::Trust;
    use crate::search::engine::ordering::killers::MoveTag;
    use crate::{Bounds, Value};

    fn entry(number: u64) -> Entry {
        let bounds = Bounds::exactly(Value::hundredths(number as i32));
        Entry { bounds, best: MoveTag::NONE, depth: 1, trust: Trust::PROVEN }
    }

    #[test]
    fn growing_keeps_the_entries() {
        let table = Table::new(16 << 20, 0).unwrap();
        (1..500).for_each(|number| assert!(table.store(mix(number), entry(number))));
        table.make_room(usize::MAX / 2, || false);
        assert_eq!(table.mask.load(Relaxed) + 1, 4 * FIRST_BUCKETS);
        (1..500).for_each(|number| assert_eq!(table.probe(mix(number)), Some(entry(number))));
    }

    #[test]
    fn a_torn_slot_is_a_miss_for_both_writers() {
        let table = Table::new(64, 0).unwrap();
        table.store(mix(1), entry(1));
        let slot = table.buckets[0].0.iter().find(|slot| read(slot).0 == mix(1)).unwrap();
        slot[1].store(Packed::new(entry(2), 0).0, Relaxed);
        assert_eq!((table.probe(mix(1)), table.probe(mix(2))), (None, None));
    }
}
