//! The bulk of a tablebase: a code for each position, laid out the same in memory and in a file.

use std::borrow::Cow;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::AHEAD;
use super::blocks::Blocks;
use super::error::TablebaseError;
use super::graph::width_for;
use super::task::reserve;
use crate::platform::cpu::prefetch;

/// A label's place in the table's legend, from 1, or with dice a mean. A position that the table does not hold has 0.
pub(super) type Code = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Layout {
    /// A byte for each of the game's own indexes.
    Indexed,
    /// Two bytes for each, the low one first.
    Wide,
    /// Four bytes for each, from version 3.
    Fine,
    /// An ordered hash table. A slot is an identity and a code of `width` bytes, both with the low byte first.
    /// Identities rise, and each is in the first free slot from its own share of the `homes` on.
    Hashed { homes: u64, width: u8 },
}

pub(super) struct Body {
    pub(super) layout: Layout,
    pub(super) bytes: Bytes,
}

pub(super) enum Bytes {
    Whole(Vec<u8>),
    InFile(Blocks),
}

impl Body {
    /// The slots end up the same in whatever order the positions come.
    pub(super) fn hashed(identities: &[u64], codes: &[Code], labels: usize) -> Result<Body, TablebaseError> {
        let (homes, width) = (identities.len() as u64 * 8 / 7, width_for(labels as u64));
        let bytes = match width {
            1 => ordered::<9>(identities, codes, homes),
            2 => ordered::<10>(identities, codes, homes),
            3 => ordered::<11>(identities, codes, homes),
            _ => ordered::<12>(identities, codes, homes),
        };
        Ok(Body { layout: Layout::Hashed { homes, width: width as u8 }, bytes: Bytes::Whole(bytes?) })
    }

    pub(super) fn len(&self) -> usize {
        match &self.bytes {
            Bytes::Whole(bytes) => bytes.len(),
            Bytes::InFile(blocks) => blocks.len,
        }
    }

    /// The bytes in `range`, or what is wrong with them.
    #[inline]
    pub(super) fn read(&self, range: Range<usize>) -> Result<Cow<'_, [u8]>, String> {
        match &self.bytes {
            Bytes::Whole(bytes) => Ok(Cow::Borrowed(&bytes[range])),
            Bytes::InFile(blocks) => blocks.read(range),
        }
    }

    /// The code for `key`: an index or an identity, as the layout has it.
    pub(super) fn code(&self, key: u64) -> Result<Code, String> {
        let code = |bytes: &[u8]| bytes.iter().rfold(0, |all, &byte| all << 8 | Code::from(byte));
        let Layout::Hashed { homes, width } = self.layout else {
            let size = match self.layout {
                Layout::Fine => 4,
                Layout::Wide => 2,
                _ => 1,
            };
            let index = usize::try_from(key).ok().filter(|&index| index < self.len() / size);
            return index.map_or(Ok(0), |index| Ok(code(&self.read(index * size..(index + 1) * size)?)));
        };
        let size = 8 + usize::from(width);
        for slot in home(key, homes)..self.len() / size {
            let bytes = self.read(slot * size..(slot + 1) * size)?;
            let Some((&identity, rest)) = bytes.split_first_chunk() else { break };
            let (identity, code) = (u64::from_le_bytes(identity), code(rest));
            if code == 0 || identity >= key {
                return Ok(if identity == key { code } else { 0 });
            }
        }
        Ok(0)
    }
}

/// Ordered linear probing (Amble and Knuth), in slots of `SIZE` bytes: a larger identity gives way, and moves on.
fn ordered<const SIZE: usize>(identities: &[u64], codes: &[Code], homes: u64) -> Result<Vec<u8>, TablebaseError> {
    let is_free = |slot: &[u8; SIZE]| slot[8..].iter().all(|&byte| byte == 0);
    let identity_in = |slot: &[u8; SIZE]| slot.first_chunk().map(|&identity| u64::from_le_bytes(identity));
    let mut slots: Vec<[u8; SIZE]> = Vec::new();
    // The last few spill over.
    reserve(&mut slots, homes as usize + 4096)?;
    slots.resize(homes as usize, [0; SIZE]);
    for (index, (&identity, code)) in identities.iter().zip(codes).enumerate() {
        identities.get(index + AHEAD).inspect(|&&later| prefetch(&slots[home(later, homes)]));
        let mut held = [0; SIZE];
        held[..8].copy_from_slice(&identity.to_le_bytes());
        held[8..].copy_from_slice(&code.to_le_bytes()[..SIZE - 8]);
        let mut later = slots[home(identity, homes)..].iter_mut();
        let mut slot = later.find(|slot| is_free(slot) || identity_in(slot) > Some(identity));
        while !is_free(&held) {
            let Some(next) = slot else {
                slots.push(held);
                break;
            };
            (held, slot) = (std::mem::replace(next, held), later.next());
        }
    }
    slots.truncate(slots.iter().rposition(|slot| !is_free(slot)).map_or(0, |last| last + 1));
    Ok(slots.into_flattened())
}

#[inline]
fn home(identity: u64, homes: u64) -> usize {
    ((u128::from(identity) * u128::from(homes)) >> 64) as usize
}
