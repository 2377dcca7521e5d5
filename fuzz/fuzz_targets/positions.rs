//! Positions: what is accepted round-trips, and can be played from.
#![no_main]

mod games;

use nply::Notation;

fn read<G: Notation>(text: &str) {
    let Ok(position) = G::parse_position(text) else { return };
    assert!(G::parse_position(&position.position_text()).unwrap() == position);
    assert_eq!(position.moves().next().is_none(), position.outcome().is_some());
    for mv in position.moves() {
        let _ = position.play(mv).outcome();
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    read::<nply_othello::Othello>(text);
    read::<nply_tictactoe::TicTacToe>(text);
    read::<nply_gobblers::Gobblers>(text);
    read::<nply_connect_four::ConnectFour>(text);
    read::<nply_checkers::Checkers>(text);
    read::<nply_ur::Ur>(text);
    read::<games::hex::Hex>(text);
    read::<games::mnk::Mnk>(text);
    read::<games::kalah::Kalah>(text);
    read::<games::nim::Nim>(text);
});
