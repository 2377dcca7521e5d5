//! The one pass that cuts a file into lines, and says of what kind each is.

use std::borrow::Cow;

use super::properties::{self, Item};
use super::tag_line::starts_tag;
use crate::{TextError, plain_text};

const REMARK_MARKS: [char; 4] = ['%', '#', '％', '＃'];

pub(super) enum Kind {
    /// It starts with `%` or `#`, which its text leaves out.
    Remark,
    Tags,
    /// A whole SGF or GGF game, however many lines it takes.
    Properties(Result<Vec<Item>, TextError>),
    Text,
}

/// A line that is not blank. A comment that goes on over further lines is part of it.
pub(super) struct Line<'a> {
    pub(super) kind: Kind,
    /// From 1.
    pub(super) number: usize,
    pub(super) follows_blank: bool,
    /// In [`Kind::Text`] it is tidied, and each comment is a word that holds its index: `{0}`.
    pub(super) text: Cow<'a, str>,
    pub(super) comments: Vec<&'a str>,
    /// The file from the start of the line.
    pub(super) onwards: &'a str,
}

impl Line<'_> {
    /// `part` of the text, with its comments back in place.
    pub(super) fn restored(&self, part: &str) -> String {
        let words = part.split_whitespace().map(|word| comment_at(word, &self.comments).unwrap_or(word));
        words.collect::<Vec<_>>().join(" ")
    }

    /// How messages name the line.
    pub(super) fn name(&self) -> String {
        format!("line {} (`{:.24}`)", self.number, self.restored(&self.text))
    }
}

/// The index of the comment that `word` stands for.
pub(super) fn comment_index(word: &str) -> Option<usize> {
    word.strip_prefix('{')?.strip_suffix('}')?.parse().ok()
}

pub(super) fn comment_at<'a>(word: &str, comments: &[&'a str]) -> Option<&'a str> {
    comments.get(comment_index(word)?).copied()
}

/// `text` with plain characters in the lines that were typed wholly in full width. Others keep their names as they are.
pub(super) fn narrowed(text: Cow<'_, str>) -> Cow<'_, str> {
    let is_wide =
        |line: &str| !line.contains(|c: char| c.is_ascii_graphic()) && line.contains(|c| matches!(c, '！'..='～'));
    if text.is_ascii() || !text.lines().any(is_wide) {
        return text;
    }
    text.split_inclusive('\n').map(|line| if is_wide(line) { plain_text(line) } else { line.to_owned() }).collect()
}

#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    pub(super) rest: &'a str,
    /// The number of the line in which `rest` starts.
    pub(super) number: usize,
}

impl<'a> Scanner<'a> {
    /// Moves on to `rest`, which is the end of the file.
    pub(super) fn skip_to(&mut self, rest: &'a str) {
        self.number += self.rest[..self.rest.len() - rest.len()].bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
    }

    /// The next line, if it is text.
    pub(super) fn next_text(&mut self) -> Option<Line<'a>> {
        let mut ahead = *self;
        let line = ahead.next().filter(|line| matches!(line.kind, Kind::Text))?;
        *self = ahead;
        Some(line)
    }

    /// The text up to the end of the line or to an SGF or GGF game, and its comments.
    fn text(&mut self) -> (Cow<'a, str>, Vec<&'a str>) {
        let (mut kept, mut comments, mut rest) = (String::new(), Vec::new(), self.rest);
        let (mut from, mut is_note) = (0, false);
        let end = loop {
            let Some(at) = rest[from..].find(['\n', '{', '｛', '(', ';']).map(|at| from + at) else {
                break rest.len();
            };
            let mut ahead = rest[at..].chars();
            match ahead.next() {
                Some('\n') => break at,
                Some('(') if properties::opening(&rest[at..]).is_some() => break at,
                Some('(') => {}
                Some(';') => is_note = true,
                // Left in, an open brace is reported as a bad move; as a comment it would swallow good ones.
                _ => {
                    if let Some((comment, after)) = closed_comment(ahead.as_str(), is_note) {
                        kept += &format!("{} {{{}}} ", &rest[..at], comments.len());
                        comments.push(comment);
                        (rest, from) = (after, 0);
                        continue;
                    }
                }
            }
            from = rest.len() - ahead.as_str().len();
        };
        self.skip_to(&rest[end..]);
        let is_plain = kept.is_empty() && rest[..end].is_ascii();
        (
            if is_plain {
                rest[..end].trim().into()
            } else {
                plain_text(&(kept + &rest[..end])).trim().to_owned().into()
            },
            comments,
        )
    }
}

/// The comment that starts `text` and what follows it, if it ends before the next comment or game begins.
fn closed_comment(text: &str, must_end_in_line: bool) -> Option<(&str, &str)> {
    let ends = |&(at, mark): &(usize, &str)| {
        mark != "\n" || must_end_in_line || starts_tag(text[at + 1..].split(['\n', '}']).next().unwrap_or_default())
    };
    let (at, mark) = text.match_indices(['{', '}', '｛', '｝', '\n']).find(ends)?;
    matches!(mark, "}" | "｝").then(|| (&text[..at], &text[at + mark.len()..]))
}

impl<'a> Iterator for Scanner<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let previous = self.number;
        self.skip_to(self.rest.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')));
        let (onwards, number) = (Some(self.rest).filter(|rest| !rest.is_empty())?, self.number);
        let follows_blank = number > previous + 1;
        let line = |kind, (text, comments)| Some(Line { kind, number, follows_blank, text, comments, onwards });
        if properties::opening(onwards).is_some() {
            let (items, rest) = properties::parse(onwards);
            self.skip_to(rest);
            return line(Kind::Properties(items), Default::default());
        }
        let is_remark = onwards.starts_with(REMARK_MARKS);
        let head = onwards[..onwards.floor_char_boundary(256)].split('\n');
        if is_remark || (onwards.starts_with(['[', '［']) && head.take(1).any(starts_tag)) {
            let (whole, rest) = onwards.split_at(onwards.find('\n').unwrap_or(onwards.len()));
            self.rest = rest;
            let text = whole.trim_start_matches(REMARK_MARKS).trim();
            return line(if is_remark { Kind::Remark } else { Kind::Tags }, (text.into(), Vec::new()));
        }
        let (text, comments) = self.text();
        if properties::has_strays(&text) {
            self.skip_to(properties::after_damage(self.rest));
            return line(Kind::Properties(Err(TextError::new("the game does not start with `(;`"))), (text, comments));
        }
        line(Kind::Text, (text, comments))
    }
}
