//! Writing a file without leaving half of it, and without destroying what this run has not seen.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use tempfile::NamedTempFile;

use super::input::name;
use super::leftovers::{sweep, temporary};
use super::lock::Lock;
use super::place::{Place, folder_of, free_name};
use super::version::Version;
use crate::output;

const CHANGED: &str = "was changed by another run or program";

type Fill<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// A file that a command writes, once or many times.
///
/// It remembers what the file held. If a write finds something else there, both versions are kept, and a notice
/// says where. So make it before reading the file.
pub(crate) struct OutputFile {
    /// Where it is written: as named, until a conflict leads to another name.
    path: PathBuf,
    /// The content that may be replaced.
    seen: Option<Version>,
    on_conflict: OnConflict,
    /// The length that the last write left.
    length: Option<u64>,
    overwrite: bool,
    is_renamed: bool,
    notice: Option<String>,
}

/// Which of two versions gets another name.
#[derive(Clone, Copy)]
enum OnConflict {
    /// With why the old one stays.
    RenameNew(&'static str),
    RenameOld,
}

impl OutputFile {
    /// With `overwrite`, the first write takes this name whatever has happened to the file since.
    pub(crate) fn new(path: &Path, overwrite: bool) -> OutputFile {
        let on_conflict = if overwrite { OnConflict::RenameOld } else { OnConflict::RenameNew(CHANGED) };
        let (seen, path) = (Version::at(path), path.to_owned());
        OutputFile { path, seen, on_conflict, length: None, overwrite, is_renamed: false, notice: None }
    }

