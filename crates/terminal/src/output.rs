//! Results on standard output as a table, JSON or CSV; notes and progress on standard error.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use nply::{Notation, printable};
use serde_json::Value as Json;
use unicode_width::UnicodeWidthStr;

#[derive(ValueEnum, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Format {
    #[default]
    Table,
    Json,
    Csv,
}

#[derive(Args, Clone, Copy, Debug)]
pub(crate) struct FormatArg {
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: Format,
}

/// A failure of standard output, as opposed to a file's or an engine's.
#[derive(Debug, thiserror::Error)]
#[error("cannot write to standard output: {0}")]
pub(crate) struct OutputError(pub(crate) io::Error);

pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<OutputError>().is_some_and(|error| error.0.kind() == io::ErrorKind::BrokenPipe)
}

/// Prints `text` and a line break. Control characters within its lines are escaped.
pub(crate) fn line(text: &str) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", printable_lines(text)).map_err(OutputError)?)
}

/// As [`line()`], on standard error, where a failure has nowhere to be reported.
pub(crate) fn note(text: &str) {
    let _ = writeln!(io::stderr(), "{}", printable_lines(text));
}

fn printable_lines(text: &str) -> String {
    text.split('\n').map(printable).collect::<Vec<_>>().join("\n")
}

/// Prints one object on one line.
pub(crate) fn json(object: &Json) -> Result<()> {
    // JSON may leave these raw, but a terminal would obey them.
    let escape = |c: char| if c.is_control() { format!("\\u{:04x}", c as u32) } else { c.to_string() };
    let text: String = object.to_string().chars().map(escape).collect();
    Ok(writeln!(io::stdout(), "{text}").map_err(OutputError)?)
}

/// Prints JSON objects as CSV rows, under a header made of the first one's keys.
#[derive(Default)]
pub(crate) struct Csv {
    has_header: bool,
}

impl Csv {
    pub(crate) fn new() -> Csv {
        Csv::default()
    }

    pub(crate) fn rows(&mut self, rows: impl IntoIterator<Item = Json>) -> Result<()> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in rows {
            let Json::Object(row) = row else { continue };
            if !std::mem::replace(&mut self.has_header, true) {
                writer.write_record(row.keys())?;
            }
            writer.write_record(row.values().map(csv_field))?;
        }
        Ok(io::stdout().write_all(&writer.into_inner()?).map_err(OutputError)?)
    }
}

/// Null is an empty field, and a list is its items with spaces between.
fn csv_field(value: &Json) -> String {
    match value {
        Json::Null => String::new(),
        Json::Array(items) => items.iter().map(csv_field).collect::<Vec<_>>().join(" "),
        // The apostrophe keeps a spreadsheet from running the text as a formula.
        Json::String(text) if text.starts_with(['=', '+', '-', '@']) => format!("'{}", printable(text)),
        Json::String(text) => printable(text),
        other => other.to_string(),
    }
}

/// Columns of text, aligned to the right unless their heading starts with `<`.
pub(crate) struct Table {
    left_aligned: Vec<bool>,
    rows: Vec<Vec<String>>,
}

impl Table {
    pub(crate) fn new<'a>(headings: impl IntoIterator<Item = &'a str>) -> Table {
        let (left_aligned, headings) =
            headings.into_iter().map(|text| (text.starts_with('<'), text.trim_start_matches('<').to_owned())).unzip();
        Table { left_aligned, rows: vec![headings] }
    }

    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        self.rows.push(cells.into_iter().map(|cell| printable(cell.as_ref())).collect());
    }

    pub(crate) fn render(&self) -> String {
        let width = |column: usize| self.rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max();
        let widths: Vec<usize> = (0..self.left_aligned.len()).map(|column| width(column).unwrap_or(0)).collect();
        let render_row = |row: &Vec<String>| {
            let cells = row.iter().zip(&widths).zip(&self.left_aligned).map(|((cell, width), &left)| {
                let padding = " ".repeat(width - cell.width());
                if left { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
            });
            cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
        };
        self.rows.iter().map(render_row).collect::<Vec<_>>().join("\n")
    }

    pub(crate) fn print(&self) -> Result<()> {
        line(&self.render())
    }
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

/// `1,234,567`.
pub(crate) fn count(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// `1 game` or `2,010 games`; `1 ply` or `8 plies`.
pub(crate) fn counted(number: impl TryInto<u128>, noun: &str) -> String {
    match (number.try_into().unwrap_or(0), noun.strip_suffix('y')) {
        (1, _) => format!("1 {noun}"),
        (number, Some(stem)) => format!("{} {stem}ies", count(number)),
        (number, None) => format!("{} {noun}s", count(number)),
    }
}

/// `0.4 ms`, `85 ms` or `2.31 s`.
pub(crate) fn time(duration: Duration) -> String {
    match duration.as_secs_f64() {
        seconds if seconds < 0.01 => format!("{:.1} ms", seconds * 1000.0),
        seconds if seconds < 1.0 => format!("{:.0} ms", seconds * 1000.0),
        seconds => format!("{seconds:.2} s"),
    }
}

pub(crate) fn move_texts<G: Notation>(moves: &[G::Move]) -> Vec<String> {
    moves.iter().map(|&mv| G::move_text(mv)).collect()
}
