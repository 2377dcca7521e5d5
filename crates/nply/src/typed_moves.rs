//! Lists of moves as people type and paste them.

use crate::{History, Notation, TextError, plain_text};

/// The ways in which other programs write a pass, longest first.
const PASSES: [&str; 5] = ["pass", "@@@@", "pa", "ps", "--"];

impl<G: Notation> History<G> {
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

    /// Plays a list of moves. The error names the bad move and its number in
    /// the list, and leaves the game as it was.
    ///
    /// Spaces, commas and move numbers (`1.`, `1)`) may separate the moves, and so may
    /// hyphens or nothing where they have a [fixed width](Notation::MOVE_WIDTH).
    /// A forced pass is filled in between moves, never after the last one.
    pub fn play_list(&mut self, text: &str) -> Result<(), TextError> {
        let played = self.moves().len();
        let text = plain_text(text);
        let has_letters =
            || self.position().moves().all(|mv| self.position().move_text_here(mv).contains(char::is_alphabetic));
        for (index, token) in tokens(&text, G::MOVE_WIDTH, &has_letters).into_iter().enumerate() {
            if let Err(reason) = self.play_after_passes(token) {
                while self.moves().len() > played {
                    self.undo();
                }
                return Err(bad_move(index + 1, token, &reason.to_string()));
            }
        }
        Ok(())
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

/// The moves in `text`, without move numbers that have no dot (`1 f5 2 d6`) where moves are not numbers.
///
/// They must count up from a first word of 1, so that half a move is not taken for one.
fn tokens<'a>(text: &'a str, width: Option<usize>, has_letters: &dyn Fn() -> bool) -> Vec<&'a str> {
    let mut words: Vec<&str> = text.split(|c: char| c.is_whitespace() || matches!(c, ',' | '"')).collect();
    words.retain(|word| !word.is_empty());
    let number = |word: &str| word.trim_end_matches(':').parse::<usize>().ok();
    if words.len() > 1 && number(words[0]) == Some(1) && has_letters() {
        let mut last = 0;
        // Some programs number every other move: 1, 3, 5.
        words.retain(|word| {
            let next = number(word).filter(|&next| next == last + 1 || next == last + 2);
            last = next.unwrap_or(last);
            next.is_none()
        });
    }
    words.into_iter().flat_map(|word| split_word(word, width)).collect()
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
            word = without_move_number(word);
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
