//! Hashing that is the same on every run, so that searches repeat.

use std::hash::{BuildHasher, Hash, Hasher};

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

/// A hash whose top bits index tables of moves.
#[inline(always)]
pub(crate) fn move_hash(mv: impl Hash) -> u64 {
    let mut hasher = FibonacciHasher(0);
    mv.hash(&mut hasher);
    hasher.finish()
}

/// Multiplying by the golden ratio gives small neighbouring numbers different
/// top bits, which a general-purpose hash leaves to chance.
struct FibonacciHasher(u64);

impl Hasher for FibonacciHasher {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.0 = self.0.wrapping_mul(19).wrapping_add(u64::from_le_bytes(word));
        }
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}
