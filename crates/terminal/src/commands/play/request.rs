//! What a person can type: a move, or a word such as `undo`.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use nply::{Notation, plain_text};

use super::seating::LEVELS;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Request {
    /// Any text that is no command; it may yet prove not to be a move.
    Move(String),
    Hint,
    Undo,
    Redo,
    New,
    Level(u32),
    Save(Option<PathBuf>),
    Review,
    Show,
    Help,
    Quit,
}

impl Request {
    /// A legal move comes first, so that a game may call one of its moves `new`.
    pub(super) fn read<G: Notation>(text: &str, position: &G) -> Result<Request> {
        let text = text.trim();
        if position.parse_move(text).is_ok() { Ok(Request::Move(text.to_owned())) } else { Request::parse(text) }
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
            ("save", file) => Request::Save(Some(typed_path(file))),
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

/// A file's name with what a shell would have done to it: quotes removed, and `~` for the home folder.
pub(super) fn typed_path(text: &str) -> PathBuf {
    let unquoted = |quote: char| text.strip_prefix(quote)?.strip_suffix(quote);
    let text = unquoted('"').or_else(|| unquoted('\'')).unwrap_or(text);
    match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => PathBuf::from(text),
    }
}
