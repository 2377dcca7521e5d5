//! The file of `--save`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::files;

/// How much play a crash or a power cut can cost.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(5);

pub(super) struct SavedGames {
    path: PathBuf,
    text: String,
    written_at: Instant,
}

impl SavedGames {
    pub(super) fn new(path: &Path, overwrite: bool) -> Result<SavedGames> {
        files::ensure_writable(path)?;
        ensure!(
            overwrite || !files::has_content(path),
            "--save: {} exists, and saving would lose what is in it; name another file, or add --overwrite",
            files::name(path)
        );
        Ok(SavedGames { path: path.to_owned(), text: String::new(), written_at: Instant::now() })
    }

    pub(super) fn add(&mut self, game: &str) {
        self.text += game;
        // A pipe or a device would get the early games twice.
        if self.written_at.elapsed() > CHECKPOINT_INTERVAL && (self.path.is_file() || !self.path.exists()) {
            // The match goes on: the last write tries again, and reports a failure.
            let _ = self.write();
        }
    }

    /// Replaces the file with the games so far. With none, it is left as it was.
    pub(super) fn write(&mut self) -> Result<()> {
        if self.text.is_empty() {
            return Ok(());
        }
        let result = files::replace(&self.path, |file| file.write_all(self.text.as_bytes()));
        self.written_at = Instant::now();
        result
    }
}
