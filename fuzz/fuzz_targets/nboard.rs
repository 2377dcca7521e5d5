//! NBoard: the bytes as a GUI's commands, and as an engine's replies.
#![no_main]

#[path = "../../crates/cli/nboard/mod.rs"]
mod nboard;

use std::io;

use nply::History;
use nply_othello::Othello;
use nply_terminal::{App, Controller, Link};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let app = nboard::add_to(App::new(Othello::new()));
    app.serve("nboard", io::Cursor::new(bytes.to_vec()), &mut io::sink()).unwrap();

    let (mut controller, mut link) = (nboard::NBoard::new(1), Link::scripted(bytes.to_vec()).unwrap());
    let mut history = History::new(Othello::new());
    let _ = controller.greet(&mut link);
    while controller.ask(&mut link, &history).is_ok_and(|text| history.play_text(&text).is_ok()) {}
});
