//! JSON and CSV.

use std::io::{self, Write};

use anyhow::Result;
use clap::{Args, ValueEnum};
use nply::printable;
use serde::Serialize;
use serde_json::{Map, Value as Json};

use super::streams::{OutputError, line};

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

impl FormatArg {
    /// Prints one result: `data` for programs, or `text` for people.
    pub(crate) fn print(self, data: &impl Serialize, text: impl FnOnce() -> String) -> Result<()> {
        match self.format {
            Format::Json => json(data),
            Format::Csv => Csv::new().rows([data]),
            Format::Table => line(&text()),
        }
    }
}

/// Prints one object on one line.
pub(crate) fn json(object: &impl Serialize) -> Result<()> {
    print_json(&serde_json::to_value(object)?)
}

fn print_json(object: &Json) -> Result<()> {
    let mut text = String::new();
    for character in object.to_string().chars() {
        // JSON may leave these raw, but a terminal would obey them.
        if nply::is_unprintable(character) {
            text += &format!("\\u{:04x}", character as u32)
        } else {
            text.push(character)
        }
    }
    Ok(writeln!(io::stdout(), "{text}").map_err(OutputError)?)
}

/// Prints objects as CSV rows, under a header made of the first one's keys.
#[derive(Default)]
pub(crate) struct Csv {
    has_header: bool,
}

impl Csv {
    pub(crate) fn new() -> Csv {
        Csv::default()
    }

    pub(crate) fn rows(&mut self, rows: impl IntoIterator<Item = impl Serialize>) -> Result<()> {
        self.print(&rows.into_iter().map(fields).collect::<Result<Vec<_>>>()?)
    }

    /// The header of rows like `sample`, where there are none.
    pub(crate) fn header(sample: impl Serialize) -> Result<()> {
        line(&fields(sample)?.keys().cloned().collect::<Vec<_>>().join(","))
    }

    fn print(&mut self, rows: &[Map<String, Json>]) -> Result<()> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in rows {
            if !std::mem::replace(&mut self.has_header, true) {
                writer.write_record(row.keys())?;
            }
            writer.write_record(row.values().map(csv_field))?;
        }
        Ok(io::stdout().write_all(&writer.into_inner()?).map_err(OutputError)?)
    }
}

/// The `csv` crate cannot write flattened structs or lists, so a row goes by way of JSON.
fn fields(row: impl Serialize) -> Result<Map<String, Json>> {
    Ok(if let Json::Object(fields) = serde_json::to_value(row)? { fields } else { Map::new() })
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
