//! SGF.

use crate::*;

#[test]
fn squares_may_be_named_or_lettered() {
    for moves in [";B[f5];W[d6];B[c3]", "\n\n;B[fe]\n;W[df]\n;B[cc]", "(;B[F5](;W[D6];B[C3]))"] {
        for bytes in as_saved(&format!("(;FF[4]CA[UTF-8]GM[2]SZ[8]PB[1]PW[2]RE[*]{moves})")) {
            let record = only(read(&bytes));
            assert_eq!((record.history, record.warning), (game("f5d6c3"), None));
            assert_eq!(record.players, ["1", "2"]);
        }
    }
}

#[test]
fn each_game_of_a_collection_has_its_own_charset() {
    let file = b"(;GM[2]CA[Shift_JIS]PB[\x95\x5c];B[f5])\n(;CA[KOI8-R]GM[2]PB[\xf1\xce])\n(;CA[UTF-8]PB[Zo\xc3\xab])";
    let names: Vec<_> = read(file).into_iter().map(|game| game.unwrap().players[0].clone()).collect();
    assert_eq!(names, ["表", "Ян", "Zoë"]);
}

#[test]
fn a_pass_may_be_empty_written_or_left_out() {
    for pass in ["", ";B[]", ";B[tt]", ";B[PA]"] {
        let text = format!("(;GM[2];B[d3];W[c3];B[b3];W[b2];B[f5];W[a3];B[a1];W[c1]{pass};W[e3])");
        assert_eq!(only(read(text)).history, game(WITH_PASS));
    }
}

#[test]
fn stones_may_be_set_up() {
    let record = only(read("(;GM[2]SZ[8]AB[e4][de:fe]AW[dd]PL[W];W[d6])"));
    assert_eq!((record.history.start(), record.history.position()), (game("f5").position(), game("f5d6").position()));
}

#[test]
fn variations_comments_and_properties_are_kept() {
    let text = "(;GM[2]EV[Club]RE[W+R]C[Intro];C[a \\] b]B[f5]BL[60](;W[d6];B[c3])(;W[f6]C[diagonal];B[e6])(;W[f4]))";
    let record = only(read(text));
    let saved = record.to_string();
    assert!(saved.contains("{Intro} 1. f5 {a ] b} {BL[60]} d6 (1... f6 {diagonal} 2. e6) (1... f4) 2. c3"), "{saved}");
    assert_eq!(
        (record.tag("Event"), record.resigned(), record.warning.as_ref()),
        (Some("Club"), Some(Side::First), None)
    );
    assert_eq!(only(read(saved)), record);
}

#[test]
fn what_cannot_be_read_is_named_and_the_next_game_is_read() {
    let cases = [
        ("(;GM[1]SZ[19];B[pd])", "a game of SGF's type 1"),
        ("(;GM[2]SZ[10];B[f5])", "a 10x10 board"),
        ("(;GM[2];B[f5];W[aa])", "move 2 (`aa`): a1 is not legal"),
        ("(;GM[2];B[f5];W[d6]", "cut off after move 2"),
        ("(;GM[2];B[f5]C[and so", "cut off after move 1"),
        ("(;GM[2];B[f5];AB[a1])", "AB changes the board"),
        ("(;GM[2]AB[z9])", "`z9` is not on the board"),
    ];
    for (text, cause) in cases {
        let games = summary(read(format!("{text}\n(;GM[2];B[d3])")));
        assert!(games.len() == 2 && games[0].contains(cause) && games[1] == "d3", "{games:?}");
    }
}
