//! Playing from the file of `--book`.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use nply::book::Book;
use nply::{Notation, Player};

use crate::{App, files};

/// The book read last. Every seat of every game shares it, and a pipe can be read only once.
pub(super) type OpenBook<G> = Mutex<Option<(PathBuf, Book<G>)>>;

/// `player`, but moving from the book at `path` wherever that knows the position.
pub(crate) fn with_book<G: Notation>(
    app: &App<G>,
    player: Box<dyn Player<G>>,
    path: &Path,
    seed: u64,
) -> Result<Box<dyn Player<G>>> {
    Ok(open_book(app, path)?.player(player, seed))
}

/// The book at `path`, or why it is refused.
pub(crate) fn open_book<G: Notation>(app: &App<G>, path: &Path) -> Result<Book<G>> {
    let mut open = app.players.book.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, book)) = open.as_ref().filter(|(open_path, _)| open_path == path) {
        return Ok(book.clone());
    }
    // Bytes that are not UTF-8 then fail the checksum, like any other damage.
    let book: Book<G> = String::from_utf8_lossy(&files::read(path)?).parse().with_context(|| files::name(path))?;
    *open = Some((path.to_owned(), book.clone()));
    Ok(book)
}
