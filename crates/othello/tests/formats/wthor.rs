//! WTHOR.

use nply_othello::formats::read_wthor;

use crate::*;

fn file(games: &[History<Othello>]) -> Vec<u8> {
    let mut bytes = vec![20, 24, 12, 31, games.len() as u8, 0, 0, 0, 0, 0, 0xe8, 7, 8, 0, 22, 0];
    for history in games {
        let discs = (history.outcome().unwrap().margin(Side::First).unwrap() / 2 + 32) as u8;
        let code = |square: &String| (square.as_bytes()[1] - b'0') * 10 + square.as_bytes()[0] - b'a' + 1;
        bytes.extend([0, 0, 1, 0, 0, 1, discs, discs]);
        bytes.extend(squares(history).iter().map(code).chain([0; 60]).take(60));
    }
    bytes
}

fn games(bytes: &[u8]) -> Vec<String> {
    summary(read_wthor(bytes, []).unwrap())
}

#[test]
fn games_get_their_passes_back() {
    let played: Vec<_> = (0..30).map(random_game).chain([game(WIPEOUT)]).collect();
    assert!(played.iter().any(|history| history.moves().contains(&Move::Pass)));
    let records: Vec<_> = read_wthor(&file(&played), []).unwrap().map(Result::unwrap).collect();
    assert!(records.iter().map(|record| &record.history).eq(&played));
    assert!(records.iter().all(|record| record.warning.is_none() && record.players == ["player 1", "player 256"]));
}

#[test]
fn names_come_from_the_file_of_players() {
    let players = [&[0; 36][..], b"Andr\xe9\0left over....."].concat();
    assert_eq!(only(read_wthor(&file(&[game(WIPEOUT)]), players).unwrap()).players, ["André", "player 256"]);
}

#[test]
fn damage_is_named() {
    let whole = file(&[game(WIPEOUT), game(WIPEOUT)]);
    let with = |at: usize, byte: u8| games(&[&whole[..at], &[byte], &whole[at + 1..]].concat());
    assert_eq!(with(26, 0), ["move 3: the code 0 is no square", WIPEOUT]);
    assert_eq!(with(26, 19), ["move 3: the code 19 is no square", WIPEOUT]);
    assert_eq!(with(25, 11), ["move 2 (`a1`): a1 is not legal for White: it flips no disc", WIPEOUT]);
    assert_eq!(with(12, 10), ["games on a 10x10 board are not supported"]);
    assert_eq!(with(13, 1), ["WTHOR puzzle files are not supported"]);
    assert_eq!(with(7, 255)[2], "the file is cut off here; its header promises 4278190082 games");
    for length in [84, 100] {
        assert_eq!(games(&whole[..length]), [WIPEOUT, "the file is cut off here; its header promises 2 games"]);
    }
}

#[test]
fn text_is_never_taken_for_wthor() {
    for bytes in as_saved(&format!("\n\n{START}\n{WIPEOUT}")) {
        assert!(read_wthor(&bytes, []).is_none());
    }
}

#[test]
fn a_short_game_may_be_padded_as_edax_does() {
    let mut bytes = file(&[game(WIPEOUT)]);
    bytes[24 + 9..].fill(92);
    assert_eq!(games(&bytes), [WIPEOUT]);
}

#[test]
fn the_fields_become_tags() {
    let mut bytes = file(&[game(WIPEOUT)]);
    (bytes[16], bytes[22]) = (7, 20);
    let record = only(read(only(read_wthor(&bytes, []).unwrap()).to_string()));
    let tags = ["Event", "Date", "TheoreticalScore", "Result", "Score"].map(|name| record.tag(name).unwrap());
    assert_eq!(tags, ["tournament 7", "2024", "64-0 at 22 empties", "0-1", "20-44"]);
}
