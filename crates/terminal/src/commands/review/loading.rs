//! Games and problems from files, in any format that the game knows.

use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use nply::record::{self, Record, Records, decode_text};
use nply::{History, Notation, TextError};

use crate::{App, files, output};

/// The formats that a game reads beyond those of [`nply::record`].
pub(crate) struct RecordFormats<G: Notation> {
    readers: Vec<Reader<G>>,
    expected_margin: fn(&str) -> Result<Option<i32>, TextError>,
}

type Reader<G> = for<'a> fn(&'a [u8], &Path) -> Option<Records<'a, G>>;

impl<G: Notation> Default for RecordFormats<G> {
    fn default() -> Self {
        RecordFormats { readers: Vec::new(), expected_margin: |_| Ok(None) }
    }
}

impl<G: Notation> App<G> {
    /// Reads one more format of game records, for `review` and `play --load`.
    ///
    /// `reader` gets a file's content and path, and returns `None` if the content is not in its format.
    /// Readers are tried in the order given, and then [`nply::record::read`].
    pub fn record_format(mut self, reader: for<'a> fn(&'a [u8], &Path) -> Option<Records<'a, G>>) -> App<G> {
        self.formats.readers.push(reader);
        self
    }

    /// Has `solve --file` check its results. `reader` gets the note that follows a
    /// problem's `;`, and returns the margin that it gives the side to move, if any.
    pub fn expected_margin(mut self, reader: fn(&str) -> Result<Option<i32>, TextError>) -> App<G> {
        self.formats.expected_margin = reader;
        self
    }
}

/// Hands the games of a file to `consume`, which reads as many as it needs.
pub(super) fn with_games<G: Notation, T>(
    app: &App<G>,
    path: &Path,
    consume: impl FnOnce(Records<'_, G>) -> Result<T>,
) -> Result<T> {
    let bytes = files::read(path)?;
    match app.formats.readers.iter().find_map(|reader| reader(&bytes, path)) {
        Some(games) => consume(games),
        None => consume(Box::new(record::read(&app.start, &text(&bytes, path)?))),
    }
}

fn text(bytes: &[u8], path: &Path) -> Result<String> {
    let text = decode_text(bytes);
    let is_binary = text.chars().take(4096).filter(|&c| c.is_control() && !c.is_whitespace()).count() > 64;
    ensure!(!is_binary, "{} is not text, nor a known binary format; if it is compressed, unpack it", files::name(path));
    Ok(text)
}

/// How messages name a game of a file.
pub(super) fn place(path: &Path, number: usize) -> String {
    format!("{}, game {number}", files::name(path))
}

/// `game` with its place in any error, and its warning printed.
pub(super) fn checked<G: Notation>(
    game: Result<Record<G>, TextError>,
    path: &Path,
    number: usize,
) -> Result<Record<G>> {
    let record = game.map_err(|reason| anyhow!("{}: {reason}", place(path, number)))?;
    if let Some(warning) = &record.warning {
        output::note(&format!("warning: {}: {warning}", place(path, number)));
    }
    Ok(record)
}

pub(super) fn no_games<G: Notation>(path: &Path) -> anyhow::Error {
    anyhow!("{} holds no game of {}: no saved game, list of moves or position", files::name(path), G::NAME)
}

/// Game number `game` of a file, counting from 1, or else its first.
pub(crate) fn load<G: Notation>(app: &App<G>, path: &Path, game: Option<usize>) -> Result<Record<G>> {
    let wanted = game.unwrap_or(1);
    ensure!(wanted > 0, "--game counts from 1");
    with_games(app, path, |mut games| {
        let skipped = games.by_ref().take(wanted - 1).count();
        let record = match (games.next(), skipped) {
            (Some(found), _) => checked(found, path, wanted)?,
            (None, 0) => return Err(no_games::<G>(path)),
            (None, _) => {
                bail!("{} has no game {wanted}: it holds {}", files::name(path), output::counted(skipped, "game"))
            }
        };
        if game.is_none()
            && let more @ 1.. = games.count()
        {
            let (name, all) = (files::name(path), output::counted(more + 1, "game"));
            output::note(&format!("{name} holds {all}; this is the first, and --game N picks another"));
        }
        Ok(record)
    })
}

/// Whether the file is a single game in our own format, so that saving over it loses nothing else.
pub(crate) fn is_one_saved_game<G: Notation>(app: &App<G>, path: &Path) -> bool {
    let Some(text) = path.is_file().then(|| files::read(path).ok()).flatten().map(|bytes| decode_text(&bytes)) else {
        return false;
    };
    text.to_lowercase().contains("[format \"nply ") && record::read(&app.start, &text).take(2).count() == 1
}

/// The game as labelled texts to paste elsewhere: its moves, where they began if that is unusual, and its position.
pub(crate) fn exports<G: Notation>(app: &App<G>, history: &History<G>) -> Vec<(&'static str, String)> {
    let transcript = transcript(history);
    let start = (history.start() != &app.start && !history.moves().is_empty())
        .then(|| ("Start", history.start().position_text()));
    let transcript = (!transcript.is_empty()).then_some(("Transcript", transcript));
    start.into_iter().chain(transcript).chain([("Position", history.position().position_text())]).collect()
}

pub(super) fn transcript<G: Notation>(history: &History<G>) -> String {
    // Other programs fill in forced passes, and some cannot read them.
    let is_written = |&(position, &mv): &(&G, &G::Move)| !G::is_pass(mv) || position.moves().count() > 1;
    let written = history.positions().iter().zip(history.moves()).filter(is_written);
    let moves: Vec<String> = written.map(|(_, &mv)| G::move_text(mv)).collect();
    moves.join(if G::MOVE_WIDTH.is_some() { "" } else { " " })
}

/// A line of a problem file.
pub(crate) struct Problem<G> {
    /// From 1.
    pub(crate) line: usize,
    /// The problem, or why the line is not one.
    pub(crate) content: Result<Posed<G>, String>,
}

pub(crate) struct Posed<G> {
    pub(crate) position: G,
    /// The margin that the line's note gives the side to move.
    pub(crate) expected: Option<i32>,
}

/// The lines of a problem file. There is at least one.
pub(crate) fn problems<G: Notation>(app: &App<G>, path: &Path) -> Result<Vec<Problem<G>>> {
    let lines = record::read_problems(&app.start, &text(&files::read(path)?, path)?);
    ensure!(!lines.is_empty(), "{} holds no position and no list of moves", files::name(path));
    let pose = |problem: record::ProblemLine<G>| {
        let expected = (app.formats.expected_margin)(&problem.note);
        let posed = problem.position.and_then(|position| Ok(Posed { position, expected: expected? }));
        Problem { line: problem.line, content: posed.map_err(|reason| reason.to_string()) }
    };
    let (titles, lines): (Vec<_>, Vec<_>) = lines.into_iter().partition(|line| line.is_title);
    for title in titles {
        output::note(&format!("{}, line {}: skipped as a title", files::name(path), title.line));
    }
    Ok(lines.into_iter().map(pose).collect())
}
