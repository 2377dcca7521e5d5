//! What each token of the movetext does to the game.

use super::draft::Draft;
use super::limits;
use super::style::is_number;
use super::tokens::{Token, Tokens};
use crate::notation::typed_moves::{bad_move, split_joined, split_word};
use crate::record::result::Stated;
use crate::record::variations::comment_text;
use crate::{History, Notation, Side, TextError, plain_text};

/// How many tokens are consulted on a move that could be several, and how many lines of play are followed.
const LOOK_AHEAD: usize = 200;
/// PGN's glyph for a forced move, which PDN once marked with a star.
const FORCED: &str = "$7";

impl<G: Notation> Draft<G> {
    pub(super) fn next_token<'a>(&self, tokens: &mut Tokens<'a>) -> Option<Token<'a>> {
        tokens.next_with(&|text| self.failure.is_none().then(|| punctuated_move(self.history.position(), text))?)
    }

    /// Whether `word` is a legal move here.
    pub(super) fn accepts(&self, word: &str) -> bool {
        self.failure.is_none() && self.history.position().parse_move(word).is_ok()
    }

    pub(super) fn take(&mut self, token: Token<'_>, tokens: &Tokens<'_>) {
        match token {
            // After an error, only the end of the game is still of interest.
            Token::Word(word) if self.failure.is_some() => {
                self.closing = (tokens.depth == 0 && tokens.style.is_result(word)).then(|| word.into());
            }
            _ if self.failure.is_some() => {}
            _ if self.unplayed.is_some() => self.leave_unplayed(token, tokens),
            Token::Word(word) if word.is_ascii() => self.word(word, tokens),
            Token::Word(word) => self.word(&plain_text(word), tokens),
            Token::Number(number) => self.last_number = number,
            Token::Marks(marks) => {
                // Several stars are emphasis, and mark nothing.
                if marks.matches(['*', '＊']).count() == 1 {
                    self.take(Token::Glyph(FORCED), tokens);
                }
                self.judge(&plain_text(marks).replace('*', ""));
            }
            Token::Glyph(glyph) if self.count(0, 1) => self.entry().glyphs.push(plain_text(glyph)),
            Token::Glyph(_) => {}
            Token::Comment(text) => self.comment(text),
            Token::Remark(text) => {
                let word = text.split([';', ' ']).next().unwrap_or_default();
                if tokens.taken().starts_with(';') && split_word(word, G::MOVE_WIDTH).take(1).any(|it| self.accepts(it))
                {
                    self.warn(format!("`;{text:.24}` is a comment, and is not played"));
                }
                if !self.take_resignation(text) {
                    self.comment(text);
                }
            }
            Token::OpenComment => self.refuse("{", "the comment is never closed"),
            Token::Open => self.open_variation(),
            Token::Close => self.close_variation(),
        }
        limits::check(0, 0, tokens.depth).unwrap_or_else(|error| self.fail(error));
    }

    /// Whether `remark` is the line by which a saved game says who resigned.
    pub(super) fn take_resignation(&mut self, remark: &str) -> bool {
        let says = |&side: &Side| remark.trim().eq_ignore_ascii_case(&format!("{} resigned", G::side_name(side)));
        let was_open = self.resigned.is_none();
        self.resigned = self.resigned.or(Side::BOTH.into_iter().find(says));
        was_open && self.resigned.is_some()
    }

    fn word(&mut self, word: &str, tokens: &Tokens<'_>) {
        // No result starts with a letter, and most moves do.
        let is_move = self.closing.is_none() && word.starts_with(|c: char| c.is_ascii_alphabetic());
        if is_move && self.play_all(split_word(word, G::MOVE_WIDTH)).is_ok() {
            return;
        }
        let result = word.replace(' ', "");
        let is_announced = Stated::parse(&result).is_some() && self.tags.get("Result") == Some(&result);
        let is_result = self.branches.is_empty() && (is_announced || tokens.style.is_result(&result));
        let played = match &self.closing {
            Some(closing) => Err((0, bad_move(self.written + 1, word, &format!("it follows the result, {closing}")))),
            // Where moves are digits, the result in the tags may read as moves.
            None if is_result && is_announced && G::MOVE_WIDTH.is_some() => return self.closing = Some(result),
            None => self.play_word(word, tokens),
        };
        match played {
            Ok(()) => {}
            Err(_) if is_result => drop(self.closing.get_or_insert(result)),
            Err(_) if self.take_number(word, tokens) => {}
            Err(_) if word.to_ascii_uppercase().starts_with("/FEN") => {
                self.refuse("/FEN", "a new position among the moves is not supported");
            }
            Err((_, reason)) if !self.branches.is_empty() => {
                self.warn(format!("a variation is kept as a comment from its {reason}"));
                self.unplayed = Some((format!("{word} "), tokens.depth));
            }
            Err((legal, reason)) => {
                (self.written, self.closing) = (self.written + legal, None);
                self.fail(reason);
            }
        }
    }

    /// Plays all the moves of `word`, or none. The error comes with how many were legal.
    fn play_word(&mut self, word: &str, tokens: &Tokens<'_>) -> Result<(), (usize, TextError)> {
        let is_grouped =
            word.contains('-') && word.contains(char::is_numeric) && word.split('-').any(|it| it.len() != 1);
        if tokens.style.has_numbers() && G::MOVE_WIDTH == Some(1) && is_grouped {
            let reason = "it may be a date or a score; put a hyphen between all moves or none";
            return Err((0, bad_move(self.written + 1, word, reason)));
        }
        let Err(error) = self.play_all(split_word(word, G::MOVE_WIDTH)) else { return Ok(()) };
        if let Some(mv) = only_fitting_move(self.history.position(), word, *tokens) {
            return self.play_all([self.history.position().move_text_here(mv).as_str()].into_iter());
        }
        // Bare text may also have signs and sides, and join moves that have no fixed width.
        let parts = tokens.style.between_signs(word);
        match G::MOVE_WIDTH {
            _ if !tokens.is_bare => Err(error),
            Some(_) => self.play_all(parts.flat_map(|part| split_word(part, G::MOVE_WIDTH))),
            None if self.play_all(parts.clone()).is_ok() => Ok(()),
            None => self.play_all(parts.flat_map(split_joined)).map_err(|it| if it.0 > 0 { it } else { error }),
        }
    }

    /// Whether `word` is a move number with no dot. Numbers must count up, so that half a move is not taken for one;
    /// some programs count 1, 3, 5.
    fn take_number(&mut self, word: &str, tokens: &Tokens<'_>) -> bool {
        let Some(number) = word.parse::<usize>().ok().filter(|_| is_number(word)) else { return false };
        let last = std::mem::replace(&mut self.last_number, number);
        let counts_up = matches!(number.checked_sub(last), Some(1 | 2)) && (last > 0 || self.written == 0);
        counts_up
            && !tokens.style.has_numbers()
            && matches!({ *tokens }.next(), Some(Token::Word(it)) if !is_number(it))
    }

    /// Gathers the rest of a variation that cannot be played, as text.
    fn leave_unplayed(&mut self, token: Token<'_>, tokens: &Tokens<'_>) {
        let Some((mut text, depth)) = self.unplayed.take() else { return };
        match token {
            Token::Close if tokens.depth < depth => {
                self.close_variation();
                return self.comment(&text);
            }
            Token::Comment(comment) | Token::Remark(comment) => text.extend(comment_text(comment)),
            _ => text += tokens.taken(),
        }
        self.unplayed = Some((text + " ", depth));
    }
}

