//! Reading a file up to a limit, and replacing one without ever leaving half of it.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use nply::record::decode_text;
use tempfile::NamedTempFile;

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
    let is_binary = text.chars().take(4096).filter(|&c| c.is_control() && !c.is_whitespace()).count() > 64;
    ensure!(!is_binary, "{} is not text, nor a known binary format; if it is compressed, unpack it", name(path));
    Ok(text)
}

/// Replaces `path` with what `fill` writes. On any failure an existing file stays as it was.
pub(crate) fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let attempt = || -> io::Result<()> {
        // Following a link keeps it one.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let existing = fs::metadata(&target).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            // A device or a pipe is written to, never replaced.
            return write_buffered(&File::options().write(true).open(&target)?, fill);
        }
        let temporary = temporary_beside(&target)?;
        if let Some(existing) = existing {
            temporary.as_file().set_permissions(existing.permissions())?;
        }
        write_buffered(temporary.as_file(), fill)?;
        temporary.as_file().sync_all()?;
        temporary.persist(&target)?;
        Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", name(path)))
}

/// Fails if [`replace`] could not even begin, so that long work is not done for nothing.
pub(crate) fn ensure_writable(path: &Path) -> Result<()> {
    ensure!(path != Path::new("-"), "`-` is standard input; name a file to write");
    ensure!(!path.is_dir(), "cannot write {}: it is a folder", name(path));
    if path.is_file() || !path.exists() {
        temporary_beside(path).with_context(|| format!("cannot write {}", name(path)))?;
    }
    Ok(())
}

/// Whether writing `path` would destroy anything.
pub(crate) fn has_content(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0)
}

fn write_buffered(file: &File, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut writer = BufWriter::new(file);
    fill(&mut writer)?;
    writer.flush()
}

fn temporary_beside(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Made by hand, so that it gets a new file's usual permissions and errors do not name it.
    tempfile::Builder::new().prefix(".nply-").make_in(folder, |path| File::create_new(path))
}
