//! Temporary files that a killed run does not leave for good: each is locked while its writer lives.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::{Builder, NamedTempFile};

const PREFIX: &str = ".nply-";
const SUFFIX: &str = ".tmp";

pub(super) fn temporary(folder: &Path) -> io::Result<NamedTempFile> {
    // Made by hand, so that it gets a new file's usual permissions and errors do not name it.
    let file = Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder, |path| File::create_new(path))?;
    // Where there are no locks, nothing is swept either.
    let _ = file.as_file().try_lock();
    Ok(file)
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

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_sweep_takes_only_what_a_dead_writer_left() {
        let folder = tempfile::tempdir().unwrap();
        let mut living = temporary(folder.path()).unwrap();
        living.write_all(b"half").unwrap();
        for name in [".nply-abc123.tmp", ".nply-config"] {
            fs::write(folder.path().join(name), "half").unwrap();
        }
        sweep(folder.path());
        living.persist(folder.path().join("whole")).unwrap();
        let mut names: Vec<_> = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name()).collect();
        names.sort();
        assert_eq!(names, [".nply-config", "whole"]);
    }
}
