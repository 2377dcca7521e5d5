//! What each token of the movetext does to the game.

use std::borrow::Cow;

use super::tokens::{Token, Tokens};
use crate::notation::typed_moves::{bad_move, split_joined, split_word};
use crate::record::reader::draft::Draft;
use crate::record::reader::style::{Spelling, is_number};
use crate::record::variations::comment_text;
use crate::{History, Notation, TextError, plain_text};

/// How many tokens are consulted on a move that could be several, and how many lines of play are followed.
const LOOK_AHEAD: usize = 200;
/// PGN's glyph for a forced move, which PDN once marked with a star.
const FORCED: &str = "$7";

impl<G: Notation> Draft<G> {
    pub(crate) fn next_token<'a>(&self, tokens: &mut Tokens<'a>) -> Option<Token<'a>> {
        let is_sound = self.failure.is_none();
        tokens.next_with(&|text| is_sound.then(|| punctuated_move(self.history.position(), text))?)
    }

    /// Whether `word` is a legal move here.
    pub(crate) fn accepts(&self, word: &str) -> bool {
        self.failure.is_none() && self.history.position().parse_move(word).is_ok()
    }

    pub(crate) fn take(&mut self, token: Token<'_>, tokens: &Tokens<'_>) {
        if self.failure.is_some() {
            // Only the end of the game is still of interest.
            match token {
                Token::Word(word) if tokens.depth == 0 && tokens.style.is_result(word) => {
                    self.closing = Some(word.into())
                }
                Token::Word(_) | Token::Number(_) => self.closing = None,
                _ => {}
            }
            return;
        }
        match token {
            _ if self.unplayed.is_some() => self.leave_unplayed(token, tokens),
            Token::Word(word) if word.is_ascii() => self.word(word, tokens),
            Token::Word(word) => self.word(&plain_text(word), tokens),
            Token::Number(number) => self.last_number = Some(number),
            // Outside PDN, question marks on their own stand for a move that was not known.
            Token::Marks(marks) if is_unknown_move(marks, tokens) => self.word(marks, tokens),
            Token::Marks(marks) => self.mark(&plain_text(marks)),
            Token::Glyph(glyph) => self.add_glyph(&plain_text(glyph)),
            Token::Comment(text) => self.comment(text),
            Token::Remark(text) => {
                if tokens.touches_word && text.split([';', ' ']).next().is_some_and(|word| self.accepts(word)) {
                    self.warnings.add(format!("`;{text:.24}` is a comment, and is not played"));
                }
                self.remark(text);
            }
            Token::OpenComment => self.fail(bad_move(self.written + 1, "{", "the comment is never closed")),
            Token::Open => self.open_variation(),
            Token::Close if self.depth() > 0 => self.close_variation(),
            Token::Close => self.fail(bad_move(self.written + 1, ")", "no variation is open")),
        }
    }

    fn mark(&mut self, marks: &str) {
        if marks.matches('*').count() == 1 {
            self.add_glyph(FORCED);
        }
        self.judge(&marks.replace('*', ""));
    }

    fn word(&mut self, word: &str, tokens: &Tokens<'_>) {
        // No result starts with a letter, and most moves do.
        let is_move = self.closing.is_none() && word.starts_with(|c: char| c.is_ascii_alphabetic());
        if is_move && self.play_all(split_word(word, G::MOVE_WIDTH)).is_ok() {
            return;
        }
        let result: Cow<str> = if word.contains(' ') { word.replace(' ', "").into() } else { word.into() };
        let is_announced = self.announced.as_deref() == Some(&result);
        let is_result = self.depth() == 0 && (is_announced || tokens.style.is_result(&result));
        let played = match &self.closing {
            Some(closing) => Err((0, bad_move(self.written + 1, word, &format!("it follows the result, {closing}")))),
            // Where moves are digits, the result in the tags may read as moves.
            None if is_result && is_announced && G::MOVE_WIDTH.is_some() => Err((0, TextError::new(""))),
            None => self.play_word(word, tokens),
        };
        match played {
            Ok(()) => {}
            Err(_) if is_result => drop(self.closing.get_or_insert(result.into_owned())),
            Err(_) if self.take_label(word, tokens) => {}
            Err(_) if word.to_ascii_uppercase().starts_with("/FEN") => {
                self.fail(bad_move(self.written + 1, "/FEN", "a new position among the moves is not supported"));
            }
            Err((_, reason)) if self.depth() > 0 => {
                self.warnings.add(format!("a variation is kept as a comment from its {reason}"));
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
        if tokens.style.has_numbers() && G::MOVE_WIDTH == Some(1) && is_grouped(word) {
            let reason = "it may be a date or a score; put a hyphen between all moves or none";
            return Err((0, bad_move(self.written + 1, word, reason)));
        }
        let Err(error) = self.play_all(split_word(word, G::MOVE_WIDTH)) else { return Ok(()) };
        if let Some(mv) = only_fitting_move(self.history.position(), word, *tokens) {
            return self.play_all([self.history.position().move_text_here(mv).as_str()].into_iter());
        }
        if !tokens.is_bare || G::MOVE_WIDTH.is_some() {
            return Err(error);
        }
        self.play_all(split_joined(word)).map_err(|joined| if joined.0 > 0 { joined } else { error })
    }

    /// Whether `word` is a side's name, or a move number with no dot. Numbers must count up,
    /// so that half a move is not taken for one; some programs count 1, 3, 5.
    fn take_label(&mut self, word: &str, tokens: &Tokens<'_>) -> bool {
        if let Some(number) = word.parse::<usize>().ok().filter(|_| is_number(word) && !tokens.style.has_numbers()) {
            let counts_up = matches!(number.checked_sub(self.last_number.unwrap_or(0)), Some(1 | 2));
            let is_first = self.written == 0 || self.last_number.is_some();
            let heads_move = matches!({ *tokens }.next(), Some(Token::Word(next)) if !is_number(next));
            self.last_number = Some(number);
            return counts_up && is_first && heads_move;
        }
        tokens.is_bare && tokens.is_side(word)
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
        self.limit_depth(tokens.depth);
        self.unplayed = Some((text + " ", depth));
    }
}

fn is_unknown_move(marks: &str, tokens: &Tokens<'_>) -> bool {
    let is_alone = !tokens.touches_word && !tokens.from.starts_with('(');
    is_alone && marks.bytes().all(|mark| mark == b'?') && tokens.style.spelling != Spelling::NumberPairs
}

/// Whether hyphens divide the digits of `word` into anything but single moves.
fn is_grouped(word: &str) -> bool {
    word.contains('-') && word.contains(|c: char| c.is_ascii_digit()) && word.split('-').any(|part| part.len() != 1)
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
