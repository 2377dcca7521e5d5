//! A place in a file, and which format begins there.

use std::borrow::Cow;

use crate::notation::text::plain_char;
use crate::{TextError, plain_text};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    /// PGN or PDN.
    Tags,
    /// SGF or GGF.
    Properties,
    /// A line that starts with `%` or `#`.
    Remark,
    Bare,
}

#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub(super) rest: &'a str,
    /// The number of the line in which `rest` starts, from 1.
    pub(super) line: usize,
}

/// A line of bare text. A comment that goes on over further lines is part of it.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub(super) text: &'a str,
    pub(super) number: usize,
    pub(super) follows_blank: bool,
}

impl Line<'_> {
    /// How messages name it.
    pub(super) fn name(&self) -> String {
        format!("line {} (`{:.24}`)", self.number, self.text)
    }
}

impl<'a> Source<'a> {
    pub(super) fn new(text: &'a str) -> Source<'a> {
        Source { rest: text, line: 1 }
    }

    pub(super) fn take(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        taken
    }

    /// Moves on to `rest`, which is an end of the same text.
    pub(super) fn skip_to(&mut self, rest: &str) {
        self.take(self.rest.len() - rest.len());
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

    pub(super) fn take_to_line_end(&mut self) -> &'a str {
        self.take(self.rest.find('\n').unwrap_or(self.rest.len()))
    }

    /// The next character, as its ASCII twin if it has one.
    pub(super) fn peek(&self) -> Option<char> {
        self.rest.chars().next().map(plain_char)
    }

    /// What begins after any space, unless the file ends.
    pub(super) fn format(mut self) -> Option<Format> {
        self.skip_space();
        Some(match self.peek()? {
            '%' | '#' => Format::Remark,
            _ if opens_properties(without_count(self.rest)) => Format::Properties,
            _ if opens_tag(self.rest) || has_lost_bracket(self.rest) => Format::Tags,
            _ => Format::Bare,
        })
    }

    /// The text of a [remark](Format::Remark).
    pub(super) fn remark(&mut self) -> Line<'a> {
        let follows_blank = self.skip_space() > 1;
        self.take_while(|c| matches!(c, '%' | '#'));
        Line { number: self.line, follows_blank, text: self.take_to_line_end().trim() }
    }

    /// The next line, if it is bare text. It ends early where a game in another format begins.
    pub(super) fn bare_line(&mut self) -> Option<Line<'a>> {
        self.format().filter(|&format| format == Format::Bare)?;
        let follows_blank = self.skip_space() > 1;
        let (text, mut comment_end, mut has_open_brace) = (self.rest, 0, false);
        let ends = |&(at, mark): &(usize, &str)| match mark {
            _ if at < comment_end => false,
            "\n" => true,
            "(" => opens_properties(&text[at..]),
            "[" => opens_tag(&text[at..]),
            _ => {
                let length = if has_open_brace { None } else { bare_comment_length(&text[at..]) };
                (comment_end, has_open_brace) = (at + length.unwrap_or(0), length.is_none());
                false
            }
        };
        let end = text.match_indices(['\n', '(', '[', '{', '｛']).find(ends).map_or(text.len(), |(at, _)| at);
        Some(Line { number: self.line, follows_blank, text: self.take(end).trim_end() })
    }

    /// `error`, with this line's number.
    pub(super) fn locate(&self, error: &TextError) -> TextError {
        TextError::new(format!("{error} (line {})", self.line))
    }
}

/// A brace that opens on a later line shows that this one was left open.
fn bare_comment_length(text: &str) -> Option<usize> {
    let mut is_later_line = false;
    let (at, mark) = text.match_indices(['{', '｛', '}', '｝', '\n']).find(|&(_, mark)| {
        is_later_line |= mark == "\n";
        matches!(mark, "}" | "｝") || (is_later_line && mark != "\n")
    })?;
    matches!(mark, "}" | "｝").then_some(at)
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
    let length = text.bytes().take(256).position(|byte| byte == b'\n').unwrap_or(text.floor_char_boundary(256));
    let line = text[..length].trim_end();
    let is_list = line.starts_with("[\"") && line.contains(',');
    line.ends_with("\"]")
        && !is_list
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

/// `text` with plain characters in the lines that were typed wholly in full width. Others keep their names as they are.
pub(super) fn narrowed(text: Cow<'_, str>) -> Cow<'_, str> {
    let is_wide =
        |line: &str| !line.contains(|c: char| c.is_ascii_graphic()) && line.contains(|c| matches!(c, '！'..='～'));
    if text.is_ascii() || !text.lines().any(is_wide) {
        return text;
    }
    let lines =
        text.split_inclusive('\n').map(|line| if is_wide(line) { plain_text(line).into() } else { Cow::from(line) });
    lines.collect::<String>().into()
}
