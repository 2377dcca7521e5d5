//! GTP: the bytes as a GUI's commands, and as an engine's replies.
#![no_main]

use std::io;

use nply::History;
use nply_othello::Othello;
use nply_terminal::{App, Controller, Link};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let app = App::new(Othello::new()).drawn();
    app.serve("gtp", io::Cursor::new(bytes.to_vec()), &mut io::sink()).unwrap();

    let (mut controller, mut link) = (app.gtp_controller(), Link::scripted(bytes.to_vec()).unwrap());
    let mut history = History::new(Othello::new());
    let _ = controller.greet(&mut link);
    while controller.ask(&mut link, &history).is_ok_and(|text| history.play_text(&text).is_ok()) {}
});
