//! Telling whether a file still holds what it did.

use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Read, Seek};
use std::path::Path;
use std::time::SystemTime;

use super::place::has_content;

const CHUNK_BYTES: u64 = 64 << 10;
/// A tablebase may have gigabytes. Beyond this much, the time of the last change stands for the content.
const HASHED_BYTES: u64 = 8 << 20;

/// The content of a file that is not empty. Times alone would miss two changes within one tick of the clock.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Version {
    length: u64,
    /// Not CRC-32, which is the same for all files that end in their own, as weights do.
    hash: u64,
    modified: Option<SystemTime>,
}

impl Version {
    /// `None` if there is nothing to lose at `path`, or it cannot be read.
    pub(super) fn at(path: &Path) -> Option<Version> {
        has_content(path).then(|| Version::of(&File::open(path)?))?.ok()?
    }

    /// `None` if `file` is empty.
    pub(super) fn of(mut file: &File) -> io::Result<Option<Version>> {
        let (metadata, mut hasher, mut chunk) = (file.metadata()?, DefaultHasher::new(), Vec::new());
        let length = metadata.len();
        file.rewind()?;
        for _ in 0..length.min(HASHED_BYTES).div_ceil(CHUNK_BYTES) {
            chunk.clear();
            file.take(CHUNK_BYTES).read_to_end(&mut chunk)?;
            hasher.write(&chunk);
        }
        let modified = metadata.modified().ok().filter(|_| length > HASHED_BYTES);
        Ok((length > 0).then(|| Version { length, hash: hasher.finish(), modified }))
    }
}
