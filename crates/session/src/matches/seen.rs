//! What has occurred before, within a ceiling on memory.

use std::collections::HashSet;
use std::hash::{BuildHasher, Hash};

/// What one fingerprint may take, with the old table and the new both alive while it grows.
const BYTES_EACH: usize = 32;
/// So that a tiny ceiling still tells a short match's repeats.
const FEWEST: usize = 1 << 12;

/// Fingerprints. Once it is full, it forgets them all.
pub(super) struct Seen {
    fingerprints: HashSet<u64>,
    most: usize,
}

impl Seen {
    pub(super) fn within(bytes: usize) -> Seen {
        Seen { fingerprints: HashSet::new(), most: (bytes / BYTES_EACH).max(FEWEST) }
    }

    /// Whether `item` is new.
    pub(super) fn insert(&mut self, item: impl Hash) -> bool {
        let fingerprint = self.fingerprints.hasher().hash_one(item);
        if self.fingerprints.len() >= self.most && !self.fingerprints.contains(&fingerprint) {
            self.fingerprints.clear();
        }
        self.fingerprints.insert(fingerprint)
    }
}
