//! GGF.

use nply_othello::formats::{ggf_text, parse_ggf, read_ggf};

use crate::*;

const BOARD: &str = "BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]";

fn ggf(properties: &str) -> String {
    format!("(;GM[Othello]PB[Ann ;)]PW[Bob]{BOARD}{properties};)")
}

#[test]
fn what_is_written_reads_back() {
    for seed in 0..50 {
        let whole = random_game(seed);
        let mut history = History::new(whole.positions()[seed as usize % 9]);
        whole.moves()[seed as usize % 9..].iter().for_each(|&mv| history.play(mv).unwrap());
        let record = only(read_ggf(&ggf_text(&history)).unwrap());
        assert_eq!((record.history, record.warning), (history, None));
    }
}

#[test]
fn archive_lines_read_in_every_encoding() {
    let moves = "B[d3//0.01] W[C3/-2.5]\nB[b3/1.0/2]W[b2]B[f5]W[a3]B[a1]W[c1]";
    let text = format!(
        "2 {} {}\n1 {}\n",
        ggf(&format!("{moves}B[pass//4]W[e3]")),
        ggf("TY[s8r4]KB[d3/2]"),
        ggf(&format!("{moves}W[e3]"))
    );
    for bytes in as_saved(&text) {
        assert_eq!(summary(read_ggf(&decode_text(&bytes)).unwrap()), [WITH_PASS, "", WITH_PASS]);
    }
    assert_eq!(parse_ggf(&ggf(&format!("{moves}B[PA]"))).unwrap(), game("d3c3b3b2f5a3a1c1pass"));
    assert_eq!(only(read_ggf(&ggf("")).unwrap()).players, ["Ann ;)", "Bob"]);
}

#[test]
fn what_cannot_be_read_is_named_and_the_next_game_is_read() {
    let cases = [
        ("(;GM[Othello]TY[4]BO[4 ---- -O*- -*O- ---- *]B[a2];)".to_owned(), "a 4x4 board is not supported"),
        (ggf("TY[s10r20]"), "a 10x10 board"),
        (ggf("TY[88]"), "octagonal"),
        (ggf("TY[8a]"), "anti-Othello"),
        ("(;GM[Amazons];)".to_owned(), "a game of Amazons"),
        ("(;GM[Othello]TY[8r20];)".to_owned(), "random start"),
        ("(;GM[Othello]BO[8 --- *];)".to_owned(), "the board in BO"),
        (ggf("B[f5]W[a1]"), "move 2 (`a1`): a1 is not legal for White"),
        (ggf("B[f5]B[d6]"), "move 2 (`d6`): it is White's turn"),
        (ggf("B[f5//1W[d6]"), "move 1 (`f5`): its `]` is missing"),
        (ggf("B[f5]d6]B[c3]"), "after move 1"),
        (ggf("B[f5]W[d6]").replace("];)", "]"), "cut off after move 2"),
        (ggf("B[f5]").replacen("(;", "", 1), "does not start with `(;`"),
    ];
    for (text, cause) in cases {
        let games = summary(read_ggf(&format!("{text}\n{}", ggf("B[f5]"))).unwrap());
        assert!(games.len() == 2 && games[0].contains(cause) && games[1] == "f5", "{games:?}");
    }
}

#[test]
fn a_wrong_result_is_a_warning_unless_komi_or_a_resignation_explains_it() {
    let warning = |result: &str| {
        let text = ggf_text(&game(WIPEOUT)).replace("RE[+64.000]", result);
        only(read_ggf(&text).unwrap()).warning
    };
    assert_eq!(warning("RE[+13]").unwrap(), "Black's margin is given as +13, but the moves give +64");
    assert_eq!([warning("RE[+61.5]KM[2.5]"), warning("RE[-64.00:t]"), warning("RE[?]")], [None, None, None]);
}
