//! From text to games.
//!
//! `scan` cuts a file into lines, and says which are tags, remarks and whole SGF or GGF games. `content` says what
//! any other line holds, and `games` which game it belongs to. `pgn`, `sgf`, `csv`, `transcript` and `drawn_board`
//! read one form each, and `movetext` plays moves as they come.

mod aside;
mod boundary;
mod content;
mod csv;
mod draft;
mod drawn_board;
mod games;
mod grid;
mod header;
mod movetext;
mod pgn;
mod problems;
mod properties;
mod scan;
mod sgf;
mod shapes;
mod tag_line;
mod transcript;

use std::panic::AssertUnwindSafe;

pub use draft::Dialect;
pub use problems::{ProblemLine, read_problems};

use super::cursor::Cursor;
use super::game_record::Record;
use crate::{History, Notation, Side, TextError};
use draft::Finished;
use games::Games;

/// The games in `text`, one at a time, for the game that begins at `start`.
///
/// It reads saved games, other PGN, SGF, CSV, lists of moves, positions and drawn boards, in any mixture.
/// A game that cannot be read in full is an error, and those after it are still read. Text around a game
/// becomes its tags and comments, and the [warning](Record::warning) names any that may have meant more.
pub fn read<'a, G: Notation>(
    start: &G,
    text: &'a str,
) -> impl Iterator<Item = Result<Record<G>, TextError>> + use<'a, G> {
    records(Games::new(cursor(start), text.into(), |_| Ok(())))
}

/// As [`read`], for a game whose programs have tags of their own.
pub fn read_dialect<G: Notation>(
    start: &G,
    text: String,
    dialect: Dialect,
) -> impl Iterator<Item = Result<Record<G>, TextError>> + use<G> {
    records(Games::new(cursor(start), text.into(), dialect))
}

/// How many games `text` holds, if it is nothing but sound saved games of this game. Writing them loses nothing.
pub fn count_saved_games<G: Notation>(start: &G, text: &str) -> Option<usize> {
    Games::new(cursor(start), text.into(), |_| Ok(())).count_saved()
}

/// `text` from its first SGF or GGF game. One that a name or a comment quotes does not count.
pub fn from_first_properties(text: &str) -> Option<String> {
    let text = scan::narrowed(text.into());
    let mut lines = scan::Scanner { rest: &text, number: 1 };
    lines.find(|line| matches!(line.kind, scan::Kind::Properties(_))).map(|line| line.onwards.to_owned())
}

/// The position in the variant of `like` that has these `rows` of symbols.
pub(crate) fn position_of_cells<G: Notation>(like: &G, rows: Vec<Vec<String>>, turn: Side) -> Result<G, TextError> {
    let game = grid::Grid { rows, ..Default::default() }.spelled(&*cursor(like), turn)?;
    Ok(game.into_history::<G>().position().clone())
}

fn cursor<G: Notation>(start: &G) -> Box<dyn Cursor> {
    Box::new(History::new(start.clone()))
}

fn records<G: Notation>(games: Games<'_>) -> impl Iterator<Item = Result<Record<G>, TextError>> {
    // Erasing the game's type must not cost callers its unwind safety.
    let mut games = AssertUnwindSafe(games);
    let typed = |Finished { cursor, players, warning, notes }| Record {
        history: cursor.into_history(),
        players,
        warning,
        notes,
    };
    std::iter::from_fn(move || games.next().map(|game| game.map(typed)))
}
