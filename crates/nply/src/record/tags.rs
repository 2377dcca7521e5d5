//! The `[Name "value"]` lines that head a game.

use std::collections::HashMap;

use super::VERSION;
use crate::{Notation, Side, TextError, plain_text};

/// A game's tags.
#[derive(Default)]
pub(super) struct Tags {
    /// By their names in lower case.
    values: HashMap<String, String>,
    /// The first line with a tag that is not closed.
    damaged_line: Option<usize>,
}

impl Tags {
    /// Adds the tags that start `line`, and returns the rest of it.
    pub(super) fn add(&mut self, line: &str) -> String {
        // A name keeps its own dashes and full-width letters, unless the tag itself needs tidying.
        let tidied;
        let mut rest = line.trim();
        if first_tag(rest).is_none() {
            tidied = tidy(rest);
            rest = tidied.trim();
        }
        while let Some((name, value, after)) = first_tag(rest) {
            self.values.insert(name.to_ascii_lowercase(), value);
            rest = after.trim_start();
        }
        rest.to_owned()
    }

    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.values.get(name).map(String::as_str)
    }

    /// Whether `next` cannot be more tags of this game. Only the date is known to come twice.
    pub(super) fn clashes_with(&self, next: &Tags) -> bool {
        next.values.keys().any(|name| name != "date" && self.values.contains_key(name))
    }

    pub(super) fn extend(&mut self, more: Tags) {
        self.values.extend(more.values);
    }

    pub(super) fn damage(&mut self, line: usize) {
        self.damaged_line.get_or_insert(line);
    }

    /// Whether the game is in our own format.
    pub(super) fn is_ours(&self) -> bool {
        self.version().is_some()
    }

    fn version(&self) -> Option<String> {
        Some(plain_text(self.get("format")?).to_lowercase().trim().strip_prefix("nply")?.trim().to_owned())
    }

    /// Fails if the tags describe something that `G` cannot replay.
    pub(super) fn ensure_supported<G: Notation>(&self) -> Result<(), TextError> {
        let other_than = |name: &str, known: &[&str]| {
            let value = plain_text(self.get(name)?).trim().to_lowercase();
            Some(value).filter(|value| !known.contains(&value.as_str()))
        };
        let is_known = |version: &String| version.parse().is_ok_and(|number: u32| (1..=VERSION).contains(&number));
        let reason = if let Some(line) = self.damaged_line {
            format!("the tag on line {line} does not end in `\"]`")
        } else if let Some(version) = self.version().filter(|version| !is_known(version)) {
            format!("it is saved in version `{version}` of the format, and this release reads up to version {VERSION}")
        } else if let Some(game) = other_than("game", &[G::NAME]).filter(|_| self.is_ours()) {
            format!("it is a game of {game}, not of {}", G::NAME)
        } else if let Some(variant) = other_than("variant", &["", "?", "standard", "from position", G::NAME]) {
            format!("the variant `{variant}` is not supported")
        } else {
            return Ok(());
        };
        Err(TextError::new(reason))
    }

    /// The starting position, if the tags give one.
    pub(super) fn position<G: Notation>(&self) -> Result<Option<G>, TextError> {
        let text = self.get("position").or(self.get("fen"));
        let position = text.map(|text| G::parse_position(text).or_else(|_| G::parse_position(&plain_text(text))));
        position.transpose().map_err(|reason| TextError::new(format!("the starting position: {reason}")))
    }

    pub(super) fn players<G: Notation>(&self) -> [&str; 2] {
        Side::BOTH.map(|side| {
            let name = self.get(["first", "second"][side.index()]).or(self.get(&G::side_name(side).to_lowercase()));
            name.filter(|&name| name != "?").unwrap_or_default()
        })
    }
}

/// Whether `line` starts as a tag does, even if it is damaged further on.
pub(super) fn starts_tag(line: &str) -> bool {
    line.trim_start().starts_with(['[', '［']) && opening(tidy(line).trim_start()).is_some()
}

fn tidy(line: &str) -> String {
    plain_text(line).replace(['“', '”', '„'], "\"")
}

/// The name of the tag that starts `text`, and what follows its first quote.
fn opening(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('[')?.trim_start();
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')?);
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
