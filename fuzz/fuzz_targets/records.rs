//! Game records in every format: what is read survives being saved, with all its notes.
#![no_main]

mod games;

use nply::record::{self, Record, decode_text};
use nply::{Notation, TextError};
use nply_othello::{Othello, formats};

fn save_and_load<G: Notation>(start: &G, records: impl Iterator<Item = Result<Record<G>, TextError>>) {
    for record in records.flatten() {
        let saved = record.to_string();
        let again: Vec<_> = record::read(start, &saved).map(Result::unwrap).collect();
        assert!(again.len() == 1 && again[0].history == record.history);
        assert_eq!(again[0].to_string(), saved);
        assert!(!saved.contains(|c: char| c.is_control() && c != '\n'));
        let pdn = (!G::PGN_TAGS.is_empty()).then(|| record.pdn_text(start));
        for text in pdn.into_iter().chain([record.sgf_text(start, None)]) {
            let again: Vec<_> = record::read(start, &text).map(Result::unwrap).collect();
            assert!(again.len() == 1 && again[0].history == record.history, "{text}");
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (text, othello, gobblers) = (decode_text(bytes), Othello::new(), nply_gobblers::Gobblers::new());
    let columns = nply_connect_four::ConnectFour::default();
    save_and_load(&columns, record::read(&columns, &text));
    let (checkers, hex) = (nply_checkers::Checkers::new(), games::hex::Hex::variant_start("3").unwrap());
    save_and_load(&checkers, record::read(&checkers, &text));
    save_and_load(&hex, record::read(&hex, &text));
    save_and_load(&gobblers, record::read(&gobblers, &text));
    save_and_load(&othello, formats::read_text(text));
    save_and_load(&othello, formats::read_wthor(bytes, bytes).into_iter().flatten());
});
