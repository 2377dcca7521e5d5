//! The file that is filled before it takes another's place, and that a killed run does not leave for good.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

use super::place::free_name;

const PREFIX: &str = ".nply-";
const SUFFIX: &str = ".tmp";

pub(super) enum Temporary {
    /// It has no name until it is whole, so the system removes it however the program ends.
    #[cfg(target_os = "linux")]
    Unnamed(File),
    /// It is locked for as long as its writer lives.
    Named(NamedTempFile),
}

impl Temporary {
    pub(super) fn within(folder: &Path) -> io::Result<Temporary> {
        // Not every file system has unnamed files.
        #[cfg(target_os = "linux")]
        if let Some(file) = unnamed::create(folder) {
            return Ok(Temporary::Unnamed(file));
        }
        Temporary::named(folder)
    }

    fn named(folder: &Path) -> io::Result<Temporary> {
        // Made by hand, so that it gets a new file's usual permissions and errors do not name it.
        let file = names().make_in(folder, |path| File::create_new(path))?;
        // Where there are no locks, nothing is swept either.
        let _ = file.as_file().try_lock();
        Ok(Temporary::Named(file))
    }

    pub(super) fn file(&self) -> &File {
        match self {
            #[cfg(target_os = "linux")]
            Temporary::Unnamed(file) => file,
            Temporary::Named(named) => named.as_file(),
        }
    }

    /// Takes the place of `target`.
    pub(super) fn persist(&self, target: &Path) -> io::Result<()> {
        match self {
            #[cfg(target_os = "linux")]
            Temporary::Unnamed(file) => {
                let _ = file.try_lock();
                let folder = super::place::folder_of(target);
                Ok(names().make_in(folder, |path| unnamed::link(file, path))?.persist(target)?)
            }
            // On Windows, only this rename replaces a file that is open, as a locked one is.
            Temporary::Named(named) => fs::rename(named.path(), target),
        }
    }

    /// Takes the name `target`, unless something has it. A link checks and takes it in one step.
    pub(super) fn persist_new(&self, target: &Path) -> io::Result<bool> {
        let linked = match self {
            #[cfg(target_os = "linux")]
            Temporary::Unnamed(file) => unnamed::link(file, target),
            Temporary::Named(named) => fs::hard_link(named.path(), target),
        };
        match linked {
            Ok(()) => Ok(true),
            Err(error) if error.kind() == ErrorKind::AlreadyExists || target.symlink_metadata().is_ok() => Ok(false),
            // Not every file system has links.
            Err(_) => self.persist(target).map(|()| true),
        }
    }

    /// Takes a free name like that of `target`, and returns it.
    pub(super) fn persist_beside(&self, target: &Path) -> io::Result<PathBuf> {
        loop {
            let path = free_name(target);
            if self.persist_new(&path)? {
                return Ok(path);
            }
        }
    }
}

fn names() -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    builder.prefix(PREFIX).suffix(SUFFIX);
    builder
}

/// Removes what killed runs have left in `folder`. An empty file may be one that is about to be locked.
pub(super) fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_ours = entry.file_name().to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX));
        let is_old =
            |file: &fs::Metadata| file.modified().is_ok_and(|at| at.elapsed().is_ok_and(|age| age.as_secs() > 60));
        if is_ours
            && entry.metadata().is_ok_and(|file| file.is_file() && (file.len() > 0 || is_old(&file)))
            && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok())
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    pub(super) fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666)).ok()?);
        descriptor(&file).exists().then_some(file)
    }

    pub(super) fn link(file: &File, path: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, descriptor(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn descriptor(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_sweep_takes_only_what_a_dead_writer_left() {
        let folder = tempfile::tempdir().unwrap();
        let living = Temporary::named(folder.path()).unwrap();
        living.file().write_all(b"half").unwrap();
        for name in [".nply-abc123.tmp", ".nply-config"] {
            fs::write(folder.path().join(name), "half").unwrap();
        }
        sweep(folder.path());
        living.persist(&folder.path().join("whole")).unwrap();
        let mut names: Vec<_> = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name()).collect();
        names.sort();
        assert_eq!(names, [".nply-config", "whole"]);
    }
}
