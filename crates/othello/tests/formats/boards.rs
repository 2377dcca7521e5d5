//! Boards with labels, and with moves after them.

use nply::Notation;
use nply::record::read_problems;

use crate::*;

const LABELLED: &str = "  a b c d e f g h\n1 - - - - - - - - 1\n2 - o - - - o - - 2\n3 - x o x - o - - 3\n\
    4 - - - o x o - - 4\n5 - - - x o x - - 5\n6 - - - - - o x - 6\n7 - - - - - - - - 7\n8 - - - - - - - - 8\n";
/// As `play` prints it after f5.
const PRINTED: &str = "   a  b  c  d  e  f  g  h
1  .  .  .  .  .  .  .  .
2  .  .  .  .  .  .  .  .
3  .  .  .  .  .  .  .  .
4  .  .  .  O  X  *  .  .
5  .  .  .  X (X)[X] .  .
6  .  .  .  *  .  *  .  .
7  .  .  .  .  .  .  .  .
8  .  .  .  .  .  .  .  .
Black (X) 4, White (O) 1
";

#[test]
fn a_labelled_board_is_read_wherever_its_turn_is_stated() {
    let upside_down: String = LABELLED.lines().rev().flat_map(|line| [line, "\n"]).collect();
    let texts = [
        format!("Black to play\n{LABELLED}"),
        format!("Black (x) to play:\n{LABELLED}  a b c d e f g h\n"),
        format!("{LABELLED}\nTo move: Black"),
        format!("{upside_down}Black's turn"),
        LABELLED.replace('x', "*").replace("- 2", "- 2 * to move"),
    ];
    let discs = LABELLED.replace('x', "●").replace('o', "○").replace('-', "·") + "Black to move";
    assert_eq!(only(read(discs)).history.start(), game(TEN).position());
    for text in texts {
        let problem = read_problems(&Othello::new(), &text).next().unwrap();
        assert_eq!(problem.history.unwrap().position(), game(TEN).position(), "{text}");
        for bytes in as_saved(&text) {
            let record = only(read(&bytes));
            assert_eq!((record.history.start(), record.warning), (game(TEN).position(), None), "{text}");
        }
    }
}

#[test]
fn a_printed_board_shows_its_turn_by_its_marks() {
    let (unstarred, unbracketed) = (PRINTED.replace('*', "."), PRINTED.replace(['[', ']'], " "));
    for text in [PRINTED, &unstarred, &unbracketed, &format!("{PRINTED}\nLegal moves: f4 d6 f6\nWhite to move> ")] {
        let record = only(read(text));
        assert_eq!((record.history, record.warning), (History::new(*game("f5").position()), None), "{text}");
    }
}

#[test]
fn a_board_beside_the_moves_that_lead_to_it_is_the_same_game() {
    let position = format!("Position: {}", game("f5").position().position_text());
    for text in [format!("{PRINTED}Transcript: f5\n{position}"), format!("f5\n{PRINTED}")] {
        assert_eq!(only(read(&text)).history, game("f5"), "{text}");
    }
}

#[test]
fn a_board_that_cannot_be_read_says_why() {
    assert!(summary(read(LABELLED))[0].contains("does not give the side to move"));
    assert!(summary(read(PRINTED.replace("7  .", "7")))[0].starts_with("the drawn board: "));
}

#[test]
fn boards_may_each_have_their_turn_below_them() {
    let games = read(format!("{LABELLED}White to move\n{LABELLED}Black to move\n\nWhite to move\n{LABELLED}"));
    let turns: Vec<_> = games.into_iter().map(|game| game.unwrap().history.start().turn()).collect();
    assert_eq!(turns, [Side::Second, Side::First, Side::Second]);
}

#[test]
fn a_turn_or_rows_that_count_for_no_board_are_named() {
    let apart = only(read(format!("Black to move\nProblem 1\n{PRINTED}")));
    assert!(apart.warning.unwrap().starts_with("line 1 (`Black to move`) is skipped"));
    assert!(only(read("---10---\n---01---\nf5")).warning.unwrap().starts_with("line 1 (`---10---`) is skipped"));
}

#[test]
fn moves_after_a_semicolon_are_played_and_scores_are_not() {
    let board = game("f5f4f3f6").position().position_text();
    for tail in [";D3F2G6C3B3B2", "; d3 f2 g6 c3 b3 b2", ",d3f2g6c3b3b2; a note"] {
        let text = format!("{board}{tail}");
        assert_eq!(summary(read(&text)), ["d3f2g6c3b3b2"]);
        let problem = read_problems(&Othello::new(), &text).next().unwrap();
        assert_eq!(problem.history.unwrap().position(), game(TEN).position());
    }
    assert_eq!(summary(read(format!("{board}; D3:+2; E3:-4;"))), [""]);
    assert!(summary(read(format!("{board};D3A1")))[0].starts_with("move 2 (`A1`)"));
}
