//! Writing a file without ever leaving half of it.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::input::name;
use super::place::{Place, folder_of};
use super::temporary::{self, Temporary};

type Fill<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// Replaces `path` with what `fill` writes. On any failure an existing file stays as it was.
pub(crate) fn replace(path: &Path, fill: Fill<'_>) -> Result<()> {
    attempt(path, &|place| match place {
        Place::Stream(stream) => write_buffered(&mut stream.open()?, fill),
        Place::File(target) => {
            let temporary = Temporary::within(folder_of(&target))?;
            if let Some(permissions) = permissions_to_keep(&target)? {
                temporary.file().set_permissions(permissions)?;
            }
            write_buffered(&mut temporary.file(), fill)?;
            temporary.file().sync_all()?;
            temporary.persist(&target)
        }
    })
}

/// Adds `bytes` to a file that this command has written: all of them, or none.
pub(crate) fn append(path: &Path, bytes: &[u8]) -> Result<()> {
    attempt(path, &|place| match place {
        Place::Stream(stream) => write_buffered(&mut stream.open()?, &|out| out.write_all(bytes)),
        Place::File(target) => {
            let mut file = File::options().append(true).create(true).open(target)?;
            let length = file.metadata()?.len();
            file.write_all(bytes).inspect_err(|_| drop(file.set_len(length)))
        }
    })
}

/// Fails if [`replace`] could not even begin, so that long work is not done for nothing.
pub(crate) fn ensure_writable(path: &Path) -> Result<()> {
    ensure!(path != Path::new("-"), "`-` is standard input; name a file to write");
    ensure!(!path.is_dir(), "cannot write {}: it is a folder", name(path));
    attempt(path, &|place| {
        let Place::File(target) = place else { return Ok(()) };
        permissions_to_keep(&target)?;
        temporary::sweep(folder_of(&target));
        Temporary::within(folder_of(&target)).map(drop)
    })
}

fn attempt(path: &Path, write: &dyn Fn(Place) -> io::Result<()>) -> Result<()> {
    Place::of(path).and_then(write).with_context(|| format!("cannot write {}", name(path)))
}

/// Those of the file that exists. A rename would get past them, so a read-only one is refused here.
fn permissions_to_keep(target: &Path) -> io::Result<Option<Permissions>> {
    let Ok(existing) = fs::metadata(target) else { return Ok(None) };
    if existing.permissions().readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    File::options().append(true).open(target)?;
    Ok(Some(existing.permissions()))
}

fn write_buffered(out: &mut dyn Write, fill: Fill<'_>) -> io::Result<()> {
    let mut writer = BufWriter::new(out);
    fill(&mut writer)?;
    writer.flush()
}
