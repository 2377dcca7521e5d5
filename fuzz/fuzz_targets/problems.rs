//! Problem files, with their `.obf` notes.
#![no_main]

mod games;

use nply::record::{decode_text, read_problems};
use nply_othello::{Othello, formats};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = decode_text(bytes);
    for problem in read_problems(&Othello::new(), &text) {
        let score = formats::best_obf_score(&problem.note).ok().flatten();
        assert!(score.is_none_or(|score| (-64..=64).contains(&score)));
    }
    read_problems(&nply_gobblers::Gobblers::new(), &text).for_each(drop);
    read_problems(&nply_connect_four::ConnectFour::default(), &text).for_each(drop);
    read_problems(&nply_checkers::Checkers::new(), &text).for_each(drop);
});