/// How much of `text` has the punctuation of a legal move. Marks and brackets may follow that.
fn punctuated_move<G: Notation>(position: &G, text: &str) -> Option<usize> {
    fn punctuation(text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|&c| !c.is_alphanumeric() && c != '-')
    }
    let mut moves: Vec<String> = position.moves().map(|mv| position.move_text_here(mv)).collect();
    moves.retain(|mv| punctuation(mv).next().is_some());
    let mut lengths = (text.trim_end_matches([')', '!', '?']).len().max(1)..=text.len()).rev();
    lengths.find(|&length| moves.iter().any(|mv| punctuation(mv).eq(punctuation(&text[..length]))))
}

/// Of the moves that `word` may be short for, the only one after which the next moves are legal.
fn only_fitting_move<G: Notation>(position: &G, word: &str, ahead: Tokens<'_>) -> Option<G::Move> {
    let start = |mv| (mv, position.play(mv));
    let mut lines: Vec<(G::Move, G)> = position.moves_written_as(word).into_iter().map(start).collect();
    let (depth, mut ahead) = (ahead.depth, ahead);
    for _ in 0..LOOK_AHEAD {
        let &(first, _) = lines.first()?;
        if lines.iter().all(|&(mv, _)| mv == first) {
            return Some(first);
        }
        let Token::Word(text) = ahead.next().filter(|_| ahead.depth >= depth)? else { continue };
        if ahead.depth == depth && !is_number(text) {
            let follow = |(mv, position): (G::Move, G)| {
                let only = History::new(position.clone()).play_text(text).ok();
                let moves = only.map_or_else(|| position.moves_written_as(text), |only| vec![only]);
                moves.into_iter().map(move |next| (mv, position.play(next)))
            };
            lines = Some(lines.into_iter().flat_map(follow).collect::<Vec<_>>()).filter(|it| it.len() <= LOOK_AHEAD)?;
        }
    }
    None
}
