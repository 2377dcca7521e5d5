//! Games to and from files, in any format that the game knows.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use nply::record::decode_text;
use nply::{Stop, TextError};
use nply_session::erased::{AnyGame, AnyRecord, AnyRecords};
use nply_session::words;

use crate::files::OutputFile;
use crate::{files, output};

/// Hands the games of a file to `consume`, which reads as many as it needs.
fn with_games<T>(game: &dyn AnyGame, path: &Path, consume: impl FnOnce(AnyRecords<'_>) -> Result<T>) -> Result<T> {
    let bytes = files::read(path)?;
    match game.read_own_format(&bytes, path) {
        Some(games) => consume(games),
        None => consume(game.read_text(&files::text(&bytes, path)?)),
    }
}

/// Every game of a file until `stop`, or why it cannot be read.
pub fn read_games(game: &dyn AnyGame, path: &Path, stop: &Stop) -> Result<Vec<Result<Box<dyn AnyRecord>>>> {
    let named = |(record, number): (Result<_, TextError>, _)| record.with_context(|| place(path, number));
    let games: Vec<_> =
        with_games(game, path, |games| Ok(games.take_while(|_| !stop.is_stopped()).zip(1..).map(named).collect()))?;
    if games.is_empty() { Err(no_games(game, path)) } else { Ok(games) }
}

/// How messages name a game of a file.
fn place(path: &Path, number: usize) -> String {
    format!("{}, game {number}", files::name(path))
}

/// Where a game stands among some files.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    /// From 0.
    pub(crate) file: usize,
    /// From 1.
    pub(crate) number: usize,
    pub(crate) is_one_of_many: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Warnings {
    All,
    /// An archive has hundreds, such as those of games that were lost on time.
    AFew,
}

const FEW_WARNINGS: usize = 3;

type Visit<'a> = &'a mut dyn FnMut(Box<dyn AnyRecord>, Place) -> Result<()>;

/// Hands every game that can be read to `visit`. It reports the other games and files, and returns their number.
pub(crate) fn each_game(game: &dyn AnyGame, paths: &[PathBuf], warnings: Warnings, visit: Visit<'_>) -> Result<usize> {
    let (mut unread, mut warned, mut failed_files) = (0, 0, 0);
    for (file, path) in paths.iter().enumerate() {
        let read = with_games(game, path, |games| {
            let mut games = games.zip(1..).peekable();
            games.peek().ok_or_else(|| no_games(game, path))?;
            while let Some((record, number)) = games.next() {
                let Ok(record) = record.inspect_err(|reason| report("error", path, number, reason)) else {
                    unread += 1;
                    continue;
                };
                warned += usize::from(record.warning().is_some());
                if let Some(warning) = record.warning().filter(|_| warnings == Warnings::All || warned <= FEW_WARNINGS)
                {
                    report("warning", path, number, &warning);
                }
                // What goes wrong in there is no fault of this file.
                if let Err(error) =
                    visit(record, Place { file, number, is_one_of_many: number > 1 || games.peek().is_some() })
                {
                    return Ok(Err(error));
                }
            }
            Ok(Ok(()))
        });
        failed_files += usize::from(read.is_err());
        match read {
            Ok(visited) => visited?,
            Err(error) if failed_files == paths.len() => return Err(error),
            Err(error) => output::note(&format!("error: {error:#}")),
        }
    }
    if warnings == Warnings::AFew && warned > FEW_WARNINGS {
        let more = words::counted(warned - FEW_WARNINGS, "more game");
        output::note(&format!("warning: {more} with warnings, which `review --depth 0` shows"));
    }
    Ok(unread + failed_files)
}

fn report(kind: &str, path: &Path, number: usize, text: &dyn Display) {
    output::note(&format!("{kind}: {}: {text}", place(path, number)));
}

fn no_games(game: &dyn AnyGame, path: &Path) -> anyhow::Error {
    anyhow!("{} holds no game of {}: no saved game, list of moves or position", files::name(path), game.info().name)
}

/// Game `number` of a file, counting from 1, and if it `counts` how many follow.
pub(crate) fn nth(game: &dyn AnyGame, path: &Path, number: usize, counts: bool) -> Result<(Box<dyn AnyRecord>, usize)> {
    ensure!(number > 0, "--game counts from 1");
    with_games(game, path, |mut games| {
        let skipped = games.by_ref().take(number - 1).count();
        let record = match (games.next(), skipped) {
            (Some(found), _) => found.map_err(|reason| anyhow!("{}: {reason}", place(path, number)))?,
            (None, 0) => return Err(no_games(game, path)),
            (None, _) => {
                bail!("{} has no game {number}: it holds {}", files::name(path), words::counted(skipped, "game"))
            }
        };
        Ok((record, if counts { games.count() } else { 0 }))
    })
}

/// Game `number` of a file or else its first, with its warning printed.
pub(crate) fn load(game: &dyn AnyGame, path: &Path, number: Option<usize>) -> Result<Box<dyn AnyRecord>> {
    let (record, more) = nth(game, path, number.unwrap_or(1), number.is_none())?;
    record.warning().iter().for_each(|warning| report("warning", path, number.unwrap_or(1), warning));
    if more > 0 {
        let (name, all) = (files::name(path), words::counted(more + 1, "game"));
        output::note(&format!("{name} holds {all}; this is the first, and --game N picks another"));
    }
    Ok(record)
}

/// How many games the file has, if all are in our own format, so that saving them over it loses nothing else.
pub(crate) fn count_saved_games(game: &dyn AnyGame, path: &Path) -> Option<usize> {
    let bytes = path.is_file().then(|| files::read(path).ok())??;
    game.count_saved_games(&decode_text(&bytes))
}

/// Games cannot be made again, so a command that writes some replaces no file unasked, unless it `writes_all_back`.
pub(crate) fn output_file(path: &Path, overwrite: bool, writes_all_back: &dyn Fn() -> bool) -> Result<OutputFile> {
    OutputFile::checked(path, overwrite, &|| {
        ensure!(writes_all_back(), "saving would lose what is in it");
        Ok(())
    })
}
