//! GTP: the bytes as a GUI's commands, and as an engine's replies.
#![no_main]

mod both_sides;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| both_sides::run("gtp", nply_protocols::Gtp::new, bytes));
