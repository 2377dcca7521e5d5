//! Which files a game may be written to.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::files::{self, OutputFile, free_name, is_same_file};

/// The files of one session. Of all saved games, only this one is of the kind that `play` replaces unasked.
pub(crate) struct Saves {
    game: &'static str,
    /// Loaded, written or given up by the user; the latest last.
    ours: Vec<Ours>,
}

struct Ours {
    file: OutputFile,
    /// The game that it holds, as it would be written.
    game: Option<String>,
    /// Whether it is saved to after every move.
    is_automatic: bool,
}

/// What a save did.
pub(crate) struct Saved {
    /// Another than was asked for, if that file had changed.
    pub(crate) path: PathBuf,
    /// Where the two versions are, if both were kept.
    pub(crate) notice: Option<String>,
}

impl Saves {
    pub(crate) fn new(game: &'static str) -> Saves {
        Saves { game, ours: Vec::new() }
    }

    /// Allows what `file` has seen to be replaced by anything but `game`, which it holds already.
    pub(crate) fn adopt(&mut self, file: OutputFile, game: Option<String>) {
        let is_automatic = self.take(file.path()).is_some_and(|ours| ours.is_automatic);
        self.ours.push(Ours { file, game, is_automatic });
    }

    /// Allows what `path` holds now to be replaced.
    pub(crate) fn give_up(&mut self, path: &Path) {
        self.adopt(OutputFile::new(path, true), None);
    }

    fn find(&self, path: &Path) -> Option<usize> {
        self.ours.iter().position(|ours| is_same_file(ours.file.path(), path))
    }

    fn take(&mut self, path: &Path) -> Option<Ours> {
        self.find(path).map(|index| self.ours.remove(index))
    }

    /// Makes `path` the latest of our files, unless it holds something that is not ours.
    fn claim(&mut self, path: &Path, overwrite: bool) -> Result<&mut Ours> {
        let ours = if let Some(ours) = self.take(path) {
            ours
        } else {
            let file = OutputFile::new(path, overwrite);
            file.ensure_replaceable(&|| {
                bail!("it is not this game, nor a file of one saved game that --load went on from")
            })?;
            Ours { file, game: None, is_automatic: false }
        };
        self.ours.push(ours);
        self.ours.last_mut().context("there is no file to save to")
    }

    /// Forgets all but the automatic file, so that a new game is not saved over an old one.
    pub(crate) fn start_afresh(&mut self) {
        self.ours.retain(|ours| ours.is_automatic);
    }

    pub(crate) fn after_every_move(&mut self, path: &Path, overwrite: bool) -> Result<()> {
        ensure!(path != Path::new("-"), "--save: `-` is standard input; name a file to write");
        self.claim(path, overwrite).context("--save")?.is_automatic = true;
        Ok(())
    }

    pub(crate) fn automatic(&self) -> Option<&Path> {
        self.ours.iter().find(|ours| ours.is_automatic).map(|ours| ours.file.path())
    }

    /// Has the next write of the automatic file move the game in it to another name.
    pub(crate) fn keep_earlier_game(&mut self) {
        self.ours.iter_mut().filter(|ours| ours.is_automatic).for_each(|ours| ours.file.rename_old());
    }

    /// Where to save when no file is named: the last place, or a name that is free.
    pub(crate) fn suggestion(&self) -> PathBuf {
        let known = self.automatic().or(self.ours.last().map(|ours| ours.file.path()));
        known.map_or_else(|| free_name(Path::new(&format!("{}.pgn", self.game))), Path::to_owned)
    }

    /// Whether writing `path` would destroy something that is not this game.
    pub(crate) fn needs_consent(&self, path: &Path) -> bool {
        self.find(path).is_none() && files::has_content(path)
    }

    /// Whether `game` is what was last loaded from `path` or saved to it.
    pub(crate) fn is_saved(&self, path: &Path, game: &str) -> bool {
        self.find(path).is_some_and(|index| self.ours[index].game.as_deref() == Some(game)) && files::has_content(path)
    }

    pub(crate) fn write(&mut self, path: &Path, game: String) -> Result<Saved> {
        ensure!(!self.needs_consent(path), "the file {} exists, and was left as it is", files::name(path));
        let (is_new, is_saved) = (self.find(path).is_none(), self.is_saved(path, &game));
        let Ours { file, game: held, .. } = self.claim(path, false)?;
        if !is_saved || file.has_changed() {
            let written = file.ensure_writable().and_then(|()| file.replace(&|out| out.write_all(game.as_bytes())));
            if let Err(error) = written {
                // A name that has never worked is not one to suggest.
                self.ours.pop_if(|_| is_new);
                return Err(error);
            }
        }
        *held = Some(game);
        Ok(Saved { path: file.path().to_owned(), notice: file.take_notice() })
    }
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
