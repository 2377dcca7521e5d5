//! Moves as people type them: one at a time, or joined in a word.

use crate::{History, Notation, TextError, plain_text};

/// The ways in which other programs write a pass, longest first.
const PASSES: [&str; 5] = ["pass", "@@@@", "pa", "ps", "--"];

impl<G: Notation> History<G> {
    /// A game that starts from the position in `text`, with the [counter](Notation::parse_with_counter) that it states.
    pub fn parse_start(text: &str) -> Result<History<G>, TextError> {
        G::parse_with_counter(text).map(|(start, plies)| History::with_counter(start, plies))
    }

    /// The text of the position after the first `plies` moves, with its counter unless that is 0.
    pub fn position_text_at(&self, plies: usize) -> String {
        match self.counter_at(plies) {
            0 => self.positions()[plies].position_text(),
            counter => self.positions()[plies].text_with_counter(counter),
        }
    }

    /// Plays one move as a person typed it, or says why it cannot be played.
    pub fn play_text(&mut self, text: &str) -> Result<G::Move, TextError> {
        self.play_plain(plain_text(text).trim())
    }

    fn play_plain(&mut self, text: &str) -> Result<G::Move, TextError> {
        if self.position().outcome().is_some() {
            return Err(TextError::new("the game is already over"));
        }
        let mv = match is_pass_word(text).then(|| self.forced_pass()).flatten() {
            _ if text.is_empty() => return Err(TextError::new("no move was given")),
            Some(pass) => pass,
            None => self.position().parse_move(text)?,
        };
        self.play(mv).map_err(|_| TextError::new("not a legal move here"))?;
        Ok(mv)
    }

    pub(crate) fn play_after_passes(&mut self, token: &str) -> Result<G::Move, TextError> {
        // The bound ends a game in which both sides would pass for ever.
        for _ in 0..8 {
            match self.play_plain(token) {
                Err(_) if self.forced_pass().is_some_and(|pass| self.play(pass).is_ok()) => {}
                result => return result,
            }
        }
        self.play_plain(token)
    }
}

/// The error for the move that a list counts as its `number`th.
pub(crate) fn bad_move(number: usize, text: &str, reason: &str) -> TextError {
    TextError::new(format!("move {number} (`{text:.24}`): {reason}"))
}

pub(crate) fn is_pass_word(text: &str) -> bool {
    PASSES.iter().any(|pass| pass.eq_ignore_ascii_case(text))
}

/// `word` without a leading `12.`, `12...` or `12)`.
pub(crate) fn without_move_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with(['.', ')']) { rest.trim_start_matches(['.', ')']) } else { word }
}

/// The moves in a run of text that has no spaces.
pub(crate) fn split_word(word: &str, width: Option<usize>) -> impl Iterator<Item = &str> {
    let mut word = without_move_number(word);
    std::iter::from_fn(move || {
        let Some(width) = width else {
            return Some(std::mem::take(&mut word)).filter(|whole| !whole.is_empty());
        };
        // Between hyphens, the pass `--` makes a run of three or four.
        let hyphens = word.bytes().take(4).take_while(|&byte| byte == b'-').count();
        word = &word[if hyphens == 1 { 1 } else { hyphens.saturating_sub(2) }..];
        if width > 1 {
            word = without_move_number(word.strip_prefix('/').unwrap_or(word));
        }
        let pass = PASSES.iter().find(|pass| word.get(..pass.len()).is_some_and(|w| w.eq_ignore_ascii_case(pass)));
        let length = match pass {
            Some(pass) => pass.len(),
            None => word.char_indices().nth(width.max(1)).map_or(word.len(), |(at, _)| at),
        };
        let (token, rest) = word.split_at(length);
        word = rest;
        Some(token).filter(|token| !token.is_empty())
    })
}

/// The moves of no fixed width in `h8i9g10` or `h8-i9`: one ends with its number, before a letter or a hyphen.
pub(crate) fn split_joined(word: &str) -> impl Iterator<Item = &str> {
    let mut rest = word;
    std::iter::from_fn(move || {
        rest = rest.strip_prefix('-').unwrap_or(rest);
        let ends = |pair: &[u8]| pair[0].is_ascii_digit() && (pair[1].is_ascii_alphabetic() || pair[1] == b'-');
        let piece;
        (piece, rest) = rest.split_at(rest.as_bytes().windows(2).position(ends).map_or(rest.len(), |at| at + 1));
        Some(piece).filter(|piece| !piece.is_empty())
    })
}
