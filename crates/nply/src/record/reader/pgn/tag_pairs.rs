//! The `[Name "value"]` pairs that begin a game of PGN or PDN.

use std::borrow::Cow;

use super::tokens::{Token, Tokens};
use crate::TextError;
use crate::notation::tags::{Tags, is_name_character};
use crate::notation::text::plain_char;
use crate::record::notes::is_among;
use crate::record::reader::limits::{self, MAX_BYTES, MAX_ITEMS};
use crate::record::reader::source::{Source, has_lost_bracket, is_quote, opens_tag, tag_opening};
use crate::record::reader::style::Style;

#[derive(Default)]
pub(super) struct TagPairs<'a> {
    pub(super) tags: Tags,
    /// Those among the tags.
    pub(super) comments: Vec<&'a str>,
    pub(super) warning: Option<String>,
    pub(super) failure: Option<TextError>,
    pub(super) count: usize,
    /// The first of each tag that counts for the game.
    watched: Vec<(&'a str, &'a str)>,
}

/// Reads up to the last tag before the moves. `is_junk` says whether a line cannot be moves.
///
/// A tag may repeat. After a blank line it begins the next game, unless all the tags stand so far apart.
pub(super) fn read<'a>(source: &mut Source<'a>, style: Style, is_junk: &dyn Fn(&str) -> bool) -> TagPairs<'a> {
    let (mut pairs, length, mut was_apart) = (TagPairs::default(), source.rest.len(), false);
    loop {
        let mut ahead = *source;
        let comments = take_comments(&mut ahead, style);
        let is_apart = ahead.skip_space() > 1 && pairs.count > 0;
        let start = ahead;
        let pair = take_pair(&mut ahead);
        if pair.is_none() {
            let line = ahead.take_to_line_end();
            let is_among_tags = || {
                let mut next = ahead;
                next.skip_space() == 1 && tag_opening(next.rest).is_some_and(|(name, _)| !pairs.tags.clashes_with(name))
            };
            let is_damaged = line.starts_with('[') || opens_tag(start.rest) || has_lost_bracket(line);
            if !(is_damaged || is_among_tags() && is_junk(line)) {
                return pairs;
            }
        }
        let name = tag_opening(start.rest).map(|(name, _)| name);
        if is_apart && !was_apart && (pairs.failure.is_some() || name.is_none_or(|name| pairs.tags.clashes_with(name)))
        {
            return pairs;
        }
        (*source, was_apart, pairs.count) = (ahead, is_apart, pairs.count + 1 + comments.len());
        let failure = match pair {
            _ if length - source.rest.len() > MAX_BYTES => Some(limits::too_long()),
            _ if pairs.count > MAX_ITEMS => Some(limits::too_many()),
            Some((name, value)) => {
                pairs.comments.extend(comments);
                pairs.add(name, value)
            }
            None => {
                Some(TextError::new(format!("the tag on line {} is not of the form `[Name \"value\"]`", start.line)))
            }
        };
        pairs.failure = pairs.failure.take().or(failure);
    }
}

impl<'a> TagPairs<'a> {
    fn add(&mut self, name: &'a str, value: &'a str) -> Option<TextError> {
        let is_unique = is_among(name, &["FEN", "Position", "Variant", "GameType"]);
        let is_watched = is_unique || is_among(name, &["Black", "White", "First", "Second", "Result"]);
        match self.watched.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, known)| known) {
            None if is_watched => self.watched.push((name, value)),
            None => {}
            Some(known) if known == value => return None,
            Some(_) if is_unique => return Some(TextError::new(format!("it has two different tags {name}"))),
            Some(_) => self.warning = Some(format!("it has two different tags {name}, and the first counts")),
        }
        self.tags.add(&name.replace(|c| !is_name_character(c), "_"), &unescaped(value));
        None
    }
}

fn take_comments<'a>(source: &mut Source<'a>, style: Style) -> Vec<&'a str> {
    let (mut tokens, mut comments) = (Tokens::pgn(*source, style), Vec::new());
    while let Some(Token::Comment(text) | Token::Remark(text)) = tokens.next().filter(|_| comments.len() < MAX_ITEMS) {
        comments.push(text);
        *source = tokens.source;
    }
    comments
}

/// The name, and the value with its escapes. Not every program escapes a quote, so only one before `]` ends it.
fn take_pair<'a>(source: &mut Source<'a>) -> Option<(&'a str, &'a str)> {
    let (name, text) = tag_opening(source.rest)?;
    let is_plain = source.rest[..source.rest.len() - text.len()].ends_with('"');
    let closes = |character| if is_plain { character == '"' } else { is_quote(plain_char(character)) };
    let mut characters = text.char_indices();
    loop {
        let (at, character) = characters.next().filter(|&(_, c)| c != '\n')?;
        let ahead = characters.as_str();
        if character == '\\' && ahead.starts_with(['"', '\\']) {
            characters.next();
        } else if closes(character)
            && let Some(rest) = ahead.trim_start().strip_prefix([']', '］'])
        {
            source.skip_to(rest);
            return Some((name, &text[..at]));
        }
    }
}

fn unescaped(value: &str) -> Cow<'_, str> {
    if !value.contains('\\') {
        return value.into();
    }
    value.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\").into()
}
