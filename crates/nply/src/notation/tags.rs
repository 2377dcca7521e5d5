//! What a file says about a game as a whole, and the `[Name "value"]` lines that hold it.

use std::collections::HashSet;

use crate::printable;

/// A game's tags in their order. Letter case does not count in a name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags {
    list: Vec<(String, String)>,
    /// In lower case.
    names: HashSet<String>,
}

impl Tags {
    /// The value of a tag.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Gives a tag its value, in place if it has one already.
    pub fn set(&mut self, name: &str, value: &str) {
        match self.list.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, known)) => *known = printable(value),
            None => self.add(name, value),
        }
    }

    /// Takes a tag out.
    pub fn remove(&mut self, name: &str) -> Option<String> {
        let value = self.get(name)?.to_owned();
        self.list.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
        self.names.remove(&name.to_ascii_lowercase());
        Some(value)
    }

    /// Adds a tag. A name that is taken gets a number, so that no value is lost.
    pub fn add(&mut self, name: &str, value: &str) {
        let mut name = name.to_owned();
        while !self.names.insert(name.to_ascii_lowercase()) && !may_repeat(&name) {
            name = format!("{name}_{}", self.list.len());
        }
        self.list.push((name, printable(value)));
    }

    pub(crate) fn clashes_with(&self, name: &str) -> bool {
        self.names.contains(&name.to_ascii_lowercase()) && !may_repeat(name)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.list.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }
}

/// Some programs write the date twice.
fn may_repeat(name: &str) -> bool {
    name.eq_ignore_ascii_case("date")
}

pub(crate) fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// The name of a tag for a field or a column: `BlackName` for `black name`. There is none outside ASCII.
pub(crate) fn name_for(label: &str) -> Option<String> {
    let label = Some(label).filter(|label| label.is_ascii())?;
    let words = label.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    Some(words.map(|word| word[..1].to_ascii_uppercase() + &word[1..]).collect())
        .filter(|name: &String| !name.is_empty())
}
