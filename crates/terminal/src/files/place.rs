//! What a name to write to stands for.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// As many links as Linux follows.
const MOST_LINKS: usize = 40;

pub(super) enum Place {
    /// A file that may not exist yet. Its path is no link, so that replacing it keeps the links to it.
    File(PathBuf),
    /// A device, a pipe or something that the shell has opened: written to, and never replaced.
    Stream(Stream),
}

#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has names for the standard streams"))]
pub(super) enum Stream {
    Output,
    Error,
    Other(PathBuf),
}

impl Place {
    pub(super) fn of(path: &Path) -> io::Result<Place> {
        if let Some(stream) = standard_stream(path) {
            return Ok(Place::Stream(stream));
        }
        let is_special = fs::metadata(path).is_ok_and(|file| !file.is_file() && !file.is_dir());
        let mut target = path.to_owned();
        for _ in 0..MOST_LINKS {
            if is_special || is_descriptor(&target) {
                return Ok(Place::Stream(Stream::Other(path.to_owned())));
            }
            let Ok(link) = fs::read_link(&target) else { return Ok(Place::File(target)) };
            target = folder_of(&target).join(link);
        }
        Err(io::Error::other("its links lead in a circle"))
    }
}

impl Stream {
    pub(super) fn open(&self) -> io::Result<Box<dyn Write>> {
        Ok(match self {
            Stream::Output => Box::new(io::stdout()),
            Stream::Error => Box::new(io::stderr()),
            Stream::Other(path) => Box::new(File::options().append(true).open(path)?),
        })
    }
}

/// Opened again, a redirected stream would lose its place in the file.
#[cfg(unix)]
fn standard_stream(path: &Path) -> Option<Stream> {
    use rustix::fs::{fstat, stat};

    let identity = |file: rustix::fs::Stat| (file.st_dev, file.st_ino);
    let named = identity(stat(path).ok()?);
    let streams = [(fstat(io::stdout()), Stream::Output), (fstat(io::stderr()), Stream::Error)];
    streams.into_iter().find(|(file, _)| file.map(identity) == Ok(named)).map(|(_, stream)| stream)
}

#[cfg(not(unix))]
fn standard_stream(_: &Path) -> Option<Stream> {
    None
}

/// Whether `path` is `/dev/fd/N`, by any name of that folder.
fn is_descriptor(path: &Path) -> bool {
    is_same_file(folder_of(path), Path::new("/dev/fd"))
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether a second write would follow the first instead of replacing it.
pub(crate) fn is_stream(path: &Path) -> bool {
    matches!(Place::of(path), Ok(Place::Stream(_)))
}

/// Whether writing `path` would destroy anything.
pub(crate) fn has_content(path: &Path) -> bool {
    !is_stream(path) && fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0)
}

pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    one == other || matches!((fs::canonicalize(one), fs::canonicalize(other)), (Ok(one), Ok(other)) if one == other)
}

/// `game.pgn`, or else `game-2.pgn` and so on.
pub(crate) fn free_name(path: &Path) -> PathBuf {
    let numbered = |number: u64| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    };
    let mut names = std::iter::once(path.to_owned()).chain((2..).map(numbered));
    names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default()
}
