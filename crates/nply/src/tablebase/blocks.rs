//! The body of a large file, read and checked a block at a time.
//!
//! A memory map would do the reading by itself, but would kill the program if the file were cut short meanwhile.

use std::borrow::Cow;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::{Mutex, OnceLock, PoisonError};

/// How many bytes one checksum covers.
pub(super) const BLOCK: usize = 16 << 10;

/// What a file says of its body.
pub(super) struct Checksums {
    /// Where in the file the body starts.
    pub(super) start: u64,
    /// Four bytes for each block.
    pub(super) bytes: Vec<u8>,
}

impl Checksums {
    pub(super) fn of(body: &[u8]) -> impl Iterator<Item = u8> {
        body.chunks(BLOCK).flat_map(|block| crc32fast::hash(block).to_le_bytes())
    }

    fn first_byte(&self, block: usize) -> u64 {
        self.start + (block * BLOCK) as u64
    }

    /// Says what is wrong with the `bytes` of a block, if anything is.
    pub(super) fn verify(&self, block: usize, bytes: &[u8]) -> Result<(), String> {
        if self.bytes[4 * block..][..4].iter().copied().eq(Checksums::of(bytes)) {
            return Ok(());
        }
        Err(format!("the block at byte {} does not match its checksum", self.first_byte(block)))
    }
}

pub(super) struct Blocks {
    file: Mutex<File>,
    checksums: Checksums,
    pub(super) len: usize,
    loaded: Vec<OnceLock<Box<[u8]>>>,
}

impl Blocks {
    pub(super) fn new(file: File, checksums: Checksums, len: usize) -> Blocks {
        Blocks { file: Mutex::new(file), checksums, len, loaded: vec![OnceLock::new(); len.div_ceil(BLOCK)] }
    }

    #[inline]
    pub(super) fn read(&self, Range { start, end }: Range<usize>) -> Result<Cow<'_, [u8]>, String> {
        let part = |block: usize| {
            let first = block * BLOCK;
            Ok::<_, String>(&self.block(block)?[start.saturating_sub(first)..BLOCK.min(end - first)])
        };
        let mut bytes = Cow::Borrowed(part(start / BLOCK)?);
        for block in start / BLOCK + 1..end.div_ceil(BLOCK) {
            bytes.to_mut().extend_from_slice(part(block)?);
        }
        Ok(bytes)
    }

    #[inline]
    fn block(&self, block: usize) -> Result<&[u8], String> {
        self.loaded[block].get().map_or_else(|| self.load(block), |bytes| Ok(bytes))
    }

    #[cold]
    fn load(&self, block: usize) -> Result<&[u8], String> {
        let (mut bytes, first) = (vec![0; BLOCK.min(self.len - block * BLOCK)], self.checksums.first_byte(block));
        let read = |file: &mut File, bytes| file.seek(SeekFrom::Start(first)).and_then(|_| file.read_exact(bytes));
        let result = read(&mut self.file.lock().unwrap_or_else(PoisonError::into_inner), &mut bytes);
        result.map_err(|error| match error.kind() {
            std::io::ErrorKind::UnexpectedEof => format!("byte {first} is gone: it was cut short while in use"),
            _ => format!("the block at byte {first} cannot be read: {error}"),
        })?;
        self.checksums.verify(block, &bytes)?;
        Ok(self.loaded[block].get_or_init(|| bytes.into()))
    }
}
