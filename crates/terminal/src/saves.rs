//! Which files a game may be written to.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::files::{self, is_same_file};

/// The files of one sitting. Of all saved games, only this one is of the kind that `play` replaces unasked.
pub(crate) struct Saves {
    game: &'static str,
    /// Loaded, written or given up by the user; the latest last.
    ours: Vec<Ours>,
    automatic: Option<PathBuf>,
}

struct Ours {
    path: PathBuf,
    /// The game that it holds, as it would be written.
    game: Option<String>,
}

impl Saves {
    pub(crate) fn new(game: &'static str) -> Saves {
        Saves { game, ours: Vec::new(), automatic: None }
    }

    /// Allows `path` to be replaced by anything but `game`, which it holds already.
    pub(crate) fn adopt(&mut self, path: &Path, game: Option<String>) {
        self.ours.retain(|ours| !is_same_file(&ours.path, path));
        self.ours.push(Ours { path: path.to_owned(), game });
    }

    fn ours(&self, path: &Path) -> Option<&Ours> {
        self.ours.iter().find(|ours| is_same_file(&ours.path, path))
    }

    /// Forgets all but the automatic file, so that a new game is not saved over an old one.
    pub(crate) fn start_afresh(&mut self) {
        self.ours.retain(|ours| self.automatic.as_deref().is_some_and(|automatic| is_same_file(&ours.path, automatic)));
    }

    pub(crate) fn after_every_move(&mut self, path: &Path, overwrite: bool) -> Result<()> {
        ensure!(path != Path::new("-"), "--save: `-` is standard input; name a file to write");
        self.ensure_replaceable(path, overwrite).context("--save")?;
        if self.ours(path).is_none() {
            self.adopt(path, None);
        }
        self.automatic = Some(path.to_owned());
        Ok(())
    }

    fn ensure_replaceable(&self, path: &Path, overwrite: bool) -> Result<()> {
        let other = || "it is not this game, nor a file of one saved game that --load went on from".to_owned();
        files::ensure_replaceable(path, overwrite, &|_| self.ours(path).map(drop).ok_or_else(other))
    }

    pub(crate) fn automatic(&self) -> Option<&Path> {
        self.automatic.as_deref()
    }

    /// Where to save when no file is named: the last place, or a name that is free.
    pub(crate) fn suggestion(&self) -> PathBuf {
        let known = self.automatic.clone().or(self.ours.last().map(|ours| ours.path.clone()));
        known.unwrap_or_else(|| free_name(Path::new(&format!("{}.pgn", self.game))))
    }

    /// Whether writing `path` would destroy something that is not this game.
    pub(crate) fn needs_consent(&self, path: &Path) -> bool {
        self.ensure_replaceable(path, false).is_err()
    }

    pub(crate) fn write(&mut self, path: &Path, game: String) -> Result<()> {
        ensure!(!self.needs_consent(path), "the file {} exists, and was left as it is", files::name(path));
        if !(files::has_content(path) && self.ours(path).is_some_and(|ours| ours.game.as_ref() == Some(&game))) {
            files::ensure_writable(path)?;
            files::replace(path, &|file| file.write_all(game.as_bytes()))?;
        }
        self.adopt(path, Some(game));
        Ok(())
    }
}

/// Copies a file to a name beside it that is free, and returns that.
pub(crate) fn set_aside(path: &Path) -> Result<PathBuf> {
    let (content, aside) = (files::read(path)?, free_name(path));
    files::replace(&aside, &|file| file.write_all(&content))?;
    Ok(aside)
}

/// `game.pgn`, or else `game-2.pgn` and so on.
fn free_name(path: &Path) -> PathBuf {
    let numbered = |number: u64| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    };
    let mut names = std::iter::once(path.to_owned()).chain((2..).map(numbered));
    names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default()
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
