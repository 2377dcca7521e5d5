//! Lists of moves: what is read can be written and read again, and an error changes nothing.
#![no_main]

mod games;

use nply::{History, Notation};

fn read<G: Notation>(start: G, text: &str) {
    let (mut history, mut again) = (History::new(start.clone()), History::new(start));
    let _ = history.clone().play_text(text);
    if history.play_list(text).is_ok() {
        let written: Vec<String> = history.moves().iter().map(|&mv| G::move_text(mv)).collect();
        again.play_list(&written.join(" ")).unwrap();
    }
    assert!(history == again);
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    read(nply_othello::Othello::new(), text);
    read(nply_tictactoe::TicTacToe::new(), text);
    read(nply_gobblers::Gobblers::new(), text);
    read(nply_connect_four::ConnectFour::default(), text);
    read(nply_checkers::Checkers::new(), text);
    read(nply_ur::Ur::new(), text);
    read(games::mnk::Mnk::variant_start("15x15x5").unwrap(), text);
});
