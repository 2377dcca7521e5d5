//! The `[Name "value"]` lines of PGN.

use crate::plain_text;
use crate::record::tags::is_name_character;

/// Whether `line` starts as a tag does, even if it is damaged further on.
pub(super) fn starts_tag(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with(['[', '［']) && (opening(line).is_some() || opening(&tidy(line)).is_some())
}

/// The tags that start `line`, and the rest of it.
pub(super) fn split_tags(line: &str) -> (Vec<(String, String)>, String) {
    // A name keeps its own dashes and full-width letters, unless the tag itself needs tidying.
    let (tidied, mut tags, mut rest) = (tidy(line), Vec::new(), line.trim());
    let mut next = first_tag(rest).or_else(|| first_tag(tidied.trim()));
    while let Some((name, value, after)) = next {
        tags.push((name.to_owned(), value));
        rest = after.trim_start();
        next = first_tag(rest);
    }
    (tags, rest.to_owned())
}

fn tidy(line: &str) -> String {
    if line.is_ascii() { line.to_owned() } else { plain_text(line).replace(['“', '”', '„'], "\"") }
}

/// The name of the tag that starts `text`, and what follows its first quote.
fn opening(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('[')?.trim_start();
    let (name, rest) = text.split_at(text.find(|c| !is_name_character(c))?);
    Some((name, rest.trim_start().strip_prefix('"')?)).filter(|_| !name.is_empty())
}

/// The name and value of the tag that starts `text`, and what follows it.
fn first_tag(text: &str) -> Option<(&str, String, &str)> {
    let (name, rest) = opening(text)?;
    let mut value = String::new();
    let mut characters = rest.chars();
    loop {
        let character = characters.next()?;
        let ahead = characters.as_str();
        // Not every program escapes a quote within a name, so only one before `]` ends the value.
        if character == '"'
            && let Some(after) = ahead.trim_start().strip_prefix(']')
        {
            return Some((name, value, after));
        }
        value.push(if character == '\\' && ahead.starts_with(['"', '\\']) { characters.next()? } else { character });
    }
}
