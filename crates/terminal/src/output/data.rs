//! JSON and CSV.

use std::io::{self, Write};

use anyhow::Result;
use nply::printable;
use serde_json::{Value as Json, json};

use super::OutputError;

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

/// Points in the game's own unit, as a whole number where they are one.
pub(crate) fn json_number(points: f64) -> Json {
    if points.fract() == 0.0 { json!(points as i64) } else { json!(points) }
}

/// One object with the keys of all `objects`.
pub(crate) fn joined(objects: impl IntoIterator<Item = Json>) -> Json {
    let keys = objects.into_iter().filter_map(|object| if let Json::Object(keys) = object { Some(keys) } else { None });
    Json::Object(keys.flatten().collect())
}
