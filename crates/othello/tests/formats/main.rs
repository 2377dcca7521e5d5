//! Othello games and problems, in every form that is read.

mod boards;
mod damage;
mod ggf;
mod kept;
mod limits;
mod mixed;
mod obf;
mod pgn;
mod properties;
mod sgf;
mod transcripts;
mod wthor;

use nply::record::{Record, decode_text};
use nply::{Game, History, Side, TextError};
use nply_othello::{Move, Othello};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

const START: &str = "---------------------------OX------XO--------------------------- X";
const TEN: &str = "f5f4f3f6d3f2g6c3b3b2";
/// Black must pass before the last move.
const WITH_PASS: &str = "d3c3b3b2f5a3a1c1e3";
/// Over after nine moves, with a margin of 64.
const WIPEOUT: &str = "e6f4e3f6g5d6e7f5c5";

type Read = Result<Record<Othello>, TextError>;

fn game(moves: &str) -> History<Othello> {
    let mut history = History::new(Othello::new());
    history.play_list(moves).unwrap();
    history
}

fn random_game(seed: u64) -> History<Othello> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut history = History::new(Othello::new());
    while let Some(mv) = history.position().moves().choose(&mut random) {
        history.play(mv).unwrap();
    }
    history
}

/// The moves of `history` but for its passes.
fn squares(history: &History<Othello>) -> Vec<String> {
    history.moves().iter().filter(|&&mv| mv != Move::Pass).map(Move::to_string).collect()
}

fn read(bytes: impl AsRef<[u8]>) -> Vec<Read> {
    nply_othello::formats::read_text(decode_text(bytes.as_ref())).collect()
}

/// Each game's transcript, or its error.
fn summary(games: impl IntoIterator<Item = Read>) -> Vec<String> {
    games
        .into_iter()
        .map(|game| game.map_or_else(|error| error.to_string(), |it| squares(&it.history).concat()))
        .collect()
}

#[track_caller]
fn only(games: impl IntoIterator<Item = Read>) -> Record<Othello> {
    let mut games: Vec<Read> = games.into_iter().collect();
    assert_eq!(games.len(), 1, "{:?}", summary(games));
    games.remove(0).unwrap()
}

fn full_width(text: &str) -> String {
    let widen = |c: char| match c {
        '!'..='~' => char::from_u32(c as u32 + 0xfee0).unwrap(),
        ' ' => '\u{3000}',
        _ => c,
    };
    text.chars().map(widen).collect()
}

/// `text` as editors and other systems save it.
fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        text.into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', " \n\n").into(),
        text.to_uppercase().into(),
        text.to_lowercase().into(),
        full_width(text).into(),
        [b"Championnat d'\xe9t\xe9, 2024\n", text.as_bytes()].concat(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(&full_width(&marked), u16::to_be_bytes),
        marked.into(),
    ]
}
