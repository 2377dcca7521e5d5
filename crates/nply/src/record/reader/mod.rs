//! From text to games.
//!
//! `source` says which format begins at a place in the file. `pgn`, `sgf` and `csv_rows` each parse one by its grammar,
//! and `bare` reads the lines that have none. All of them fill a `draft`, and `games` goes through the file.

mod bare;
mod csv_rows;
mod draft;
mod games;
mod header;
mod limits;
mod loose_text;
mod pgn;
mod problems;
mod result_tags;
mod sgf;
mod source;
mod style;

use std::borrow::Cow;

pub use problems::{ProblemLine, read_problems};

use super::game_record::Record;
use crate::{Notation, TextError};
use games::Games;
use source::{Format, Source, narrowed};

/// The games in `text`, one at a time, for the game that begins at `start`.
///
/// It reads saved games, other PGN, PDN, SGF, CSV, lists of moves, positions and drawn boards, in any mixture.
/// A game that cannot be read in full is an error, and those after it are still read. Text around a game
/// becomes its tags and comments, and the [warning](Record::warning) names any that may have meant more.
///
/// One game may have 4 MB of text, 250,000 moves, comments, marks and tags, and variations 1,000 deep.
pub fn read<'a, G: Notation>(
    start: &G,
    text: &'a str,
) -> impl Iterator<Item = Result<Record<G>, TextError>> + use<'a, G> {
    read_cow(start, text.into())
}

/// As [`read`], for a text that the iterator may have to keep.
pub fn read_cow<'a, G: Notation>(
    start: &G,
    text: Cow<'a, str>,
) -> impl Iterator<Item = Result<Record<G>, TextError>> + use<'a, G> {
    let (text, mut games, mut place) = (narrowed(text), Games::new(start), (0, 1));
    std::iter::from_fn(move || {
        let mut source = Source { rest: &text[place.0..], line: place.1 };
        let draft = games.next_game(&mut source);
        place = (text.len() - source.rest.len(), source.line);
        Some(draft?.finish())
    })
}

/// How many games `text` holds, if it is nothing but sound saved games of this game. Writing them loses nothing.
pub fn count_saved_games<G: Notation>(start: &G, text: &str) -> Option<usize> {
    let (text, mut games, mut count) = (narrowed(text.into()), Games::new(start), 0);
    let mut source = Source::new(&text);
    while let Some(draft) = games.next_game(&mut source) {
        count += draft.finish().ok().filter(|_| !games.is_foreign).map(|_| 1)?;
    }
    (count > 0).then_some(count)
}

/// `text` from its first SGF or GGF game. One that a name or a comment quotes does not count.
pub fn from_first_properties(text: &str) -> Option<String> {
    let text = narrowed(text.into());
    let mut source = Source::new(&text);
    loop {
        match source.format()? {
            Format::Properties => return Some(source.rest.to_owned()),
            Format::Bare => drop(source.bare_line()),
            Format::Tags | Format::Remark => drop(source.remark()),
        }
    }
}
