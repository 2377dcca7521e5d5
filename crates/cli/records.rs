//! The record formats that only Othello has.

use std::fs;
use std::path::Path;

use nply::record::{Records, decode_text};
use nply_othello::{Othello, formats};
use nply_terminal::{App, is_binary};

pub(crate) fn add_to(app: App<Othello>) -> App<Othello> {
    app.record_format(wthor).record_format(text).expected_margin(formats::best_obf_score)
}

fn wthor<'a>(bytes: &'a [u8], path: &Path) -> Option<Records<'a, Othello>> {
    // The archive keeps its players' names in one file beside those of the games.
    let beside = ["WTHOR.JOU", "wthor.jou"].map(|name| path.with_file_name(name));
    let players = beside.iter().filter(|path| path.is_file()).find_map(|path| fs::read(path).ok());
    Some(Box::new(formats::read_wthor(bytes, players.unwrap_or_default())?))
}

/// GGF may stand among the formats that every game has. Bytes that are no text are left to the usual error.
fn text<'a>(bytes: &'a [u8], _: &Path) -> Option<Records<'a, Othello>> {
    Some(Box::new(formats::read_text(Some(decode_text(bytes)).filter(|text| !is_binary(text))?)))
}
