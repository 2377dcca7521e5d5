//! The options after a player's name: `depth=6,weights=FILE`.

use std::str::FromStr;
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use nply::printable;

use crate::limits::parse_time;

pub(super) const TAKES_NONE: &str = "it takes no options";

/// Options by name, each given once.
pub(super) struct Options<'a>(Vec<(&'static str, &'a str)>);

impl<'a> Options<'a> {
    /// Reads `text`, which may set any of `keys`.
    pub(super) fn parse(text: &'a str, keys: &[&'static str]) -> Result<Options<'a>> {
        let mut options = Options(Vec::new());
        for item in items(text) {
            ensure!(!keys.is_empty(), TAKES_NONE);
            let (name, value) = item.split_once('=').unwrap_or((item, ""));
            let Some(&key) = keys.iter().find(|key| key.eq_ignore_ascii_case(name.trim())) else {
                return Err(unknown_option(name.trim(), keys));
            };
            ensure!(!value.is_empty(), "`{key}` needs a value, as in `{key}={}`", example(key));
            ensure!(options.text(key).is_none(), "`{key}` is given twice");
            options.0.push((key, value));
        }
        Ok(options)
    }

    fn text(&self, key: &str) -> Option<&'a str> {
        self.0.iter().find(|&&(given, _)| given == key).map(|&(_, value)| value)
    }

    pub(super) fn count<N: FromStr>(&self, key: &str) -> Result<Option<N>> {
        let Some(text) = self.text(key).map(str::trim) else { return Ok(None) };
        match text.parse() {
            Ok(count) => Ok(Some(count)),
            Err(_) if text.bytes().all(|byte| byte.is_ascii_digit()) => bail!("`{key}` is too large"),
            Err(_) => bail!("`{key}` must be a whole number, as in `{key}={}`", example(key)),
        }
    }

    pub(super) fn time(&self) -> Result<Option<Duration>> {
        self.text("time").map(|text| parse_time(text.trim()).map_err(|error| anyhow!("`time`: {error}"))).transpose()
    }

    pub(super) fn switch(&self, key: &str) -> Result<Option<bool>> {
        let read = |text: &str| match text.trim().to_lowercase().as_str() {
            "on" | "true" | "yes" | "1" => Ok(true),
            "off" | "false" | "no" | "0" => Ok(false),
            _ => bail!("`{key}` is either on or off"),
        };
        self.text(key).map(read).transpose()
    }

    pub(super) fn weights(&self) -> Option<&'a str> {
        self.text("weights")
    }
}

/// The parts between commas. A file's name may hold a comma, unless another `key=` follows it.
fn items(mut text: &str) -> Vec<&str> {
    let starts_option =
        |rest: &str| rest.split_once('=').is_some_and(|(key, _)| key.trim().chars().all(char::is_alphabetic));
    let mut items = Vec::new();
    while !text.trim().is_empty() {
        let is_file = text.trim_start().starts_with("weights=");
        let comma = text.match_indices(',').map(|(at, _)| at).find(|at| !is_file || starts_option(&text[at + 1..]));
        let (item, rest) = comma.map_or((text, ""), |at| (&text[..at], &text[at + 1..]));
        items.extend(Some(item).filter(|item| !item.trim().is_empty()));
        text = rest;
    }
    items
}

fn example(key: &str) -> &'static str {
    match key {
        "depth" => "6",
        "time" => "100ms",
        "quiescence" => "off",
        "weights" => "FILE",
        _ => "5000",
    }
}

fn unknown_option(name: &str, keys: &[&'static str]) -> anyhow::Error {
    let advice = match closest(&name.to_lowercase(), keys) {
        Some(key) => format!("did you mean `{key}`?"),
        None => {
            let examples: Vec<String> = keys.iter().map(|key| format!("{key}={}", example(key))).collect();
            format!("it takes {}", examples.join(", "))
        }
    };
    anyhow!("there is no option `{}`; {advice}", printable(name))
}

/// The one of `known` that `typed` is most likely a slip for.
pub(super) fn closest<'k>(typed: &str, known: &[&'k str]) -> Option<&'k str> {
    let likeness = known.iter().map(|&word| (word, strsim::jaro(typed, word)));
    likeness.filter(|&(_, likeness)| likeness > 0.7).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(word, _)| word)
}
