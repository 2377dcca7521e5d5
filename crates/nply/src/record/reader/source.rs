//! A place in a file, and which format begins there.

use std::borrow::Cow;

use crate::notation::text::plain_char;
use crate::plain_text;

#[derive(PartialEq, Eq)]
pub(super) enum Format {
    /// PGN or PDN.
    Tags,
    /// SGF or GGF.
    Properties,
    Bare,
}

#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub(super) rest: &'a str,
    /// The number of the line in which `rest` starts, from 1.
    pub(super) line: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) text: &'a str,
    pub(super) start: Source<'a>,
    pub(super) follows_blank: bool,
}

impl Line<'_> {
    /// How messages name it.
    pub(super) fn name(&self) -> String {
        format!("line {} (`{:.24}`)", self.start.line, self.text)
    }
}

/// What `next` takes from `text`, time after time. A line that was typed wholly in full width is read as plain.
pub(super) fn each<T>(
    text: Cow<'_, str>,
    mut next: impl FnMut(&mut Source<'_>) -> Option<T>,
) -> impl Iterator<Item = T> {
    let is_wide =
        |line: &str| !line.contains(|c: char| c.is_ascii_graphic()) && line.contains(|c| matches!(c, '！'..='～'));
    let narrow = |line| if is_wide(line) { plain_text(line).into() } else { Cow::from(line) };
    let narrowed =
        (!text.is_ascii() && text.lines().any(is_wide)).then(|| text.split_inclusive('\n').map(narrow).collect());
    let (text, mut at, mut line) = (narrowed.map_or(text, Cow::Owned), 0, 1);
    std::iter::from_fn(move || {
        let mut source = Source { rest: &text[at..], line };
        let item = next(&mut source);
        (at, line) = (text.len() - source.rest.len(), source.line);
        item
    })
}

impl<'a> Source<'a> {
    pub(super) fn take(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        taken
    }

    /// Moves on to where `part`, a slice of the same text, starts.
    pub(super) fn skip_to(&mut self, part: &str) {
        self.take(offset(self.rest, part));
    }

    pub(super) fn take_while(&mut self, holds: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|c| !holds(plain_char(c))).unwrap_or(self.rest.len()))
    }

    /// Returns how many line breaks it passed.
    pub(super) fn skip_space(&mut self) -> usize {
        let line = self.line;
        self.take_while(|c| c.is_whitespace() || c == '\u{feff}');
        self.line - line
    }

    /// The next character, as its ASCII twin if it has one.
    pub(super) fn peek(&self) -> Option<char> {
        self.rest.chars().next().map(plain_char)
    }

    /// What begins after any space, unless the file ends.
    pub(super) fn format(mut self) -> Option<Format> {
        self.skip_space();
        Some(match self.peek()? {
            _ if opens_properties(without_count(self.rest)) => Format::Properties,
            _ if opens_tag(self.rest) || has_lost_bracket(self.rest) => Format::Tags,
            _ => Format::Bare,
        })
    }

    /// The next line, if it is bare text. A comment may carry it on, and a game in another format ends it early.
    pub(super) fn bare_line(&mut self) -> Option<Line<'a>> {
        self.format().filter(|format| *format == Format::Bare)?;
        let (follows_blank, text, mut comment_end) = (self.skip_space() > 1, self.rest, 0);
        let is_remark = matches!(self.peek(), Some('%' | '#'));
        let ends = |&(at, mark): &(usize, &str)| match mark {
            "\n" => at >= comment_end,
            _ if is_remark || at < comment_end => false,
            "(" | "[" => opens_properties(&text[at..]) || opens_tag(&text[at..]),
            _ => {
                let brace = text[at..].match_indices(['{', '｛', '}', '｝']).nth(1);
                comment_end = at + brace.filter(|(_, brace)| matches!(*brace, "}" | "｝")).map_or(0, |it| it.0);
                false
            }
        };
        let end = text.match_indices(['\n', '(', '[', '{', '｛']).find(ends).map_or(text.len(), |(at, _)| at);
        Some(Line { start: *self, follows_blank, text: self.take(end).trim_end() })
    }
}

/// Where `part`, a slice of `text`, starts in it.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

pub(super) fn is_quote(character: char) -> bool {
    matches!(character, '"' | '“' | '”' | '„')
}

/// The name in `[Name "`, and what follows the quote.
pub(super) fn tag_opening(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix(['[', '［'])?.trim_start();
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric() && !"_-".contains(c))?);
    Some((name, rest.trim_start().strip_prefix(|c| is_quote(plain_char(c)))?)).filter(|_| !name.is_empty())
}

pub(super) fn opens_tag(text: &str) -> bool {
    tag_opening(text).is_some()
}

/// Whether the line that starts `text` ends as a tag does, and has no sound tag or comment in it.
pub(super) fn has_lost_bracket(text: &str) -> bool {
    let line = text[..text.floor_char_boundary(256)].split('\n').next().unwrap_or_default().trim_end();
    let is_other = || line.starts_with('#') || (line.starts_with("[\"") && line.contains(','));
    line.ends_with("\"]")
        && !is_other()
        && !line.contains(['{', ';', '%'])
        && !line.match_indices('[').any(|(at, _)| opens_tag(&line[at..]))
}

/// The key in `KEY[`, and the rest from the bracket.
pub(super) fn property_key(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let (key, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric())?);
    Some((key, rest.trim_start())).filter(|(key, rest)| !key.is_empty() && rest.starts_with('['))
}

/// Whether `text` starts with `(;KEY[`. Empty nodes may come before the key.
pub(super) fn opens_properties(text: &str) -> bool {
    let node = text.strip_prefix('(').and_then(|rest| rest.trim_start().strip_prefix(';'));
    node.and_then(|node| property_key(node.trim_start_matches(|c: char| c == ';' || c.is_whitespace()))).is_some()
}

/// GGF archives put a count before each game.
pub(super) fn without_count(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start_matches([' ', '\t'])
}
