//! The hash that goes into files, and so can never change.

use std::hash::{Hash, Hasher};

/// A hash that is the same on every machine and in every release.
#[inline(always)]
pub(crate) fn fingerprint(value: &impl Hash) -> u64 {
    let mut hasher = Fingerprinter(0);
    value.hash(&mut hasher);
    hasher.0
}

/// Each step can be undone, so different words stay different.
#[inline(always)]
pub(crate) fn spread(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

/// Takes an integer by its value, whatever its width on this machine.
struct Fingerprinter(u64);

macro_rules! by_value {
    ($($method:ident: $integer:ty),*) => {$(
        #[inline(always)]
        fn $method(&mut self, integer: $integer) {
            self.0 = spread(self.0 ^ integer as u64);
        }
    )*};
}

impl Hasher for Fingerprinter {
    by_value!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_usize: usize, write_isize: isize);

    #[inline(always)]
    fn write_u128(&mut self, integer: u128) {
        self.write_u64(integer as u64);
        self.write_u64((integer >> 64) as u64);
    }

    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|&word| self.write_u64(u64::from_le_bytes(word)));
        if !rest.is_empty() {
            self.write_u64(rest.iter().fold(1, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::fingerprint;

    #[test]
    fn an_integer_counts_by_its_value() {
        assert_eq!([fingerprint(&7usize), fingerprint(&7u8)], [fingerprint(&7u64); 2]);
        assert_ne!(fingerprint(&(0u8, 1u8)), fingerprint(&(1u8, 0u8)));
    }
}
