//! The syntax that SGF and GGF share: `(;KEY[value]...)`.

use super::tag_line::starts_tag;
use crate::TextError;

/// A node that starts with one of these begins a game, and never a variation.
const OPENING_KEYS: [&str; 10] = ["GM", "FF", "CA", "AP", "SZ", "PB", "PW", "EV", "PC", "DT"];

#[derive(Clone)]
pub(super) enum Item {
    Open,
    Close,
    Node,
    /// A key in upper case, and its values.
    Property(String, Vec<String>),
}

/// The first key of the node that `(;` opens at the start of `text`.
pub(super) fn opening(text: &str) -> Option<&str> {
    Some(key(text.strip_prefix('(')?.trim_start().strip_prefix(';')?)?.0)
}

/// Whether `line` has properties, which mean a game that has lost its opening.
pub(super) fn has_strays(line: &str) -> bool {
    line.contains('[')
        && ["]B[", "]W[", ";B[", ";W[", "GM["].iter().any(|mark| line.to_ascii_uppercase().contains(mark))
}

/// The game that starts `text`, and what follows it.
pub(super) fn parse(text: &str) -> (Result<Vec<Item>, TextError>, &str) {
    let (mut items, mut rest, mut depth, mut moves) = (Vec::new(), text, 0usize, 0);
    let reason = loop {
        let ahead = rest.trim_start();
        if ahead.is_empty() || (depth > 0 && opens_game(ahead)) {
            break format!("the game is cut off after move {moves}: its closing `)` is missing");
        } else if let Some(after) = ahead.strip_prefix(['(', ')', ';']) {
            rest = after;
            if ahead.starts_with('(') {
                items.push(Item::Open);
                depth += 1;
            } else if ahead.starts_with(')') {
                items.push(Item::Close);
                depth -= 1;
            } else {
                items.push(Item::Node);
            }
            if depth == 0 {
                return (Ok(items), rest);
            }
        } else if let Some((key, after)) = key(ahead) {
            let (key, mut values) = (key.to_ascii_uppercase(), Vec::new());
            moves += usize::from(key == "B" || key == "W");
            rest = after;
            while let Some(inside) = rest.trim_start().strip_prefix('[') {
                if !values.is_empty() && starts_tag(first_line(rest)) {
                    break;
                }
                let found;
                (found, rest) = value(inside);
                values.push(found);
            }
            items.push(Item::Property(key, values));
        } else {
            let found = first_line(ahead);
            break format!("after move {moves}: `{found:.24}` is neither a property nor the closing `)`");
        }
    };
    (Err(TextError::new(reason)), after_damage(rest))
}

/// What follows the remains of a damaged game, which are the lines with properties up to the next game.
pub(super) fn after_damage(text: &str) -> &str {
    let begins = |(at, mark): &(usize, &str)| match *mark {
        "(" => opens_game(&text[*at..]),
        _ => {
            let line = text[at + 1..].split(['\n', '(']).next().unwrap_or_default();
            starts_tag(line) || !(line.contains(']') || text[at + 1 + line.len()..].starts_with('('))
        }
    };
    text.match_indices(['(', '\n']).find(begins).map_or("", |(at, _)| &text[at..])
}

fn opens_game(text: &str) -> bool {
    opening(text).is_some_and(|key| OPENING_KEYS.iter().any(|known| known.eq_ignore_ascii_case(key)))
}

/// The start of the first line of `text` that is not blank.
fn first_line(text: &str) -> &str {
    let line = text.trim_start();
    line[..line.floor_char_boundary(64)].lines().next().unwrap_or_default()
}

/// The key that starts `text`, and the rest from its `[`.
fn key(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let (key, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric())?);
    (!key.is_empty() && rest.trim_start_matches([' ', '\t']).starts_with('[')).then_some((key, rest))
}

/// The value that starts `text`, and what follows its `]`. One that is cut off ends before the next game's line.
fn value(text: &str) -> (String, &str) {
    let (mut value, mut characters) = (String::new(), text.chars());
    while let Some(character) = characters.next() {
        let ahead = characters.as_str();
        match character {
            ']' => break,
            '\n' if opens_game(ahead.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ')) => break,
            '\\' if ahead.starts_with([']', '\\', ':']) => value.extend(characters.next()),
            '\\' if ahead.starts_with('\n') => drop(characters.next()),
            _ => value.push(character),
        }
    }
    (value.trim().to_owned(), characters.as_str())
}
