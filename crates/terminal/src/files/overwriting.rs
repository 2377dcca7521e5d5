//! Telling whether a file may be replaced: by its kind, or by `--overwrite`.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};

/// Every kind shows within this much of its start.
const HEAD_BYTES: u64 = 64 << 10;

#[derive(clap::Args, Clone, Copy, Debug)]
pub(crate) struct OverwriteArg {
    /// Replace the file that is written, whatever it holds
    #[arg(long)]
    pub(crate) overwrite: bool,
}

/// Enough of a file's start to tell its kind.
pub(crate) fn head(path: &Path) -> Result<Vec<u8>> {
    let mut head = Vec::new();
    File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head)).context("it cannot be read")?;
    Ok(head)
}
