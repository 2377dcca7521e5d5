//! The syntax of SGF, FF\[4\], which GGF shares: `(;KEY[value]...)`.

use crate::TextError;
use crate::record::reader::limits::{self, MAX_BYTES, MAX_DEPTH, MAX_ITEMS};
use crate::record::reader::source::{Source, opens_properties, opens_tag, property_key, without_count};

pub(super) enum Item {
    Open,
    Close,
    Node,
    Property(Property),
}

pub(super) struct Property {
    /// In upper case.
    pub(super) key: String,
    /// With spaces between them, if there are several.
    pub(super) value: String,
    pub(super) line: usize,
}

/// The game tree that starts `source`, in the order of the file. After an error, `source` is at the next game.
pub(super) fn parse(source: &mut Source<'_>) -> Result<Vec<Item>, TextError> {
    source.skip_space();
    source.skip_to(without_count(source.rest));
    parse_tree(source).map_err(|error| {
        let error = source.locate(&error);
        skip_damage(source);
        error
    })
}

fn parse_tree(source: &mut Source<'_>) -> Result<Vec<Item>, TextError> {
    let (length, mut items, mut depth, mut moves) = (source.rest.len(), Vec::new(), 0usize, 0);
    let cut_off = |moves| TextError::new(format!("the game is cut off after move {moves}: its closing `)` is missing"));
    loop {
        let mut ahead = *source;
        ahead.skip_space();
        let item = match ahead.rest.chars().next() {
            _ if items.len() > MAX_ITEMS => return Err(limits::too_many()),
            _ if depth > MAX_DEPTH => return Err(limits::too_deep()),
            _ if length - ahead.rest.len() > MAX_BYTES => return Err(limits::too_long()),
            None => return Err(cut_off(moves)),
            Some('(') if depth > 0 && opens_root(ahead.rest) => return Err(cut_off(moves)),
            Some('(') => Item::Open,
            Some(')') => Item::Close,
            Some(';') => Item::Node,
            Some(_) => {
                let Some((key, rest)) = property_key(ahead.rest) else {
                    let found = ahead.take_to_line_end();
                    let reason = format!("after move {moves}: `{found:.24}` is neither a property nor the closing `)`");
                    return Err(TextError::new(reason));
                };
                let (key, line) = (short_key(key), ahead.line);
                moves += usize::from(key == "B" || key == "W");
                source.skip_to(rest);
                let value = take_values(source).ok_or_else(|| cut_off(moves))?;
                items.push(Item::Property(Property { key, value: value?, line }));
                continue;
            }
        };
        depth = depth + usize::from(matches!(item, Item::Open)) - usize::from(matches!(item, Item::Close));
        items.push(item);
        source.skip_to(&ahead.rest[1..]);
        if depth == 0 {
            let after = source.rest.trim_start_matches(|c: char| c.is_whitespace() || c == ')');
            let goes_on =
                after.strip_prefix(';').and_then(property_key).is_some_and(|(key, _)| matches!(key, "B" | "W"));
            return if goes_on {
                Err(TextError::new(format!("after move {moves}: a `)` too many")))
            } else {
                Ok(items)
            };
        }
    }
}

/// Before FF\[4\], a key could have small letters that do not count, as in `AddBlack`.
fn short_key(key: &str) -> String {
    let is_mixed = key.starts_with(|c: char| c.is_ascii_uppercase()) && key.len() > 2;
    if is_mixed { key.replace(|c: char| c.is_ascii_lowercase(), "") } else { key.to_ascii_uppercase() }
}

/// The values of a property. `None` if one has no `]` before the next game.
fn take_values(source: &mut Source<'_>) -> Option<Result<String, TextError>> {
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
                _ if values.len() > MAX_BYTES => return Some(Err(limits::too_long())),
                ']' => break,
                '(' if opens_root(rest) => return None,
                '\\' => values.extend(characters.next().filter(|&escaped| escaped != '\n')),
                character => values.push(character),
            }
        }
        source.skip_to(characters.as_str());
    }
    Some(Ok(values.trim().to_owned()))
}

/// Whether `text` opens a tree whose first node has a property that only a root may have.
fn opens_root(text: &str) -> bool {
    let is_root_key = |rest: &str| {
        let is_plain = |value: &str| value.split(']').next().is_some_and(|value| !value.ends_with('\\'));
        property_key(rest).is_some_and(|(key, value)| {
            ["GM", "FF", "SZ"].iter().any(|root| root.eq_ignore_ascii_case(key)) && is_plain(value)
        })
    };
    let head = &text[..text.floor_char_boundary(1024)];
    let node = || head.split(';').nth(1).unwrap_or_default();
    opens_properties(text) && node().split_inclusive(']').any(is_root_key)
}

/// Skips the remains of a damaged game: up to the next root, or the next line that has no properties.
fn skip_damage(source: &mut Source<'_>) {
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
