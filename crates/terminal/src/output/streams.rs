//! Lines on standard output; notes and progress on standard error.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use nply::printable;

/// A failure of standard output, as opposed to a file's or an engine's.
#[derive(Debug, thiserror::Error)]
#[error("cannot write to standard output: {0}")]
pub(crate) struct OutputError(pub(crate) io::Error);

pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<OutputError>().is_some_and(|error| error.0.kind() == io::ErrorKind::BrokenPipe)
}

/// Prints `text` and a line break. Control characters within its lines are escaped.
pub(crate) fn line(text: &str) -> Result<()> {
    self::text(&format!("{text}\n"))
}

/// The same, with no line break of its own.
pub(crate) fn text(text: &str) -> Result<()> {
    styled(&printable_lines(text))
}

/// Prints `text` as it is, so the caller must have escaped all but its own colours.
pub(crate) fn styled(text: &str) -> Result<()> {
    Ok(io::stdout().write_all(text.as_bytes()).map_err(OutputError)?)
}

/// Prints prose in lines that fit any terminal.
pub(crate) fn paragraphs(paragraphs: &[String]) -> Result<()> {
    line(&paragraphs.iter().map(|paragraph| textwrap::fill(paragraph, 78)).collect::<Vec<_>>().join("\n\n"))
}

/// As [`line()`], on standard error, where a failure has nowhere to be reported.
pub(crate) fn note(text: &str) {
    let _ = writeln!(io::stderr(), "{}", printable_lines(text));
}

fn printable_lines(text: &str) -> String {
    text.split('\n').map(printable).collect::<Vec<_>>().join("\n")
}

/// A line of progress on standard error, shown only on a terminal and cleared when dropped.
pub(crate) fn spinner() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}");
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    spinner.set_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()));
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(200));
    }
    spinner
}
