//! Which files a game may be written to.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::files;

/// The files of one sitting. No other existing file is replaced unasked.
pub(crate) struct Saves {
    game: &'static str,
    /// Loaded, written or given up by the user; the latest last.
    ours: Vec<PathBuf>,
    automatic: Option<PathBuf>,
}

impl Saves {
    pub(crate) fn new(game: &'static str) -> Saves {
        Saves { game, ours: Vec::new(), automatic: None }
    }

    /// Allows `path` to be replaced.
    pub(crate) fn adopt(&mut self, path: &Path) {
        self.ours.retain(|ours| ours != path);
        self.ours.push(path.to_owned());
    }

    /// Forgets all but the automatic file, so that a new game is not saved over an old one.
    pub(crate) fn start_afresh(&mut self) {
        self.ours.retain(|ours| self.automatic.as_deref().is_some_and(|automatic| is_same_file(ours, automatic)));
    }

    pub(crate) fn after_every_move(&mut self, path: &Path, overwrite: bool) -> Result<()> {
        ensure!(path != Path::new("-"), "--save: `-` is standard input; name a file to write");
        ensure!(
            overwrite || !self.needs_consent(path),
            "--save: {} exists, and saving would lose what is in it; go on from a file of one game with --load, \
             name another file, or add --overwrite",
            files::name(path)
        );
        if overwrite {
            self.adopt(path);
        }
        self.automatic = Some(path.to_owned());
        Ok(())
    }

    pub(crate) fn automatic(&self) -> Option<&Path> {
        self.automatic.as_deref()
    }

    /// Where to save when no file is named: the last place, or a name that is free.
    pub(crate) fn suggestion(&self) -> PathBuf {
        let numbered = (2..).map(|number| format!("{}-{number}.pgn", self.game));
        let mut names = std::iter::once(format!("{}.pgn", self.game)).chain(numbered).map(PathBuf::from);
        let known = self.automatic.as_ref().or(self.ours.last()).cloned();
        known.or_else(|| names.find(|name| !name.exists())).unwrap_or_default()
    }

    /// Whether writing `path` would destroy something that is not this game.
    pub(crate) fn needs_consent(&self, path: &Path) -> bool {
        files::has_content(path) && !self.ours.iter().any(|ours| is_same_file(ours, path))
    }

    pub(crate) fn write(&mut self, path: &Path, text: &str) -> Result<()> {
        ensure!(!self.needs_consent(path), "the file {} exists, and was left as it is", files::name(path));
        files::ensure_writable(path)?;
        files::replace(path, |file| file.write_all(text.as_bytes()))?;
        self.adopt(path);
        Ok(())
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one == other || matches!((fs::canonicalize(one), fs::canonicalize(other)), (Ok(one), Ok(other)) if one == other)
}

/// A file's name with what a shell would have done to it: quotes removed, and `~` for the home folder.
pub(crate) fn typed_path(text: &str) -> PathBuf {
    let unquoted = |quote: char| text.strip_prefix(quote)?.strip_suffix(quote);
    let text = unquoted('"').or_else(|| unquoted('\'')).unwrap_or(text);
    match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => PathBuf::from(text),
    }
}
