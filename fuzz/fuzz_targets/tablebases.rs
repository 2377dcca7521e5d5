//! Tablebases, as they come and with their header's checksum put right: what opens can be probed and searched.
#![no_main]

use nply::tablebase::Tablebase;
use nply::{Engine, Notation, Query};

fn read<G: Notation>(file: &[u8]) {
    let Ok(table) = Tablebase::<G>::from_bytes(file.to_vec()) else { return };
    let start = table.start().clone();
    let _ = table.probe(&start);
    let _ = Engine::new().memory(1 << 20).tablebase(table).search(&start, &Query::new().nodes(200));
}

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let lines: Vec<&[u8]> = file.split_inclusive(|&byte| byte == b'\n').collect();
    let [first, header, _, body @ ..] = &lines[..] else { return read::<nply_checkers::Checkers>(file) };
    let head = [*first, *header].concat();
    let checksum = format!("checksum {:08x}\n", crc32fast::hash(&head));
    let mended = [head, checksum.into_bytes(), body.concat()].concat();
    read::<nply_checkers::Checkers>(&mended);
    read::<nply_othello::Othello>(&mended);
    read::<nply_tictactoe::TicTacToe>(&mended);
    read::<nply_ur::Ur>(&mended);
});
