//! Books, as they come and with their checksum put right: what is read round-trips and plays.
#![no_main]

use nply::book::Book;
use nply::players::First;
use nply::{History, Notation, Thinking};

fn read<G: Notation>(text: &str) {
    let Ok(book) = text.parse::<Book<G>>() else { return };
    assert_eq!(book.to_string().parse::<Book<G>>().unwrap().entries().len(), book.entries().len());
    let mut player = book.player(Box::new(First::new()), 0);
    for entry in book.entries() {
        let mut history = History::new(entry.position.clone());
        let mv = player.choose(&history, &mut Thinking::default()).unwrap();
        history.play(mv).unwrap();
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let body: String =
        text.lines().filter(|line| !line.starts_with("checksum")).flat_map(|line| [line, "\n"]).collect();
    for text in [text, &format!("{body}checksum {:08x}\n", crc32fast::hash(body.as_bytes()))] {
        read::<nply_othello::Othello>(text);
        read::<nply_tictactoe::TicTacToe>(text);
    }
});
