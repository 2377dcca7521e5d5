//! Moves and positions as text.

use crate::{Game, Side, printable};

/// A game whose moves and positions can be written and read.
pub trait Notation: Game {
    /// The game's name in commands and files: one word in lower case.
    const NAME: &'static str;

    /// How many characters every move but a pass takes, if all take the same.
    /// Lists of such moves need no separators.
    const MOVE_WIDTH: Option<usize> = None;

    /// The text of a move: one word, with no space or comma in it.
    fn move_text(mv: Self::Move) -> String;

    /// The text of the position, on one line. It must not read as a list of moves.
    fn position_text(&self) -> String;

    /// Reads what [`position_text`](Notation::position_text) writes, and refuses an impossible position.
    fn parse_position(text: &str) -> Result<Self, TextError>;

    /// Reads a move that is legal here, or says why the text is not one.
    ///
    /// By default it looks for the legal move with that text, in any letter
    /// case. For what people type use [`History::play_text`](crate::History::play_text),
    /// which tidies the text first.
    fn parse_move(&self, text: &str) -> Result<Self::Move, TextError> {
        let exact = self.moves().find(|&mv| Self::move_text(mv) == text);
        let loose = || self.moves().find(|&mv| Self::move_text(mv).to_lowercase() == text.to_lowercase());
        exact.or_else(loose).ok_or_else(|| {
            let legal: Vec<String> = self.moves().map(Self::move_text).collect();
            TextError::new(format!("not a legal move here; the legal moves are {}", legal.join(" ")))
        })
    }

    /// What players call a side.
    fn side_name(side: Side) -> &'static str {
        match side {
            Side::First => "First",
            Side::Second => "Second",
        }
    }
}

/// Why a text is not a move or a position. The message never holds a control character.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct TextError(String);

impl TextError {
    /// An error that gives `reason`, in lower case and with no full stop.
    pub fn new(reason: impl AsRef<str>) -> TextError {
        TextError(printable(reason.as_ref()))
    }
}
