//! One game, with everything that its file said about it.

use std::fmt;

use super::notes::Notes;
use super::variations::comment_text;
use super::write::write;
use crate::{Game, History, Notation, Side, TextError, printable};

/// The games of a file in any format, one at a time. Each is read in full, or is an error.
pub type Records<'a, G> = Box<dyn Iterator<Item = Result<Record<G>, TextError>> + 'a>;

/// A game, who played it, and its tags, comments and variations.
///
/// It displays in the saved-game format. Several may be written to one file, one after another.
/// Move numbers count the turns of the first side. With `{:#}` they count the moves of both, as nply's screens do,
/// unless the game has [standard move numbers](Notation::STANDARD_MOVE_NUMBERS).
///
/// A comment or a variation belongs to the moves that lead to it. If `history` is changed to leave those,
/// they are written as a variation; if it gets another start, they are not written. A resignation and a
/// stated result hold only while the game ends where it did.
///
/// ```
/// # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/doctests/nim.rs")); }
/// # use {nim::Nim, nply::Side};
/// let start = Nim { stones: 9, turn: Side::First };
/// let mut record = nply::record::read(&start, "[Event \"Final\"] 1. 2 1 {too few} 2. 2").next().unwrap()?;
/// assert_eq!(record.tag("event"), Some("Final"));
///
/// let mut history = nply::History::new(start);
/// history.play_list("2 3")?;
/// record.continue_with(history);
/// assert!(record.to_string().contains("1. 2 3 (1... 1 {too few} 2. 2) *"));
/// # Ok::<(), nply::TextError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record<G: Game> {
    /// The starting position and the moves of the main line.
    pub history: History<G>,
    /// The players' names, by [`Side::index`]. An unknown name is empty.
    pub players: [String; 2],
    /// What a reader found odd without it spoiling the game, such as lines that it skipped.
    pub warning: Option<String>,
    pub(super) notes: Notes,
}

impl<G: Game> Record<G> {
    /// A record of `history`. Control characters in the names are replaced by escapes.
    pub fn new(history: History<G>, players: [impl AsRef<str>; 2]) -> Record<G> {
        Record {
            history,
            players: players.map(|name| printable(name.as_ref())),
            warning: None,
            notes: Notes::default(),
        }
    }
}

impl<G: Notation> Record<G> {
    /// The value of a tag, whose name may be in any letter case.
    ///
    /// What the record's fields give is no tag: the format, the game, the players, the starting
    /// position, and a result that follows from the moves.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.notes.tag(&self.history, name)
    }

    /// Sets a [tag](Record::tag). In a name, all but ASCII letters and digits becomes `_`.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        self.notes.set_tag(&self.history, name, Some(value));
    }

    /// Removes a [tag](Record::tag).
    pub fn remove_tag(&mut self, name: &str) {
        self.notes.set_tag(&self.history, name, None);
    }

    /// The side that resigned where the moves end.
    pub fn resigned(&self) -> Option<Side> {
        self.notes.resigned(&self.history)
    }

    /// Says who resigned where the moves end, if anyone. A change replaces any stated result.
    pub fn set_resigned(&mut self, side: Option<Side>) {
        self.notes.set_resigned(&self.history, side);
    }

    /// Makes `history` the main line. If the moves that it gives up have comments or variations,
    /// all those moves stay as a variation.
    pub fn continue_with(&mut self, history: History<G>) {
        self.notes.carry_over(&self.history, &history);
        self.history = history;
    }

    /// The comments on the last move of `line`, or on the game if the line has no moves.
    pub fn comments(&self, line: &History<G>) -> &[String] {
        self.notes.variations.find(line).map_or(&[], |node| &node.entry.comments)
    }

    /// Adds a comment on the last move of `line`, which becomes a variation unless it is on the main line.
    /// A line from another start is ignored.
    pub fn add_comment(&mut self, line: &History<G>, text: &str) {
        if line.start() == self.history.start()
            && let Some(text) = comment_text(text)
        {
            let node = self.notes.variations.grow(line, &mut Vec::new());
            self.notes.variations.nodes[node].entry.comments.push(text);
        }
    }
}

impl<G: Notation> fmt::Display for Record<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write(f, &self.history, &self.players, &self.notes)
    }
}
