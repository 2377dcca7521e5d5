//! The `tree` command.

mod counts;
mod exports;
mod hostile;
mod limits;
mod page;
mod pictures;

use serde_json::Value as Json;

use crate::support::{Run, nply};

/// The rows that `tree` gives with these arguments.
fn plies(arguments: &str) -> Vec<Json> {
    let report = nply(&format!("tree {arguments} --format json")).json();
    assert!(report["seconds"].is_number());
    report["plies"].as_array().expect("a list of plies").clone()
}

fn column(rows: &[Json], key: &str) -> Vec<u64> {
    rows.iter().map(|row| row[key].as_u64().unwrap_or_else(|| panic!("no count `{key}` in {row}"))).collect()
}
