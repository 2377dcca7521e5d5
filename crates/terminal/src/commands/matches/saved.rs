//! The file of `--save`, which grows by a game at a time.

use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;

use anyhow::{Context, Result};

use crate::files::OutputFile;
use crate::records;

/// How many bytes of games wait for a failed write to work again. Then the match ends.
const MOST_WAITING: usize = 1 << 20;

pub(super) struct SavedGames {
    file: OutputFile,
    /// The games that are not in the file yet.
    waiting: String,
}

impl SavedGames {
    pub(super) fn new(path: &Path, overwrite: bool) -> Result<SavedGames> {
        let file = records::output_file(path, overwrite, &|| false).context("--save")?;
        Ok(SavedGames { file, waiting: String::new() })
    }

    /// A failure is tried again with the next game, and by [`finish`](SavedGames::finish) at the end.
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

    pub(super) fn finish(mut self) -> Result<()> {
        self.write()?;
        self.file.finish()
    }

    /// Writes the games that wait. Until there is one, an old file is left as it was.
    fn write(&mut self) -> Result<()> {
        if !self.waiting.is_empty() {
            self.file.append(self.waiting.as_bytes(), &holds_saved_games)?;
            self.file.warn();
            self.waiting.clear();
        }
        Ok(())
    }
}

/// As it still does after a review in place. In standard PGN, other tags come before ours.
fn holds_saved_games(mut file: &File) -> bool {
    let mut start = Vec::new();
    let is_read = file.rewind().and_then(|()| file.take(4096).read_to_end(&mut start)).is_ok();
    let mut tags = start.split(|&byte| byte == b'\n').take_while(|line| line.starts_with(b"["));
    is_read && tags.any(|line| line.starts_with(b"[Format \"nply "))
}
