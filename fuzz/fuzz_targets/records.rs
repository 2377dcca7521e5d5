//! Game records in every format: what is read survives being saved.
#![no_main]

use nply::record::{self, Record, decode_text};
use nply::{Notation, TextError};
use nply_othello::{Othello, formats};

fn save_and_load<G: Notation>(start: &G, records: impl Iterator<Item = Result<Record<G>, TextError>>) {
    for record in records.flatten() {
        let saved = record.to_string();
        assert!(record::read(start, &saved).next().unwrap().unwrap().history == record.history);
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (text, othello, gobblers) = (decode_text(bytes), Othello::new(), nply_gobblers::Gobblers::new());
    save_and_load(&othello, record::read(&othello, &text));
    save_and_load(&gobblers, record::read(&gobblers, &text));
    save_and_load(&othello, formats::read_ggf(&text).into_iter().flatten());
    save_and_load(&othello, formats::read_wthor(bytes, bytes).into_iter().flatten());
});
