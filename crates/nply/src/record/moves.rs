//! One line of moves, and trying it out from a position.

use super::annotations::play_main_line;
use super::looks::{Look, Looks};
use super::result::Stated;
use crate::{History, Notation, TextError};

/// What a line holds if it is part of a list of moves.
#[derive(Default)]
pub(super) struct Moves {
    pub(super) text: String,
    /// The number that starts the line.
    pub(super) number: Option<u32>,
    /// Where the text goes on after that number.
    after_number: usize,
}

impl Moves {
    /// The moves in a line's `text` and its `note`, without any label before them.
    pub(super) fn of(text: &str, note: &str, looks: &Looks) -> Moves {
        let mut text = looks.after_label(text, Look::Moves).unwrap_or(text).trim().to_owned();
        // Semicolons with nothing but moves between them separate those, and start no comment.
        let has_moves = note.split(';').any(|item| looks.is_mostly_moves(item));
        if has_moves && !note.contains(':') && !looks.has_numeric_moves() {
            text = format!("{text} {}", note.replace(';', " "));
        }
        let ends_number =
            |c: char| matches!(c, '.' | ')') || (!looks.has_numeric_moves() && matches!(c, ':' | ',' | ' ' | '\t'));
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = text[..text.len() - rest.len()].parse().ok().filter(|_| rest.starts_with(ends_number));
        let after_number = number.map_or(0, |_| text.len() - rest.trim_start_matches(ends_number).len());
        Moves { text, number, after_number }
    }

    pub(super) fn without_number(self) -> Moves {
        Moves { text: self.text[self.after_number..].to_owned(), ..Moves::default() }
    }

    /// The position after the moves, which a result may close, if they are legal.
    pub(super) fn played_from<G: Notation>(&self, position: &G) -> Option<G> {
        let played = |text: &str| {
            let (before, last) = last_word(text);
            after(position, text).ok().or_else(|| Stated::parse(last).and_then(|_| after(position, before).ok()))
        };
        played(&self.text).or_else(|| self.number.and_then(|_| played(&self.text[self.after_number..])))
    }

    /// How many of the first few moves can be played from `position`.
    pub(super) fn legal_lead<G: Notation>(&self, position: &G) -> usize {
        legal_lead(position, &self.text[self.after_number..])
    }
}

/// What comes before the last word of `text`, and that word.
pub(super) fn last_word(text: &str) -> (&str, &str) {
    let text = text.trim_end();
    text.rsplit_once(|c: char| c.is_whitespace() || c == ',').unwrap_or(("", text))
}

/// The position after the moves in `text`, which is empty or has at least one.
pub(super) fn after<G: Notation>(position: &G, text: &str) -> Result<G, TextError> {
    let mut history = History::new(position.clone());
    play_main_line(&mut history, text)?;
    // A row of empty cells reads as nothing but separators.
    if history.moves().is_empty() && !text.trim().is_empty() {
        return Err(TextError::new("there is no move in it"));
    }
    Ok(history.position().clone())
}

fn legal_lead<G: Notation>(position: &G, text: &str) -> usize {
    let played = |end: usize| {
        let mut history = History::new(position.clone());
        history.play_list(&text[..end]).map_or(0, |()| history.moves().len())
    };
    text.char_indices().take(32).map(|(at, character)| played(at + character.len_utf8())).max().unwrap_or(0)
}

/// Whether `text`, which is neither a position nor a legal list of moves, is no attempt at one either.
pub(super) fn is_prose<G: Notation>(start: &G, text: &str, looks: &Looks) -> bool {
    let is_run_of_moves =
        |word: &str| word.len() >= 8 && word.chars().all(char::is_alphanumeric) && looks.is_mostly_moves(word);
    looks.classify(text) == Look::Prose
        && !text.split_whitespace().any(is_run_of_moves)
        // "2024 finals" starts with a legal move if moves are digits.
        && (looks.has_numeric_moves() || legal_lead(start, text) == 0)
}
