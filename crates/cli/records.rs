//! The record formats that only Othello has.

use std::fs;
use std::path::Path;

use nply::record::{Records, decode_text};
use nply_othello::{Othello, formats};
use nply_terminal::App;

pub(crate) fn add_to(app: App<Othello>) -> App<Othello> {
    app.record_format(wthor).record_format(ggf).expected_margin(formats::best_obf_score)
}

fn wthor<'a>(bytes: &'a [u8], path: &Path) -> Option<Records<'a, Othello>> {
    // The archive keeps its players' names in one file beside those of the games.
    let beside = ["WTHOR.JOU", "wthor.jou"].map(|name| path.with_file_name(name));
    let players = beside.iter().filter(|path| path.is_file()).find_map(|path| fs::read(path).ok());
    Some(Box::new(formats::read_wthor(bytes, players.unwrap_or_default())?))
}

fn ggf<'a>(bytes: &'a [u8], _: &Path) -> Option<Records<'a, Othello>> {
    Some(Box::new(formats::read_ggf(&decode_text(bytes))?))
}
