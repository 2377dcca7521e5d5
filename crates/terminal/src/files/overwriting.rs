//! What may be replaced: an empty file, one of the kind that the command writes, or any with `--overwrite`.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::input::name;
use super::place::has_content;

/// Every kind shows within this much of its start.
const HEAD_BYTES: u64 = 64 << 10;

#[derive(clap::Args, Clone, Copy, Debug)]
pub(crate) struct OverwriteArg {
    /// Replace the file that is written, whatever it holds
    #[arg(long)]
    pub(crate) overwrite: bool,
}

/// Given the start of a file: why it is not of the kind that a command writes, if it is not.
pub(crate) type Kind<'a> = &'a dyn Fn(&[u8]) -> Result<(), String>;

pub(crate) fn ensure_replaceable(path: &Path, overwrite: bool, kind: Kind<'_>) -> Result<()> {
    if overwrite || !has_content(path) {
        return Ok(());
    }
    let mut head = Vec::new();
    let read = File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head));
    read.with_context(|| format!("{} exists, and cannot be read", name(path)))?;
    match kind(&head) {
        Ok(()) => Ok(()),
        Err(reason) => {
            bail!("{} exists, so nply left it as it is: {reason}; name another file, or add --overwrite", name(path))
        }
    }
}
