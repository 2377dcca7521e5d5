//! The syntax of SGF, FF\[4\], which GGF shares: `(;KEY[value]...)`.

use crate::record::reader::limits::{self, MAX_BYTES};
use crate::record::reader::source::{Source, opens_properties, opens_tag, property_key, without_count};
use crate::{Side, TextError};

/// A property, or one of `(`, `)` and `;` as a key with no value.
pub(super) struct Item {
    /// In upper case.
    pub(super) key: String,
    /// With spaces between them, if there are several.
    pub(super) value: String,
    pub(super) line: usize,
}

/// The game tree that starts `source`, in the order of the file. After an error, `source` is at the damage.
pub(super) fn parse(source: &mut Source<'_>) -> Result<Vec<Item>, TextError> {
    source.skip_space();
    source.skip_to(without_count(source.rest));
    let (length, mut items, mut depth, mut moves) = (source.rest.len(), Vec::new(), 0, 0);
    let cut_off = |moves| TextError::new(format!("the game is cut off after move {moves}: its closing `)` is missing"));
    while depth > 0 || items.is_empty() {
        let mut ahead = *source;
        ahead.skip_space();
        let (line, first) = (ahead.line, ahead.rest.chars().next());
        let (key, value) =
            match first.filter(|_| depth == 0 || !opens_root(ahead.rest)).ok_or_else(|| cut_off(moves))? {
                '(' | ')' | ';' => (ahead.take(1).to_owned(), String::new()),
                _ => {
                    let found = ahead.rest[..ahead.rest.floor_char_boundary(96)].lines().next().unwrap_or_default();
                    let reason =
                        || format!("after move {moves}: `{found:.24}` is neither a property nor the closing `)`");
                    let (key, rest) = property_key(ahead.rest).ok_or_else(|| TextError::new(reason()))?;
                    moves += usize::from(mover(key).is_some());
                    source.skip_to(rest);
                    ahead = *source;
                    (short_key(key), take_values(&mut ahead).ok_or_else(|| cut_off(moves))?)
                }
            };
        (*source, depth) = (ahead, depth + usize::from(key == "(") - usize::from(key == ")"));
        limits::check(length - source.rest.len(), items.len(), depth)?;
        items.push(Item { key, value, line });
    }
    let after = source.rest.trim_start_matches(|c: char| c.is_whitespace() || c == ')');
    let goes_on = after.strip_prefix(';').and_then(property_key).is_some_and(|(key, _)| matches!(key, "B" | "W"));
    if goes_on { Err(TextError::new(format!("after move {moves}: a `)` too many"))) } else { Ok(items) }
}

pub(super) fn mover(key: &str) -> Option<Side> {
    Side::BOTH.into_iter().find(|side| ["B", "W"][side.index()].eq_ignore_ascii_case(key))
}

/// Before FF\[4\], a key could have small letters that do not count, as in `AddBlack`.
fn short_key(key: &str) -> String {
    let is_mixed = key.starts_with(|c: char| c.is_ascii_uppercase()) && key.len() > 2;
    if is_mixed { key.replace(|c: char| c.is_ascii_lowercase(), "") } else { key.to_ascii_uppercase() }
}

/// The values of a property. `None` if one has no `]` before the next game.
fn take_values(source: &mut Source<'_>) -> Option<String> {
    let mut values = String::new();
    while let Some(inside) = source.rest.trim_start().strip_prefix('[') {
        if opens_tag(source.rest.trim_start()) && source.rest.starts_with('\n') && !values.is_empty() {
            break;
        }
        values.push(' ');
        let mut characters = inside.chars();
        loop {
            let rest = characters.as_str();
            match characters.next()? {
                ']' => break,
                '(' if opens_root(rest) => return None,
                _ if values.len() > MAX_BYTES => {}
                '\\' => values.extend(characters.next().filter(|&escaped| escaped != '\n')),
                character => values.push(character),
            }
        }
        source.skip_to(characters.as_str());
    }
    Some(values.trim().to_owned())
}

/// Whether `text` opens a tree whose first node has a property that only a root may have.
fn opens_root(text: &str) -> bool {
    let is_root_key = |rest: &str| {
        let is_plain = |value: &str| value.split(']').next().is_some_and(|value| !value.ends_with('\\'));
        property_key(rest).is_some_and(|(key, value)| {
            ["GM", "FF", "SZ"].iter().any(|root| root.eq_ignore_ascii_case(key)) && is_plain(value)
        })
    };
    let node = || text[..text.floor_char_boundary(1024)].split(';').nth(1).unwrap_or_default();
    opens_properties(text) && node().split_inclusive(']').any(is_root_key)
}

/// Skips the remains of a damaged game: up to the next root, or the next line that has no properties.
pub(super) fn skip_damage(source: &mut Source<'_>) {
    let text = source.rest;
    let mut is_in_value = text.starts_with('[');
    let begins = |&(at, mark): &(usize, &str)| match mark {
        "(" => opens_root(&text[at..]),
        "\n" => {
            let line = text[at + 1..].split(['\n', '(']).next().unwrap_or_default();
            let is_text = line.contains(char::is_alphanumeric) && !line.contains(['[', ']']);
            opens_tag(line) || (is_text && !is_in_value)
        }
        _ => {
            is_in_value = mark == "[" || (is_in_value && text[..at].ends_with('\\'));
            false
        }
    };
    source.take(text.match_indices(['(', '\n', '[', ']']).find(begins).map_or(text.len(), |(at, _)| at));
}

/// Whether `line` has properties, and so is the rest of a game that has lost its `(;`. If so, skips that game.
pub(crate) fn skip_headless(line: &str, source: &mut Source<'_>) -> bool {
    let has = |mark: &str| line.as_bytes().windows(3).any(|bytes| bytes.eq_ignore_ascii_case(mark.as_bytes()));
    let is_headless =
        line.contains('[') && !line.contains('{') && ["]B[", "]W[", ";B[", ";W[", "GM["].into_iter().any(has);
    if is_headless {
        skip_damage(source);
    }
    is_headless
}
