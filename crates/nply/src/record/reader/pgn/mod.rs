//! PGN and PDN: tags, then moves up to a result or the next game.

mod movetext;
mod tag_pairs;
mod tokens;

pub(super) use tokens::{Token, Tokens};

use super::bare::{Content, Rules};
use super::draft::Draft;
use super::limits::{self, MAX_BYTES};
use super::source::Source;
use crate::Notation;

/// The game that starts `source`. An error does not change where it ends.
pub(super) fn read<G: Notation>(rules: &Rules<G>, source: &mut Source<'_>) -> Draft<G> {
    let length = source.rest.len();
    let is_junk = |line: &str| !line.contains(|c: char| c.is_ascii_digit() || c == '*') && rules.trial(line).moves == 0;
    let pairs = tag_pairs::read(source, rules.style, &is_junk);
    let mut draft = Draft::with_tags(&rules.start, pairs.tags);
    draft.failure = pairs.failure.or(draft.failure);
    pairs.warning.into_iter().for_each(|warning| draft.warnings.add(warning));
    pairs.comments.iter().for_each(|text| draft.comment(text));
    draft.count_items(pairs.count - pairs.comments.len());

    let (mut tokens, mut has_begun) = (Tokens::pgn(*source, rules.style), false);
    while let Some(token) = draft.next_token(&mut tokens) {
        if ends_before(rules, &draft, token, &tokens, *source, has_begun) {
            break;
        }
        has_begun |= matches!(token, Token::Word(_));
        let place = Source { line: source.line + tokens.breaks, ..*source };
        *source = tokens.source;
        let was_sound = draft.failure.is_none();
        if length - source.rest.len() > MAX_BYTES {
            draft.fail(limits::too_long());
            source.take(source.rest.find("\n[").map_or(source.rest.len(), |at| source.rest[..at].trim_end().len()));
            break;
        }
        draft.take(token, &tokens);
        if was_sound {
            draft.failure = draft.failure.map(|error| place.locate(&error));
        }
    }
    Draft { is_complete: true, ..draft }
}

/// Whether `token`, which comes next `here`, is no part of the game.
fn ends_before<G: Notation>(
    rules: &Rules<G>,
    draft: &Draft<G>,
    token: Token<'_>,
    tokens: &Tokens<'_>,
    mut here: Source<'_>,
    has_begun: bool,
) -> bool {
    let starts_line = tokens.breaks > 0;
    if draft.closing.is_some() {
        return match token {
            Token::Number(number) => number == 1,
            _ => starts_line,
        };
    }
    // Many programs write no result, so bare text may follow the moves. Our own games always have one.
    if !starts_line || !has_begun || tokens.depth > 0 || draft.is_ours {
        return false;
    }
    match token {
        Token::Number(number) => number == 1,
        Token::Word(word) if !draft.accepts(word) && !rules.style.is_result(word) => {
            let (Some(line), is_over) = (here.bare_line(), draft.history.position().outcome().is_some()) else {
                return false;
            };
            match rules.classify(line, &mut here, None) {
                Content::Moves(list) => (is_over || list.longest_run > 1) && rules.trial(list.moves).is_legal,
                Content::Field(..) => true,
                _ => is_over || line.follows_blank,
            }
        }
        _ => false,
    }
}
