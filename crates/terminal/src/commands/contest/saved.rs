//! The file of `--save`, which grows by a game at a time.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::{files, records};

/// How many bytes of games wait for a failed write to work again. Then the match ends.
const MOST_WAITING: usize = 1 << 20;

pub(super) struct SavedGames {
    path: PathBuf,
    /// The games that are not in the file yet.
    waiting: String,
    is_begun: bool,
}

impl SavedGames {
    pub(super) fn new(path: &Path, overwrite: bool) -> Result<SavedGames> {
        records::ensure_replaceable(path, overwrite).context("--save")?;
        Ok(SavedGames { path: path.to_owned(), waiting: String::new(), is_begun: false })
    }

    /// A failure is tried again with the next game, and by [`write`](SavedGames::write) at the end.
    pub(super) fn add(&mut self, game: &str) -> Result<()> {
        self.waiting += game;
        match self.write() {
            Err(error) if self.waiting.len() > MOST_WAITING => {
                self.waiting.clear();
                Err(error)
            }
            _ => Ok(()),
        }
    }

    /// Writes the games that wait. Until there is one, an old file is left as it was.
    pub(super) fn write(&mut self) -> Result<()> {
        match (self.waiting.as_bytes(), self.is_begun) {
            ([], _) => return Ok(()),
            (games, true) => files::append(&self.path, games)?,
            (games, false) => files::replace(&self.path, &|file| file.write_all(games))?,
        }
        self.waiting.clear();
        self.is_begun = true;
        Ok(())
    }
}
