//! Reading a file, up to a limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use nply::record::{decode_text, is_binary};

/// The largest input. A year of tournament games is about 1 MB.
const MAX_INPUT_BYTES: u64 = 256 << 20;

/// How messages name `path`.
pub(crate) fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { nply::printable(&path.to_string_lossy()) }
}

/// The bytes of a file, or of standard input for `-`.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut read_from = |source: &mut dyn Read| source.take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes);
    let read = if path == Path::new("-") {
        read_from(&mut io::stdin())
    } else {
        File::open(path).and_then(|mut file| read_from(&mut file))
    };
    let size = read.with_context(|| format!("cannot read {}", name(path)))? as u64;
    ensure!(size <= MAX_INPUT_BYTES, "{} is larger than the limit of {} MB", name(path), MAX_INPUT_BYTES >> 20);
    Ok(bytes)
}

/// What `path` held as `bytes`, in any common encoding.
pub(crate) fn text(bytes: &[u8], path: &Path) -> Result<String> {
    let text = decode_text(bytes);
    ensure!(!is_binary(&text), "{} is not text, nor a known binary format; unpack it, or save it as UTF-8", name(path));
    Ok(text)
}
