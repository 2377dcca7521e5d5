//! The tokens of PGN's and PDN's movetext. A bare list of moves has the same, with more separators.

use crate::notation::text::plain_char;
use crate::notation::typed_moves::without_move_number;
use crate::record::reader::source::{Source, has_lost_bracket, is_quote, opens_properties, opens_tag, without_count};
use crate::record::reader::style::{Spelling, Style};

/// The most bytes of a move that has punctuation of its own.
const LONGEST_MOVE: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Token<'a> {
    /// One or more moves, or a result.
    Word(&'a str),
    /// `12.`. One that resumes after the first side's move, `12...`, counts as 13.
    Number(usize),
    /// `!?`, `(!)`, or a `*` that marks a forced move.
    Marks(&'a str),
    /// `$14`.
    Glyph(&'a str),
    /// In braces.
    Comment(&'a str),
    /// From `;`, `%` or `#` to the end of the line.
    Remark(&'a str),
    /// A `{` with no `}`.
    OpenComment,
    Open,
    Close,
}

/// How many bytes at the start of a text are a move with punctuation of its own, such as `(a1)`.
pub(crate) type OwnPunctuation<'f> = &'f dyn Fn(&str) -> Option<usize>;

#[derive(Clone, Copy)]
pub(crate) struct Tokens<'a> {
    pub(crate) source: Source<'a>,
    pub(crate) style: Style,
    pub(crate) is_bare: bool,
    /// How many variations are open.
    pub(crate) depth: usize,
    /// The text from the start of the last token.
    pub(crate) from: &'a str,
    /// The line breaks before the last token.
    pub(crate) breaks: usize,
    /// Whether the last token stands directly after a word.
    pub(crate) touches_word: bool,
    follows_word: bool,
    /// Whether this line's semicolons stand between moves.
    has_separating_semicolons: bool,
}

impl<'a> Tokens<'a> {
    pub(crate) fn pgn(source: Source<'a>, style: Style) -> Tokens<'a> {
        let (from, follows_word, touches_word) = (source.rest, false, false);
        let has_separating_semicolons = false;
        Tokens {
            source,
            style,
            is_bare: false,
            depth: 0,
            from,
            breaks: 0,
            touches_word,
            follows_word,
            has_separating_semicolons,
        }
    }

    pub(crate) fn bare(text: &'a str, style: Style) -> Tokens<'a> {
        Tokens { is_bare: true, ..Tokens::pgn(Source::new(text), style) }
    }

    /// The next token, unless the text ends or the next game begins.
    pub(crate) fn next_with(&mut self, own: OwnPunctuation<'_>) -> Option<Token<'a>> {
        let Source { rest: before, line } = self.source;
        let token = loop {
            self.source.take_while(is_separator);
            self.has_separating_semicolons &= self.source.line == line;
            (self.from, self.breaks) = (self.source.rest, self.source.line - line);
            self.touches_word = self.follows_word && self.from.len() == before.len();
            let first = self.source.peek().filter(|_| !self.is_at_next_game())?;
            let token = self.plain_word().or_else(|| self.number()).or_else(|| self.punctuated_move(own));
            match token.or_else(|| self.token(first)) {
                Some(token) => break token,
                None => self.skip_char(),
            }
        };
        self.follows_word = matches!(token, Token::Word(_) | Token::Marks(_));
        Some(token)
    }

    /// Whether `word`, the last token, names a side: `Black`, or `B` before a colon.
    pub(crate) fn is_side(&self, word: &str) -> bool {
        let is_initial = |name: &str| name.get(..1).is_some_and(|initial| initial.eq_ignore_ascii_case(word));
        let has_colon = self.source.peek() == Some(':');
        // Among numbers it may be part of a position.
        !self.style.has_numbers()
            && self.style.sides.iter().any(|name| name.eq_ignore_ascii_case(word) || (has_colon && is_initial(name)))
    }

    fn is_at_next_game(&self) -> bool {
        let rest = self.source.rest;
        let begins_line = || rest.starts_with('[') || has_lost_bracket(rest) || opens_properties(without_count(rest));
        !self.is_bare && (opens_tag(rest) || opens_properties(rest) || (self.breaks > 0 && begins_line()))
    }

    fn skip_char(&mut self) {
        self.source.take(self.source.rest.chars().next().map_or(0, char::len_utf8));
    }

    /// `None` for a character that only separates or decorates.
    fn token(&mut self, first: char) -> Option<Token<'a>> {
        Some(match first {
            '{' => self.comment(),
            ';' if self.is_bare && self.semicolons_separate() => return None,
            '%' | '#' if self.touches_word => self.word(),
            ';' | '%' | '#' => {
                self.skip_char();
                Token::Remark(self.source.take_to_line_end())
            }
            '(' => self.bracket(),
            ')' => {
                self.skip_char();
                self.depth = self.depth.saturating_sub(1);
                Token::Close
            }
            '$' => {
                self.skip_char();
                let is_glyph = !self.source.take_while(|c| c.is_ascii_digit()).is_empty();
                if is_glyph { Token::Glyph(self.taken()) } else { Token::Word(self.taken()) }
            }
            '*' if !self.touches_word => {
                self.source.take_while(|c| c == '*');
                // Several stars are emphasis, and mark nothing.
                if self.taken().chars().count() == 1 { Token::Word(self.taken()) } else { Token::Marks(self.taken()) }
            }
            '!' | '?' | '*' => Token::Marks(self.source.take_while(|c| matches!(c, '!' | '?' | '*'))),
            _ if self.is_sign(first) => return None,
            _ => self.word(),
        })
    }

    /// The text of the last token.
    pub(crate) fn taken(&self) -> &'a str {
        &self.from[..self.from.len() - self.source.rest.len()]
    }

    /// A letter, then letters and digits up to a space. Most tokens are such, and need no closer look.
    fn plain_word(&mut self) -> Option<Token<'a>> {
        let bytes = Some(self.from.as_bytes()).filter(|bytes| bytes[0].is_ascii_alphabetic())?;
        let end = bytes.iter().position(|byte| !byte.is_ascii_alphanumeric())?;
        bytes[end].is_ascii_whitespace().then(|| Token::Word(self.source.take(end)))
    }

    fn number(&mut self) -> Option<Token<'a>> {
        let (mut ahead, is_dot) = (self.source, |c| matches!(c, '.' | '…'));
        let digits = ahead.take_while(|c| c.is_ascii_digit());
        let is_bracketed = self.is_bare && self.depth == 0 && !digits.is_empty() && ahead.peek() == Some(')');
        let dots = ahead.take_while(|c| is_dot(c) || (is_bracketed && c == ')'));
        if dots.is_empty() {
            return None;
        }
        self.source = ahead;
        ahead.take_while(|c| c == ' ');
        let resumes = dots.chars().count() > 1 || dots == "…" || ahead.peek().is_some_and(is_dot);
        let value = digits.chars().filter_map(|c| plain_char(c).to_digit(10));
        let value = value.fold(0usize, |value, digit| value.saturating_mul(10).saturating_add(digit as usize));
        Some(Token::Number(value.saturating_add(usize::from(resumes && value > 0))))
    }

    fn punctuated_move(&mut self, own: OwnPunctuation<'_>) -> Option<Token<'a>> {
        let head = &self.from[..self.from.floor_char_boundary(LONGEST_MOVE)];
        let chunk = head.split(|c| is_separator(c) || c == '{').next()?;
        let is_punctuated = chunk.contains(|c: char| !c.is_alphanumeric() && c != '-') && !matches!(chunk, "(" | ")");
        Some(Token::Word(self.source.take(is_punctuated.then(|| own(chunk))??)))
    }

    fn bracket(&mut self) -> Token<'a> {
        self.skip_char();
        let mut ahead = self.source;
        let marks = ahead.take_while(|c| matches!(c, '!' | '?'));
        if marks.is_empty() || ahead.peek() != Some(')') {
            self.depth += 1;
            return Token::Open;
        }
        self.source = ahead;
        self.skip_char();
        Token::Marks(marks)
    }

    /// A comment ends at the first `}`. But one that has the start of a game and then a `{` in it was left open.
    fn comment(&mut self) -> Token<'a> {
        self.skip_char();
        let (text, mut next_game) = (self.source.rest, None);
        for (at, mark) in text.match_indices(['}', '｝', '{', '｛', '[', '(', '\n']) {
            let rest = &text[at..];
            match mark {
                "}" | "｝" => {
                    self.source.take(at + mark.len());
                    return Token::Comment(&text[..at]);
                }
                "{" | "｛" if next_game.is_some() => break,
                _ if opens_tag(rest) || opens_properties(rest) => next_game = next_game.or(Some(at)),
                _ => {}
            }
        }
        let end = next_game.map_or(text.len(), |at| text[..at].trim_end().len());
        self.source.take(end);
        Token::OpenComment
    }

    fn word(&mut self) -> Token<'a> {
        if self.style.spelling == Spelling::NumberPairs {
            self.take_squares();
        }
        if self.taken().is_empty() {
            self.skip_char();
        }
        let (this, splits_at_signs) = (*self, self.style.width > Some(1));
        self.source.take_while(|c| {
            let is_sign = || (splits_at_signs || matches!(c, ':' | '|')) && this.is_sign(c);
            c.is_alphanumeric() || !(is_separator(c) || ";{()[!?$*".contains(c) || is_sign())
        });
        // Of a link, only the last part may be moves.
        let is_link = self.is_bare && self.taken().starts_with("//");
        self.from = &self.from[self.taken().rfind('/').filter(|_| is_link).map_or(0, |at| at + 1)..];
        Token::Word(self.taken())
    }

    /// PDN lets spaces stand within a move, as in `5- 9` and `15 x 22`.
    fn take_squares(&mut self) {
        let mut ahead = self.source;
        while !ahead.take_while(|c| c.is_ascii_digit()).is_empty() {
            let is_first = self.taken().is_empty();
            self.source = ahead;
            ahead.skip_space();
            let joiner = ahead.take_while(|c| matches!(c, 'x' | 'X' | '×') || (is_first && c == '-'));
            if joiner.is_empty() && (self.source.peek() != Some(':') || ahead.take_while(|c| c == ':').len() != 1) {
                return;
            }
            if !joiner.is_empty() {
                ahead.skip_space();
            }
        }
    }

    /// Whether `c` is a bullet, a bar or a side's symbol. Next to numbers, an ASCII sign may mean a date or a score.
    fn is_sign(&self, c: char) -> bool {
        let is_symbol = !c.is_alphanumeric() && !c.is_control() && !"-.@/}…\u{fffd}\u{feff}".contains(c);
        self.is_bare && is_symbol && !(self.style.has_numbers() && c.is_ascii() && c != '|')
    }

    /// In bare text, semicolons separate if one of them is followed by moves.
    fn semicolons_separate(&mut self) -> bool {
        let is_moves = |part: &str| {
            let words = part.split(is_separator).map(without_move_number).filter(|word| !word.is_empty());
            let mut are_moves = words.map(|word| self.style.moves_in(word) > 0);
            let is_close = !part.starts_with(' ') && !self.style.has_numbers();
            !part.contains(':') && are_moves.next() == Some(true) && (is_close || are_moves.all(|it| it))
        };
        self.has_separating_semicolons = self.has_separating_semicolons
            || crate::plain_text({ self.source }.take_to_line_end()).split(';').any(is_moves);
        self.has_separating_semicolons
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.next_with(&|_| None)
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | '`' | '\u{feff}') || is_quote(c)
}
