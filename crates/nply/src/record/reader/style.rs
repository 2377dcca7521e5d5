//! What a game's moves look like, legal or not, by the legal moves of its start.

use crate::notation::text::plain_char;
use crate::notation::typed_moves::is_pass_word;
use crate::record::result::Stated;
use crate::{Notation, Side};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spelling {
    /// `4`: any number may be a move.
    Numbers,
    /// `11-15`.
    NumberPairs,
    /// `f5` or `Lb2`, with up to so many letters.
    Letters(usize),
}

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) spelling: Spelling,
    pub(super) width: Option<usize>,
    pub(super) sides: [&'static str; 2],
    has_margin: bool,
    /// Whether rolls stand among the moves, which then look like nothing in particular.
    pub(super) has_chance: bool,
}

impl Style {
    pub(super) fn of<G: Notation>(start: &G) -> Style {
        let moves: Vec<String> =
            start.moves().filter(|&mv| !G::is_pass(mv)).map(|mv| start.move_text_here(mv)).collect();
        let letters = || moves.iter().map(|mv| mv.matches(char::is_alphabetic).count());
        let spelling = if G::HAS_CHANCE || moves.iter().any(|mv| is_number(mv)) {
            Spelling::Numbers
        } else if letters().any(|count| count == 0) {
            Spelling::NumberPairs
        } else {
            Spelling::Letters(letters().max().unwrap_or(1))
        };
        let (width, sides) = (G::MOVE_WIDTH, Side::BOTH.map(G::side_name));
        Style { spelling, width, sides, has_margin: G::HAS_MARGIN, has_chance: G::HAS_CHANCE }
    }

    pub(super) fn has_numbers(self) -> bool {
        self.spelling == Spelling::Numbers
    }

    /// Whether `word` is a result, if it is no legal move. A mistyped `15-19` or `0-0` must not pass for one.
    pub(super) fn is_result(self, word: &str) -> bool {
        let has_letters = matches!(self.spelling, Spelling::Letters(_));
        match Stated::parse(word) {
            Some(Stated::BothLost) => self.has_margin || !has_letters,
            Some(Stated::Points([first, second])) => {
                self.has_margin || has_letters || first.checked_add(second) == Some(2)
            }
            stated => stated.is_some(),
        }
    }

    /// How many moves `word` looks like. A few of them may be mistyped.
    pub(super) fn moves_in(self, word: &str) -> usize {
        let numbers = || word.split(['-', 'x', 'X', '×', ':']).map(str::trim);
        match self.spelling {
            _ if word != "--" && is_pass_word(word) => 1,
            Spelling::Numbers => {
                let digits = word.bytes().filter(u8::is_ascii_digit).count();
                let is_moves = 2 * digits > word.matches(|c| c != '-').count()
                    && Stated::parse(word).is_none_or(|it| matches!(it, Stated::Points(_)));
                usize::from(is_moves) * self.width.map_or(1, |width| digits / width.max(1))
            }
            Spelling::NumberPairs if word.starts_with(|c: char| c.is_ascii_digit()) => {
                let mut squares = numbers().map(|part| part.bytes().take_while(u8::is_ascii_digit).count());
                let is_move = numbers().count() > 1 && squares.all(|digits| (1..=2).contains(&digits));
                usize::from(is_move && !self.is_result(word))
            }
            Spelling::NumberPairs => squares_in(word, 1),
            Spelling::Letters(letters) => squares_in(word, letters),
        }
    }

    /// Whether any word of `text` looks like moves.
    pub(super) fn mentions_move(self, text: &str) -> bool {
        text.split(|c: char| !c.is_alphanumeric() && c != '-').any(|word| self.moves_in(word) > 0)
    }

    /// What stands between the signs of a bare word, such as `●f5` or `B:f5|`, but for the names of sides.
    pub(super) fn between_signs(self, word: &str) -> impl Iterator<Item = &str> + Clone {
        // Among numbers, an ASCII sign may mean a date or a score, and a side may be part of a position.
        let is_sign = move |c: char| match (plain_char(c), self.spelling) {
            ('×' | ' ', Spelling::NumberPairs) => false,
            (c, Spelling::Numbers) if c.is_ascii() => c == '|',
            (c, _) => !c.is_alphanumeric() && !c.is_control() && !"-.@/}?*$\u{fffd}".contains(c),
        };
        word.split_inclusive(is_sign).filter_map(move |signed| {
            let part = signed.trim_end_matches(is_sign);
            let is_initial = |name: &str| signed.ends_with([':', '：']) && name.get(..1) == Some(&part.to_uppercase());
            let is_side = self.sides.iter().any(|name| name.eq_ignore_ascii_case(part) || is_initial(name));
            (!part.is_empty() && (self.has_numbers() || !is_side)).then_some(part)
        })
    }
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// How often a letter is followed by a short number, if most of `word` is such squares.
fn squares_in(word: &str, letters_in_move: usize) -> usize {
    let bytes = word.as_bytes();
    let is_square = |at: &usize| {
        let digits = bytes[at + 1..].iter().take(4).take_while(|byte| byte.is_ascii_digit()).count();
        bytes[*at].is_ascii_alphabetic() && (1..4).contains(&digits)
    };
    let (squares, letters) = ((0..bytes.len()).filter(is_square).count(), word.matches(char::is_alphabetic).count());
    if 2 * squares > letters || squares * letters_in_move >= letters || squares >= 4 { squares } else { 0 }
}
