//! The tokens of PGN's and PDN's movetext. A bare list of moves has the same.

use super::source::{Format, Source, is_quote, opens_properties, opens_tag};
use super::style::{Spelling, Style};
use crate::notation::typed_moves::without_move_number;
use crate::plain_text;

/// The most bytes of a move that has punctuation of its own.
const LONGEST_MOVE: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'a> {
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

#[derive(Clone, Copy)]
pub(super) struct Tokens<'a> {
    pub(super) source: Source<'a>,
    /// Where the last token starts.
    pub(super) start: Source<'a>,
    pub(super) style: Style,
    /// How many variations are open.
    pub(super) depth: usize,
    pub(super) is_bare: bool,
    /// Whether semicolons stand between moves, and so start no comment.
    semicolons: bool,
    follows_word: bool,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(source: Source<'a>, style: Style) -> Tokens<'a> {
        Tokens { source, start: source, style, depth: 0, is_bare: false, semicolons: false, follows_word: false }
    }

    /// In bare text, semicolons separate if one of them is followed by nothing but moves.
    pub(super) fn bare(text: &'a str, style: Style) -> Tokens<'a> {
        let is_moves = |part: &str| {
            let words = || part.split(is_separator).map(without_move_number).filter(|word| !word.is_empty());
            !part.contains(':') && words().count() > 0 && words().all(|word| style.moves_in(word) > 0)
        };
        let semicolons = !text.starts_with(['%', '#']) && plain_text(text).split(';').skip(1).any(is_moves);
        Tokens { is_bare: true, semicolons, ..Tokens::new(Source { rest: text, line: 1 }, style) }
    }

    /// The next token, unless the text ends or the next game begins. `own` says how many bytes at the start of a text
    /// are a move with punctuation of its own, such as `(a1)`.
    pub(super) fn next_with(&mut self, own: &dyn Fn(&str) -> Option<usize>) -> Option<Token<'a>> {
        let (line, semicolons) = (self.source.line, self.semicolons);
        let touches_word = self.source.take_while(|c| is_separator(c) || (c == ';' && semicolons)).is_empty();
        self.start = self.source;
        let first = self.source.peek().filter(|_| !self.is_at_next_game(self.source.line > line))?;
        let token = self.plain_word().or_else(|| self.number()).or_else(|| self.punctuated_move(own));
        let token = token.unwrap_or_else(|| self.token(first, touches_word && self.follows_word));
        self.follows_word = matches!(token, Token::Word(_) | Token::Marks(_));
        Some(token)
    }

    /// The text of the last token.
    pub(super) fn taken(&self) -> &'a str {
        &self.start.rest[..self.start.rest.len() - self.source.rest.len()]
    }

    fn is_at_next_game(&self, starts_line: bool) -> bool {
        let rest = self.source.rest;
        let begins_line = || rest.starts_with('[') || self.source.format() != Some(Format::Bare);
        !self.is_bare && (opens_tag(rest) || opens_properties(rest) || (starts_line && begins_line()))
    }

    fn token(&mut self, first: char, touches_word: bool) -> Token<'a> {
        self.source.take(self.source.rest.ceil_char_boundary(1));
        match first {
            '{' => self.comment(),
            '%' | '#' if touches_word => self.word(),
            ';' | '%' | '#' => Token::Remark(self.source.take_while(|c| c != '\n')),
            '(' => self.bracket(),
            ')' => {
                self.depth = self.depth.saturating_sub(1);
                Token::Close
            }
            '$' if !self.source.take_while(|c| c.is_ascii_digit()).is_empty() => Token::Glyph(self.taken()),
            '!' | '?' | '*' => {
                self.source.take_while(|c| matches!(c, '!' | '?' | '*'));
                // On its own, a star is a result. Outside PDN, question marks then stand for a move that was not known.
                let marks = plain_text(self.taken());
                let is_unknown = marks.bytes().all(|mark| mark == b'?') && self.style.spelling != Spelling::NumberPairs;
                let is_word = !touches_word && (marks == "*" || is_unknown);
                if is_word { Token::Word(self.taken()) } else { Token::Marks(self.taken()) }
            }
            _ => self.word(),
        }
    }

    /// A letter, then letters and digits up to a space. Most tokens are such, and need no closer look.
    fn plain_word(&mut self) -> Option<Token<'a>> {
        let bytes = Some(self.source.rest.as_bytes()).filter(|bytes| bytes[0].is_ascii_alphabetic())?;
        let end = bytes.iter().position(|byte| !byte.is_ascii_alphanumeric())?;
        bytes[end].is_ascii_whitespace().then(|| Token::Word(self.source.take(end)))
    }

    fn number(&mut self) -> Option<Token<'a>> {
        let (mut ahead, is_dot) = (self.source, |c| matches!(c, '.' | '…'));
        let digits = ahead.take_while(|c| c.is_ascii_digit());
        let takes_bracket = self.is_bare && self.depth == 0 && !digits.is_empty();
        let dots = Some(ahead.take_while(|c| is_dot(c) || (takes_bracket && c == ')'))).filter(|it| !it.is_empty())?;
        self.source = ahead;
        let resumes = dots.chars().count() > 1 || dots == "…" || ahead.rest.starts_with(" .");
        let value: usize = digits.parse().or_else(|_| plain_text(digits).parse()).unwrap_or(0);
        Some(Token::Number(value.saturating_add(usize::from(resumes && value > 0))))
    }

    fn punctuated_move(&mut self, own: &dyn Fn(&str) -> Option<usize>) -> Option<Token<'a>> {
        let head = &self.source.rest[..self.source.rest.floor_char_boundary(LONGEST_MOVE)];
        let chunk = head.split(|c| is_separator(c) || c == '{').next()?;
        let is_punctuated = chunk.contains(|c: char| !c.is_alphanumeric() && c != '-') && !matches!(chunk, "(" | ")");
        Some(Token::Word(self.source.take(is_punctuated.then(|| own(chunk))??)))
    }

    fn bracket(&mut self) -> Token<'a> {
        let mut ahead = self.source;
        let marks = ahead.take_while(|c| matches!(c, '!' | '?'));
        if marks.is_empty() || !ahead.rest.starts_with(')') {
            self.depth += 1;
            return Token::Open;
        }
        self.source.take(marks.len() + 1);
        Token::Marks(marks)
    }

    /// A comment ends at the first `}`. But one that has the start of a game and then a `{` in it was left open.
    fn comment(&mut self) -> Token<'a> {
        let (text, mut next_game) = (self.source.rest, None);
        for (at, mark) in text.match_indices(['}', '｝', '{', '｛', '[', '(']) {
            match mark {
                "}" | "｝" => return Token::Comment(&self.source.take(at + mark.len())[..at]),
                "{" | "｛" if next_game.is_some() => break,
                _ if opens_tag(&text[at..]) || opens_properties(&text[at..]) => next_game = next_game.or(Some(at)),
                _ => {}
            }
        }
        self.source.take(text[..next_game.unwrap_or(text.len())].trim_end().len());
        Token::OpenComment
    }

    fn word(&mut self) -> Token<'a> {
        // PDN lets spaces stand within a move, as in `5- 9` and `15 x 22`.
        let (mut ahead, mut joiners) = (self.start, "-xX×");
        while self.style.spelling == Spelling::NumberPairs && !ahead.take_while(|c| c.is_ascii_digit()).is_empty() {
            self.source = ahead;
            ahead.skip_space();
            if ahead.take_while(|c| joiners.contains(c)).is_empty() {
                break;
            }
            ahead.skip_space();
            joiners = "xX×";
        }
        self.source.take_while(|c| c.is_alphanumeric() || !(is_separator(c) || ";{()[!?$*".contains(c)));
        Token::Word(self.taken())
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
