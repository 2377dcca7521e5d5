//! `play`.

mod files;
mod lines;
mod studying;
#[cfg(unix)]
pub(crate) mod terminal;

use crate::support::{Run, nply};

/// What `play` prints for these arguments and this input.
fn play(arguments: &str, input: impl Into<Vec<u8>>) -> String {
    nply(&format!("play {arguments}")).write_stdin(input).text()
}

/// Every transcript in the output: one for each `show`, and one at the end.
fn transcripts(output: &str) -> Vec<&str> {
    output.lines().filter_map(|line| line.strip_prefix("Transcript: ")).collect()
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        let (_, after) = rest.split_once(part).unwrap_or_else(|| panic!("no `{part}`, or not in order, in\n{text}"));
        rest = after;
    }
}
