//! Hashing that is the same on every run, so that searches repeat.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

/// A well-distributed hash of `value`.
#[inline(always)]
pub(crate) fn hash_of<T: Hash>(value: &T) -> u64 {
    FixedState::with_seed(0).hash_one(value)
}

/// Spreads a key over all 64 bits. Every step can be undone, so different keys stay different.
#[inline(always)]
pub(crate) fn mix(key: u64) -> u64 {
    // Zero is a likely key, and must not look like an empty slot.
    let key = key ^ 0x2545_f491_4f6c_dd1d;
    let key = (key ^ (key >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let key = (key ^ (key >> 32)).wrapping_mul(0xd6e8_feb8_6659_fd93);
    key ^ (key >> 32)
}
