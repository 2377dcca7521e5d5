//! The lines of a file that hold something, and the positions written in them.

use super::looks::{Look, Looks};
use super::tags::starts_tag;
use crate::{Notation, TextError, plain_text};

/// The most lines that one position may be spread over.
const MOST_ROWS: usize = 24;

/// A line that is neither blank nor a comment.
pub(super) struct Line<'a> {
    /// From 1.
    pub(super) number: usize,
    pub(super) raw: &'a str,
    /// The tidied text before any `;`, without its `{comments}`.
    pub(super) text: String,
    /// The tidied text after the `;`.
    pub(super) note: String,
    pub(super) follows_blank: bool,
}

#[derive(Clone)]
pub(super) struct Lines<'a> {
    rest: &'a str,
    number: usize,
    /// Whether a comment is open at the end of the last line.
    in_comment: bool,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str) -> Lines<'a> {
        Lines { rest: text, number: 0, in_comment: false }
    }

    /// Splits `text`, which is all or the end of the last line, into its content and its note.
    pub(super) fn tidy(&mut self, text: &str) -> (String, String) {
        let text = plain_text(text);
        let mut rest = without_cell_marks(&text);
        let mut kept = String::new();
        loop {
            if self.in_comment {
                let Some((_, after)) = rest.split_once('}') else {
                    return (kept.trim().to_owned(), String::new());
                };
                (rest, self.in_comment) = (after, false);
                kept.push(' ');
            }
            let (before, after) = rest.split_at(rest.find(['{', ';']).unwrap_or(rest.len()));
            kept.push_str(before);
            match after.strip_prefix('{') {
                Some(comment) if self.closes(comment) => (rest, self.in_comment) = (comment, true),
                // Left in, the brace is reported as a bad move; as a comment it would swallow good ones.
                Some(_) => return (format!("{kept}{after}"), String::new()),
                None => return (without_cell_marks(&kept).to_owned(), after.get(1..).unwrap_or_default().to_owned()),
            }
        }
    }

    /// Whether the comment that goes on with `comment` ends before the next comment or game begins.
    fn closes(&self, comment: &str) -> bool {
        let brace = |line: &str| line.matches(['{', '}', '｛', '｝']).next().map(|brace| matches!(brace, "}" | "｝"));
        let mut later = self.rest.split(['\n', '\r']).take_while(|line| !starts_tag(line));
        brace(comment).or_else(|| later.find_map(brace)).unwrap_or(false)
    }

    /// The position that `line` starts, and the text that follows it, or `None` if it is something else.
    ///
    /// A position may go on over the next lines, which are then consumed.
    pub(super) fn position<G: Notation>(&mut self, line: &mut Line<'a>, looks: &Looks) -> Option<Placed<G>> {
        let error = match parse_position::<G>(&line.text) {
            Ok(position) => return Some(Ok((position, String::new()))),
            Err(error) => error,
        };
        if let Some(position) = looks.after_label(&line.text, Look::Position).and_then(|text| parse_position(text).ok())
        {
            return Some(Ok((position, String::new())));
        }
        let look = looks.classify(&line.text);
        if looks.is_short_of_position(&line.text) && look != Look::Moves {
            return self.diagram(line, looks).or_else(|| (look == Look::Position).then_some(Err(error)));
        }
        // The longest head that is a position, so that none of it is taken for a move.
        let ends = line.text.match_indices(char::is_whitespace).map(|(at, _)| at);
        let mut ends: Vec<usize> = ends.take_while(|&at| at <= looks.longest_position()).collect();
        ends.splice(0..0, looks.end_of_position(&line.text));
        let split = |&at: &usize| {
            let (head, moves) = line.text.split_at(at);
            Some(Ok((parse_position(head).ok().filter(|_| looks.classify(moves) != Look::Position)?, moves.to_owned())))
        };
        let found = ends.iter().rev().find_map(split);
        found.or_else(|| (look == Look::Position).then(|| self.diagram(line, looks).unwrap_or(Err(error))))
    }

    /// The position whose first row is `line`, if short lines follow that belong to one.
    fn diagram<G: Notation>(&mut self, line: &mut Line<'a>, looks: &Looks) -> Option<Placed<G>> {
        let (mut ahead, mut rows) = (self.clone(), line.text.clone());
        let (mut failure, mut is_unbroken) = (None, true);
        for _ in 1..MOST_ROWS {
            let Some(row) = ahead.next().filter(|row| looks.is_short_of_position(&row.text)) else { break };
            rows = format!("{rows} {}", row.text);
            match parse_position(&rows) {
                Ok(position) => {
                    (*self, line.note) = (ahead, row.note);
                    return Some(Ok((position, String::new())));
                }
                Err(_) if row.follows_blank && !looks.is_short_of_position(&rows) => is_unbroken = false,
                Err(error) if is_unbroken && is_row(&line.text, looks) && is_row(&row.text, looks) => {
                    failure = Some((ahead.clone(), error)).filter(|_| looks.classify(&rows) == Look::Position);
                }
                Err(_) => is_unbroken = false,
            }
        }
        let (after, error) = failure?;
        *self = after;
        Some(Err(error))
    }
}

/// A position and the text after it.
pub(super) type Placed<G> = Result<(G, String), TextError>;

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let mut follows_blank = false;
        while !self.rest.is_empty() {
            let (raw, rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
            (self.rest, self.number) = (rest, self.number + 1);
            let (text, note) = match raw.trim_start() {
                _ if self.in_comment => self.tidy(raw),
                comment if comment.starts_with(['%', '#', '％', '＃']) => continue,
                tag if starts_tag(tag) => (tag.to_owned(), String::new()),
                _ => self.tidy(raw),
            };
            if !text.is_empty() {
                return Some(Line { number: self.number, raw, text, note, follows_blank });
            }
            follows_blank = true;
        }
        None
    }
}

/// `text` without the quotes and empty cells that a spreadsheet puts around it.
fn without_cell_marks(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | '"' | '“' | '”' | '`'))
}

fn is_row(text: &str, looks: &Looks) -> bool {
    looks.classify(text) == Look::Position || !text.contains(char::is_alphanumeric)
}

fn parse_position<G: Notation>(text: &str) -> Result<G, TextError> {
    let parsed = G::parse_position(text);
    if parsed.is_err() && text.contains(',') { G::parse_position(&text.replace(',', " ")).or(parsed) } else { parsed }
}
