//! From text to games.
//!
//! `parts` cuts a file into games that `pgn` or `sgf` parse, and lines that hold a `move_list`, a `position`, a
//! `drawn_board` or other text. `games` and `problems` put the parts together. Each game is a `draft`, and the moves of
//! PGN, CSV and bare text all reach it by `tokens` and `movetext`.

mod boundary;
mod csv_rows;
mod draft;
mod drawn_board;
mod games;
mod header;
mod limits;
mod loose_text;
mod move_list;
mod movetext;
mod parts;
mod pgn;
mod position;
mod problems;
mod result_tags;
mod sgf;
mod source;
mod style;
mod tokens;

use std::borrow::Cow;

pub use problems::{ProblemLine, read_problems};

use super::game_record::Record;
use crate::{Notation, TextError};
use games::Games;
use source::{Format, each};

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
    let mut games = Games::new(start);
    each(text, move |source| Some(games.next_game(source)?.finish()))
}

/// How many games `text` holds, if it is nothing but sound saved games of this game. Writing them loses nothing.
pub fn count_saved_games<G: Notation>(start: &G, text: &str) -> Option<usize> {
    let mut games = Games::new(start);
    let mut are_saved =
        each(text.into(), |source| Some(games.next_game(source)?.finish().is_ok() && !games.is_foreign));
    are_saved.try_fold(0, |count, is_saved| is_saved.then_some(count + 1)).filter(|&count| count > 0)
}

/// `text` from its first SGF or GGF game. One that a name or a comment quotes does not count.
pub fn from_first_properties(text: &str) -> Option<String> {
    let lines = each(text.into(), |source| {
        let found = (source.format()? == Format::Properties).then(|| source.rest.to_owned());
        if source.bare_line().is_none() {
            source.skip_space();
            source.take_while(|c| c != '\n');
        }
        Some(found)
    });
    lines.flatten().next()
}
