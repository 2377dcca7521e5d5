//! Keeping other runs away from a file between looking at it and changing it.

use std::fs::{File, TryLockError};
use std::io::ErrorKind;
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use same_file::Handle;

/// A run holds a lock for a moment. One that lasts longer is a suspended run's, or another program's.
const LONGEST_WAIT: Duration = Duration::from_secs(3);

pub(super) enum Lock {
    /// The file, open for reading and appending. No other run changes it until this is dropped.
    Held(File),
    NoFile,
    /// It stays locked, or cannot be opened for writing.
    Refused,
}

impl Lock {
    pub(super) fn on(path: &Path) -> Lock {
        let began = Instant::now();
        loop {
            let file = match File::options().read(true).append(true).open(path) {
                Ok(file) => file,
                Err(error) if error.kind() == ErrorKind::NotFound => return Lock::NoFile,
                Err(_) => return Lock::Refused,
            };
            // On a file system that has no locks, the check of the content must do.
            let is_busy = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
            // Whoever held the lock before may have put another file in its place.
            if !is_busy && is_at(&file, path) {
                return Lock::Held(file);
            }
            if began.elapsed() > LONGEST_WAIT {
                return Lock::Refused;
            }
            drop(file);
            thread::sleep(Duration::from_millis(1));
        }
    }
}

fn is_at(file: &File, path: &Path) -> bool {
    let handles = (file.try_clone().and_then(Handle::from_file), Handle::from_path(path));
    matches!(handles, (Ok(open), Ok(named)) if open == named)
}
