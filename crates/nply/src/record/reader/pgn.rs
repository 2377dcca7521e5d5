//! PGN and PDN: `[Name "value"]` pairs, then moves up to a result or the next game.

use std::collections::HashMap;

use super::draft::Draft;
use super::parts::{Part, Rules};
use super::source::{Source, has_lost_bracket, is_quote, opens_tag, tag_opening};
use super::tokens::{Token, Tokens};
use crate::notation::tags::is_name_character;
use crate::notation::text::plain_char;
use crate::record::notes::is_among;
use crate::{Notation, TextError};

/// The game that starts `source`. An error does not change where it ends.
pub(super) fn read<G: Notation>(rules: &Rules<G>, source: &mut Source<'_>) -> Draft<G> {
    let mut draft = rules.draft();
    read_tags(rules, &mut draft, source);
    draft.apply_tags();
    let (mut tokens, mut has_begun) = (Tokens::new(*source, rules.style), false);
    while let Some(token) = draft.next_token(&mut tokens) {
        let starts_line = tokens.start.line > source.line;
        let ends = match token {
            _ if draft.closing.is_some() => token == Token::Number(1) || starts_line,
            // Many programs write no result, so bare text may follow the moves. Our own games always have one.
            _ if !starts_line || !has_begun || tokens.depth > 0 || draft.is_ours => false,
            Token::Word(word) => {
                !draft.accepts(word) && !rules.style.is_result(word) && is_bare(rules, &draft, *source)
            }
            _ => token == Token::Number(1),
        };
        if ends {
            break;
        }
        has_begun |= matches!(token, Token::Word(_));
        draft.line = Some(tokens.start.line);
        draft.count(source.rest.len() - tokens.source.rest.len(), 0);
        draft.take(token, &tokens);
        *source = tokens.source;
    }
    draft
}

/// Whether the line that starts `source` is a game of its own, a field or a footer, and no bad move of `draft`.
fn is_bare<G: Notation>(rules: &Rules<G>, draft: &Draft<G>, mut source: Source<'_>) -> bool {
    let is_over = draft.history.position().outcome().is_some();
    source.bare_line().is_some_and(|line| match rules.classify(line, &mut source, None) {
        Part::Moves(list) => (is_over || list.longest_run > 1) && rules.trial(&rules.start, list.moves).is_legal,
        Part::Field(..) => true,
        _ => is_over || line.follows_blank,
    })
}

/// A tag may repeat. After a blank line it begins the next game, unless all the tags stand so far apart.
fn read_tags<G: Notation>(rules: &Rules<G>, draft: &mut Draft<G>, source: &mut Source<'_>) {
    let (length, mut first_values, mut was_apart) = (source.rest.len(), HashMap::new(), false);
    loop {
        let (before, mut tokens) = (*source, Tokens::new(*source, rules.style));
        while let Some(token @ (Token::Comment(_) | Token::Remark(_))) = tokens.next() {
            draft.count(tokens.taken().len(), 0);
            draft.take(token, &tokens);
            *source = tokens.source;
        }
        let mut ahead = *source;
        let is_apart = ahead.skip_space() > 1 && before.rest.len() < length;
        let (start, pair) = (ahead, take_pair(&mut ahead));
        let is_new = |text| tag_opening(text).is_some_and(|(name, _)| !draft.tags.clashes_with(name));
        if pair.is_none() {
            // A line that cannot be moves is a damaged tag too, if more of this game's tags follow it.
            let (line, mut next) = (ahead.take_while(|c| c != '\n'), ahead);
            let is_among_tags =
                next.skip_space() == 1 && is_new(next.rest) && !line.contains(|c: char| c.is_ascii_digit() || c == '*');
            let is_damaged = line.starts_with('[') || opens_tag(start.rest) || has_lost_bracket(line);
            if !(is_damaged || (is_among_tags && rules.trial(&rules.start, line).moves == 0)) {
                return;
            }
        }
        if is_apart && !was_apart && (draft.failure.is_some() || !is_new(start.rest)) {
            return;
        }
        let is_sound = draft.count(source.rest.len() - ahead.rest.len(), 1);
        (*source, was_apart) = (ahead, is_apart);
        let Some((name, value)) = pair.filter(|_| is_sound) else {
            draft.fail(TextError::new(format!("the tag on line {} is not of the form `[Name \"value\"]`", start.line)));
            continue;
        };
        let is_unique = is_among(name, &["FEN", "Position", "Variant", "GameType"]);
        if is_unique || is_among(name, &["Black", "White", "First", "Second", "Result"]) {
            match *first_values.entry(name.to_ascii_lowercase()).or_insert(value) {
                first if first == value && draft.tags.clashes_with(name) => continue,
                first if first == value => {}
                _ if is_unique => draft.fail(TextError::new(format!("it has two different tags {name}"))),
                _ => draft.warn(format!("it has two different tags {name}, and the first counts")),
            }
        }
        let value = value.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\");
        draft.tags.add(&name.replace(|c| !is_name_character(c), "_"), &value);
    }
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
