//! Weights files, as they come and with their checksum put right.
#![no_main]

use nply::players::Mcts;
use nply::training::{Features, Weights};
use nply::{Drawing, Engine, Query};

use nply_connect_four::ConnectFour;

fn read<G: Features + Drawing + Default>(bytes: Vec<u8>) {
    if let Ok(weights) = Weights::<G>::from_bytes(bytes.clone()).or_else(|_| Weights::for_board(bytes, &G::default())) {
        let mut engine = Engine::new().evaluator(weights.evaluator()).memory(1 << 12);
        assert!(engine.search(&G::default(), &Query::new().nodes(2000)).unwrap().best().is_some());
        let puct = Mcts::new().evaluator(weights.evaluator());
        assert!(puct.search(&G::default(), &Query::new().nodes(50)).unwrap().best().is_some());
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    read::<ConnectFour>(bytes.to_vec());
    let body = &bytes[..bytes.len().saturating_sub(4)];
    read::<ConnectFour>([body, &crc32fast::hash(body).to_le_bytes()].concat());
});
