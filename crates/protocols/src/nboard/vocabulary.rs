//! What both sides of NBoard call things.

use nply_session::erased::Move;

/// No game has more moves to look ahead.
pub(super) const MAX_DEPTH: u32 = 60;

pub(super) fn move_text(mv: &Move) -> String {
    if mv.is_pass { "PA".to_owned() } else { mv.text.to_uppercase() }
}

/// The move in `F5`, `F5/1.5/0.2` or `f5 1.5 0.2`.
pub(super) fn move_part(text: &str) -> &str {
    text.trim_start().split(|c: char| c == '/' || c.is_whitespace()).next().unwrap_or_default()
}

/// The first word of a line, and the rest.
pub(super) fn split_word(line: &str) -> (&str, &str) {
    let line = line.trim();
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}
