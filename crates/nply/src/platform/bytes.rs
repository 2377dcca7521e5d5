//! The bytes of a large file, which are read only as they are used.
#![allow(unsafe_code)]

use std::ops::Deref;

pub(crate) enum Bytes {
    Owned(Vec<u8>),
    #[cfg(not(target_family = "wasm"))]
    Mapped(memmap2::Mmap),
}

#[cfg(not(target_family = "wasm"))]
impl Bytes {
    pub(crate) fn of_file(path: &std::path::Path) -> std::io::Result<Bytes> {
        // Opening a pipe would wait for its writer.
        if !path.metadata()?.is_file() {
            return Err(std::io::Error::other("it is not a regular file"));
        }
        // SAFETY: the map is only read. Whoever opens a file is told not to change it meanwhile,
        // and nply replaces a file by renaming another, which leaves a map as it is.
        Ok(Bytes::Mapped(unsafe { memmap2::Mmap::map(&std::fs::File::open(path)?) }?))
    }
}

impl From<Vec<u8>> for Bytes {
    fn from(bytes: Vec<u8>) -> Bytes {
        Bytes::Owned(bytes)
    }
}

impl Deref for Bytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Bytes::Owned(bytes) => bytes,
            #[cfg(not(target_family = "wasm"))]
            Bytes::Mapped(map) => map,
        }
    }
}
