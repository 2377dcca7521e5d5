//! What a person can type: a move, or a word such as `undo`.

use anyhow::{Result, anyhow};
use nply::plain_text;

use crate::door::AnyHistory;
use crate::seats::LEVELS;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Any text that is no command; it may yet prove not to be a move.
    Move(String),
    Hint,
    Undo,
    Redo,
    New,
    Level(u32),
    /// With the name of a file, as it was typed.
    Save(Option<String>),
    Review,
    Show,
    Help,
    Quit,
}

impl Request {
    /// A legal move comes first, so that a game may call one of its moves `new`.
    pub fn read(text: &str, history: &AnyHistory) -> Result<Request> {
        let text = text.trim();
        if history.parse_move(text).is_ok() { Ok(Request::Move(text.to_owned())) } else { Request::parse(text) }
    }

    fn parse(text: &str) -> Result<Request> {
        let (word, rest) = text.split_once(|c: char| c.is_whitespace() || c == ':').unwrap_or((text, ""));
        Ok(match (plain_text(word).to_lowercase().as_str(), rest.trim()) {
            ("hint", "") => Request::Hint,
            ("undo", "") => Request::Undo,
            ("redo", "") => Request::Redo,
            ("new", "" | "game") => Request::New,
            ("level", level) => Request::Level(parse_level(level)?),
            ("save", "") => Request::Save(None),
            ("save", file) => Request::Save(Some(file.to_owned())),
            ("review", "") => Request::Review,
            ("show" | "board" | "moves" | "transcript", "") => Request::Show,
            ("help" | "?", "") => Request::Help,
            ("quit" | "exit" | "q", "") => Request::Quit,
            _ => Request::Move(text.to_owned()),
        })
    }
}

fn parse_level(text: &str) -> Result<u32> {
    let level = plain_text(text).parse().ok().filter(|level| LEVELS.contains(level));
    level.ok_or_else(|| anyhow!("a level is a number from {} to {}, as in `level 3`", LEVELS.start(), LEVELS.end()))
}
