//! Problem files and their scores.

use nply::Notation;
use nply::record::read_problems;
use nply_othello::formats::best_obf_score;

use crate::*;

#[test]
fn the_best_score_is_the_expected_one() {
    let cases = [
        (" G8:+18; H1:+12; A4:-22;", Some(18)),
        ("h1:-12;g8:-4; --:-127;", Some(-4)),
        ("A1 : \u{2212}2, B1: +0", Some(0)),
        ("PA:-6;", Some(-6)),
        (" +14;", Some(14)),
        ("G8:+18.00", Some(18)),
        (" --:-127;", None),
        ("26 27", None),
        ("round: 3; played at 12:30", None),
        ("", None),
    ];
    for (note, expected) in cases {
        assert_eq!(best_obf_score(note), Ok(expected), "{note}");
    }
    for note in ["G8:+1x; H1:+2", "G8:+99", "G8:"] {
        assert!(best_obf_score(note).unwrap_err().to_string().starts_with("the score of G8"), "{note}");
    }
}

#[test]
fn problems_read_in_every_encoding() {
    let board = game("f5d6c3").position().position_text();
    let text = format!("% a comment\n{board}; D3:+2; G5:-4;\n\n# another\n1. f5, d6\n{START} f5; a note\n");
    for bytes in as_saved(&text) {
        let text = decode_text(&bytes);
        let posed = read_problems(&Othello::new(), &text).filter(|problem| !problem.is_title);
        let found: Vec<_> =
            posed.map(|it| (*it.history.unwrap().position(), best_obf_score(&it.note).unwrap())).collect();
        let expected = [("f5d6c3", Some(2)), ("f5d6", None), ("f5", None)];
        assert_eq!(found, expected.map(|(moves, score)| (*game(moves).position(), score)));
    }
}

#[test]
fn a_bad_line_has_its_number_and_cause() {
    let text = format!("{}\nf5a1\n\nf5\nsome words\n- - -\n{START}", &START[2..]);
    let problems: Vec<_> = read_problems(&Othello::new(), &text).collect();
    let expected = [(1, "63 characters"), (2, "move 2 (`a1`)"), (4, ""), (5, "neither"), (6, "neither"), (7, "")];
    assert_eq!(problems.len(), expected.len());
    for (problem, (line, cause)) in problems.into_iter().zip(expected) {
        let error = problem.history.err().map(|error| error.to_string()).unwrap_or_default();
        assert_eq!((problem.line, problem.is_title, error.is_empty()), (line, false, cause.is_empty()));
        assert!(error.contains(cause), "{error}");
    }
    assert!(!read_problems(&Othello::new(), "only words").next().unwrap().is_title);
}
