//! The record formats that only Othello has.

use std::fs;
use std::path::Path;

use nply::record::Records;
use nply_othello::{Othello, formats};
use nply_terminal::App;

pub(crate) fn add_to(app: App<Othello>) -> App<Othello> {
    let app = app.ggf(formats::parse_ggf, formats::ggf_record_text);
    app.record_format(wthor).expected_margin(formats::best_obf_score)
}

fn wthor<'a>(bytes: &'a [u8], path: &Path) -> Option<Records<'a, Othello>> {
    // The archive keeps the names of its players and tournaments in two files beside those of the games.
    let [players, events] = ["WTHOR.JOU", "WTHOR.TRN"].map(|name| {
        let beside = [name, &name.to_lowercase()].map(|name| path.with_file_name(name));
        beside.iter().filter(|path| path.is_file()).find_map(|path| fs::read(path).ok()).unwrap_or_default()
    });
    Some(Box::new(formats::read_wthor_with_events(bytes, players, events)?))
}
