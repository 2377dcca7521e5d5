//! Games to and from files, in any format that the game knows.

use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use nply::record::decode_text;
use nply::{Side, TextError};
use nply_session::door::{AnyGame, AnyRecord, AnyRecords};
use nply_session::words;

use crate::{files, output};

/// Hands the games of a file to `consume`, which reads as many as it needs.
pub(crate) fn with_games<T>(
    game: &dyn AnyGame,
    path: &Path,
    consume: impl FnOnce(AnyRecords<'_>) -> Result<T>,
) -> Result<T> {
    let bytes = files::read(path)?;
    match game.read_own_format(&bytes, path) {
        Some(games) => consume(games),
        None => consume(game.read_text(&files::text(&bytes, path)?)),
    }
}

/// How messages name a game of a file.
fn place(path: &Path, number: usize) -> String {
    format!("{}, game {number}", files::name(path))
}

/// `game` with its place in any error, and its warning printed.
pub(crate) fn checked(
    game: Result<Box<dyn AnyRecord>, TextError>,
    path: &Path,
    number: usize,
) -> Result<Box<dyn AnyRecord>> {
    let record = game.map_err(|reason| anyhow!("{}: {reason}", place(path, number)))?;
    if let Some(warning) = record.warning() {
        output::note(&format!("warning: {}: {warning}", place(path, number)));
    }
    Ok(record)
}

pub(crate) fn no_games(game: &dyn AnyGame, path: &Path) -> anyhow::Error {
    anyhow!("{} holds no game of {}: no saved game, list of moves or position", files::name(path), game.facts().name)
}

/// Game `number` of a file, counting from 1, or else its first.
pub(crate) fn load(game: &dyn AnyGame, path: &Path, number: Option<usize>) -> Result<Box<dyn AnyRecord>> {
    let wanted = number.unwrap_or(1);
    ensure!(wanted > 0, "--game counts from 1");
    with_games(game, path, |mut games| {
        let skipped = games.by_ref().take(wanted - 1).count();
        let record = match (games.next(), skipped) {
            (Some(found), _) => checked(found, path, wanted)?,
            (None, 0) => return Err(no_games(game, path)),
            (None, _) => {
                bail!("{} has no game {wanted}: it holds {}", files::name(path), words::counted(skipped, "game"))
            }
        };
        if number.is_none()
            && let more @ 1.. = games.count()
        {
            let (name, all) = (files::name(path), words::counted(more + 1, "game"));
            output::note(&format!("{name} holds {all}; this is the first, and --game N picks another"));
        }
        Ok(record)
    })
}

/// Whether the file is a single game in our own format, so that saving over it loses nothing else.
pub(crate) fn is_one_saved_game(game: &dyn AnyGame, path: &Path) -> bool {
    let Some(text) = path.is_file().then(|| files::read(path).ok()).flatten().map(|bytes| decode_text(&bytes)) else {
        return false;
    };
    text.to_lowercase().contains("[format \"nply ") && game.read_text(&text).take(2).count() == 1
}

/// A game as it is saved. The format takes a result from the moves, so a resignation is a comment.
pub(crate) fn text(record: &dyn AnyRecord, resigned: Option<Side>) -> String {
    let text = record.to_string();
    match resigned {
        Some(side) => {
            format!("{}\n% {} resigned\n\n", text.trim_end(), nply::printable(record.history().facts().side(side)))
        }
        None => text,
    }
}