    /// The same, if the file is [writable](Self::ensure_writable) and [replaceable](Self::ensure_replaceable).
    pub(crate) fn checked(path: &Path, overwrite: bool, check: &dyn Fn() -> Result<()>) -> Result<OutputFile> {
        let file = OutputFile::new(path, overwrite);
        file.ensure_writable()?;
        file.ensure_replaceable(check).map(|()| file)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Fails if a write could not even begin, so that long work is not done for nothing.
    pub(crate) fn ensure_writable(&self) -> Result<()> {
        ensure!(self.path != Path::new("-"), "`-` is standard input; name a file to write");
        ensure!(!self.path.is_dir(), "cannot write {}: it is a folder", name(&self.path));
        let probe = |place| {
            let Place::File(target) = place else { return Ok(()) };
            match fs::metadata(&target) {
                // A rename would get past its permissions.
                Ok(file) if file.permissions().readonly() => return Err(io::Error::other("it is read-only")),
                Ok(_) => drop(File::options().read(true).append(true).open(&target)?),
                Err(_) => {}
            }
            sweep(folder_of(&target));
            temporary(folder_of(&target)).map(drop)
        };
        Place::of(&self.path).and_then(probe).with_context(|| self.failure())
    }

    /// Unless the file is empty or given up with `--overwrite`, fails if `check` finds that something would be lost.
    pub(crate) fn ensure_replaceable(&self, check: &dyn Fn() -> Result<()>) -> Result<()> {
        if self.overwrite || !self.had_content() {
            return Ok(());
        }
        check().map_err(|reason| {
            let name = name(&self.path);
            anyhow!("{name} exists, so nply left it as it is: {reason:#}; name another file, or add --overwrite")
        })
    }

    /// Whether it held anything when this run last looked.
    pub(crate) fn had_content(&self) -> bool {
        self.seen.is_some()
    }

    /// Whether it holds something else than this run has seen or written.
    pub(crate) fn has_changed(&self) -> bool {
        Version::at(&self.path) != self.seen
    }

    /// Has the next write move what the file holds to another name.
    pub(crate) fn rename_old(&mut self) {
        (self.seen, self.on_conflict) = (None, OnConflict::RenameOld);
    }

    /// Has the next write go to another name. The `reason` follows the file's name in a sentence.
    pub(crate) fn rename_new(&mut self, reason: &'static str) {
        (self.seen, self.on_conflict) = (None, OnConflict::RenameNew(reason));
    }

    /// Replaces the file with what `fill` writes. On any failure an existing file stays as it was.
    pub(crate) fn replace(&mut self, fill: Fill<'_>) -> Result<()> {
        let written = Place::of(&self.path).and_then(|place| match place {
            Place::Stream(stream) => write_buffered(&mut stream.open()?, fill),
            Place::File(target) => self.install(filled(&target, fill)?, &target),
        });
        written.with_context(|| self.failure())
    }

    /// Adds all of `bytes` or none, where the first call replaces the file.
    ///
    /// Adding destroys nothing, so it goes on in a file that others have changed if that `is_same_kind`.
    pub(crate) fn append(&mut self, bytes: &[u8], is_same_kind: &dyn Fn(&File) -> bool) -> Result<()> {
        if let Some(left) = self.length
            && let Lock::Held(mut file) = Lock::on(&self.path)
            && let Ok(length) = file.metadata().map(|file| file.len())
            && (length == left || is_same_kind(&file))
        {
            file.write_all(bytes).inspect_err(|_| drop(file.set_len(length))).with_context(|| self.failure())?;
            (self.seen, self.length) = (None, Some(length + bytes.len() as u64));
            return Ok(());
        }
        // Even what this run wrote must stay now.
        self.seen.take_if(|_| self.length.is_some());
        self.replace(&|out| out.write_all(bytes))
    }

    /// Deletes the file, unless another run has written it.
    pub(crate) fn remove(&mut self) -> Result<()> {
        let removed = Place::of(&self.path).and_then(|place| {
            let Place::File(target) = place else { return Ok(()) };
            let Lock::Held(old) = Lock::on(&target) else { return Ok(()) };
            if self.may_destroy(&old, &target)? { fs::remove_file(target) } else { Ok(()) }
        });
        (self.seen, self.on_conflict) = (None, OnConflict::RenameNew(CHANGED));
        removed.with_context(|| self.failure())
    }

    /// Where the two versions are, if a write has kept both since the last call.
    pub(crate) fn take_notice(&mut self) -> Option<String> {
        self.notice.take()
    }

    /// Prints that notice.
    pub(crate) fn warn(&mut self) {
        self.take_notice().iter().for_each(|notice| output::note(&format!("warning: {notice}")));
    }

    /// The same, and fails if the file has not got the name that was asked for, since a script would read another.
    pub(crate) fn finish(mut self) -> Result<()> {
        if self.is_renamed {
            let elsewhere = || format!("this run's version is in {}, and not where it was asked for", name(&self.path));
            return Err(anyhow!(self.notice.clone().unwrap_or_else(elsewhere)));
        }
        self.warn();
        Ok(())
    }

    fn install(&mut self, new: NamedTempFile, target: &Path) -> io::Result<()> {
        let (version, length) = (Version::of(new.as_file())?, new.as_file().metadata()?.len());
        let refused = match Lock::on(target) {
            // On Windows, only this rename replaces a file that is open, as a locked one is.
            Lock::Held(old) if self.may_destroy(&old, target)? => fs::rename(new.path(), target).map(|()| None)?,
            Lock::NoFile => persist_new(new, target)?,
            Lock::Held(_) | Lock::Refused => Some(new),
        };
        if let Some(new) = refused {
            let reason = if let OnConflict::RenameNew(reason) = self.on_conflict { reason } else { CHANGED };
            let wanted = std::mem::replace(&mut self.path, persist_beside(new, target)?);
            let (wanted, got) = (name(&wanted), name(&self.path));
            self.notice = Some(format!("{wanted} {reason}, and stays as it is; this run's version is in {got}"));
            self.is_renamed = true;
        }
        (self.seen, self.length, self.on_conflict) = (version, Some(length), OnConflict::RenameNew(CHANGED));
        Ok(())
    }

    /// Whether nothing is lost with the locked file `old`. Where it is to be renamed, this copies it.
    fn may_destroy(&mut self, mut old: &File, target: &Path) -> io::Result<bool> {
        if Version::of(old)?.is_none_or(|version| Some(version) == self.seen) {
            return Ok(true);
        }
        let OnConflict::RenameOld = self.on_conflict else { return Ok(false) };
        old.rewind()?;
        let copy = persist_beside(filled(target, &|out| io::copy(&mut { old }, out).map(drop))?, target)?;
        self.notice = Some(format!("what {} held before is kept in {}", name(&self.path), name(&copy)));
        Ok(true)
    }

    fn failure(&self) -> String {
        format!("cannot write {}", name(&self.path))
    }
}

/// Gives `new` the name `target`, or hands it back if something has that name.
fn persist_new(new: NamedTempFile, target: &Path) -> io::Result<Option<NamedTempFile>> {
    match new.persist_noclobber(target) {
        Ok(_) => Ok(None),
        Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => Ok(Some(taken.file)),
        Err(failed) => Err(failed.error),
    }
}

/// Gives `new` a free name like that of `target`, and returns it.
fn persist_beside(mut new: NamedTempFile, target: &Path) -> io::Result<PathBuf> {
    loop {
        let path = free_name(target);
        let Some(refused) = persist_new(new, &path)? else { return Ok(path) };
        new = refused;
    }
}

/// A whole file that can take the place of `target`, with the permissions of that.
fn filled(target: &Path, fill: Fill<'_>) -> io::Result<NamedTempFile> {
    let temporary = temporary(folder_of(target))?;
    if let Some(old) = fs::metadata(target).ok().filter(|old| old.is_file() && !old.permissions().readonly()) {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    write_buffered(&mut temporary.as_file(), fill)?;
    temporary.as_file().sync_all()?;
    Ok(temporary)
}

fn write_buffered(out: &mut dyn Write, fill: Fill<'_>) -> io::Result<()> {
    let mut writer = BufWriter::new(out);
    fill(&mut writer)?;
    writer.flush()
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::thread;

    use super::*;

    fn contents(folder: &Path) -> Vec<String> {
        let files = fs::read_dir(folder).unwrap().map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap());
        let mut contents: Vec<String> = files.collect();
        contents.sort();
        contents
    }

    #[test]
    fn writers_that_race_lose_nothing() {
        for (exists, overwrite) in [(false, false), (true, false), (true, true)].into_iter().cycle().take(60) {
            let (folder, barrier) = (tempfile::tempdir().unwrap(), Barrier::new(4));
            let (path, texts) = (folder.path().join("file"), ["a", "b", "c", "d"]);
            if exists {
                fs::write(&path, "x").unwrap();
            }
            let write = |text: &str| {
                let mut file = OutputFile::new(&path, overwrite);
                file.replace(&|out| out.write_all(text.as_bytes()).map(|()| _ = barrier.wait())).unwrap();
            };
            thread::scope(|scope| texts.iter().for_each(|text| drop(scope.spawn(|| write(text)))));
            assert_eq!(contents(folder.path()), texts);
        }
    }

    #[test]
    fn a_file_that_stays_locked_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        fs::write(&path, "old").unwrap();
        let (mut file, lock) = (OutputFile::new(&path, false), Lock::on(&path));
        file.replace(&|out| out.write_all(b"new")).unwrap();
        drop(lock);
        assert_eq!([&path, file.path()].map(|path| fs::read_to_string(path).unwrap()), ["old", "new"]);
    }

    #[test]
    fn the_same_content_written_again_is_no_change() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        fs::write(&path, "old").unwrap();
        let mut file = OutputFile::new(&path, false);
        OutputFile::new(&path, false).replace(&|out| out.write_all(b"old")).unwrap();
        file.replace(&|out| out.write_all(b"new")).unwrap();
        assert_eq!(contents(folder.path()), ["new"]);
    }
}
