//! The bulk of a tablebase: a code for each position, laid out the same in memory and in a file.

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use serde::{Deserialize, Serialize};

use super::error::TablebaseError;
use super::task::{filled, reserve};
use crate::platform::Bytes;

/// A label's place in the table's legend, from 1. A position that the table does not hold has 0.
pub(super) type Code = u32;

/// How many bytes one checksum covers.
pub(super) const BLOCK: usize = 16 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Layout {
    /// A byte for each of the game's own indexes.
    Indexed,
    /// An ordered hash table. A slot is an identity and a code of `width` bytes, both with the low byte first.
    /// Identities rise, and each is in the first free slot from its own share of the `homes` on.
    Hashed { homes: u64, width: u8 },
}

pub(super) struct Body {
    pub(super) layout: Layout,
    bytes: Bytes,
    /// Where the codes start in `bytes`. In a file, the checksums of their blocks come just before.
    start: usize,
    /// In a file, which blocks have been found whole.
    verified: Vec<AtomicBool>,
}

impl Body {
    pub(super) fn indexed(codes: Vec<u8>) -> Body {
        Body { layout: Layout::Indexed, bytes: codes.into(), start: 0, verified: Vec::new() }
    }

    pub(super) fn hashed(identities: Vec<u64>, codes: Vec<Code>, labels: usize) -> Result<Body, TablebaseError> {
        // In halves, so that a record takes 12 bytes.
        let mut records: Vec<([u32; 2], Code)> = Vec::new();
        reserve(&mut records, codes.len())?;
        records.extend(identities.into_iter().map(|identity| [(identity >> 32) as u32, identity as u32]).zip(codes));
        let whole = |[high, low]: [u32; 2]| u64::from(high) << 32 | u64::from(low);
        records.sort_unstable_by_key(|record| whole(record.0));

        let (homes, width) = (records.len() as u64 * 8 / 7, labels.ilog2() as usize / 8 + 1);
        let place = |free: usize, record: &([u32; 2], Code)| home(whole(record.0), homes).max(free);
        let slots = records.iter().fold(0, |free, record| place(free, record) + 1);
        let (mut bytes, mut free) = (filled::<u8>(slots * (8 + width))?, 0);
        for record in &records {
            free = place(free, record) + 1;
            let (identity, code) = bytes[(free - 1) * (8 + width)..][..8 + width].split_at_mut(8);
            identity.copy_from_slice(&whole(record.0).to_le_bytes());
            code.copy_from_slice(&record.1.to_le_bytes()[..width]);
        }
        Ok(Body { layout: Layout::Hashed { homes, width: width as u8 }, ..Body::indexed(bytes) })
    }

    /// The last `length` bytes of a file, which is long enough for them and their checksums.
    pub(super) fn stored(layout: Layout, file: Bytes, length: usize) -> Result<Body, TablebaseError> {
        Ok(Body { layout, start: file.len() - length, bytes: file, verified: filled(length.div_ceil(BLOCK))? })
    }

    pub(super) fn len(&self) -> usize {
        self.bytes.len() - self.start
    }

    /// The bytes in `range`, once their blocks are known to be whole.
    #[inline]
    pub(super) fn read(&self, range: Range<usize>) -> Result<&[u8], TablebaseError> {
        for block in range.start / BLOCK..range.end.div_ceil(BLOCK) {
            if self.verified.get(block).is_some_and(|verified| !verified.load(Relaxed)) {
                self.verify(block)?;
            }
        }
        Ok(&self.bytes[self.start..][range])
    }

    #[cold]
    fn verify(&self, block: usize) -> Result<(), TablebaseError> {
        let (first, checksum) = (self.start + block * BLOCK, self.start - 4 * (self.verified.len() - block));
        let bytes = &self.bytes[first..self.bytes.len().min(first + BLOCK)];
        if crc32fast::hash(bytes).to_le_bytes() != self.bytes[checksum..checksum + 4] {
            return Err(TablebaseError::Damaged(format!("the block at byte {first} does not match its checksum")));
        }
        self.verified[block].store(true, Relaxed);
        Ok(())
    }

    /// The code for `key`: an index or an identity, as the layout has it.
    pub(super) fn code(&self, key: u64) -> Result<Code, TablebaseError> {
        let Layout::Hashed { homes, width } = self.layout else {
            let index = usize::try_from(key).ok().filter(|&index| index < self.len());
            return index.map_or(Ok(0), |index| Ok(self.read(index..index + 1)?[0].into()));
        };
        let size = 8 + usize::from(width);
        for slot in home(key, homes)..self.len() / size {
            let Some((&identity, code)) = self.read(slot * size..(slot + 1) * size)?.split_first_chunk() else { break };
            let (identity, code) =
                (u64::from_le_bytes(identity), code.iter().rfold(0, |all, &byte| all << 8 | Code::from(byte)));
            if code == 0 || identity >= key {
                return Ok(if identity == key { code } else { 0 });
            }
        }
        Ok(0)
    }
}

#[inline]
fn home(identity: u64, homes: u64) -> usize {
    ((u128::from(identity) * u128::from(homes)) >> 64) as usize
}
