//! The rules and the text of Othello.

use nply::check::Check;
use nply::{Game, History, Notation, Outcome, Side};
use nply_othello::{Move, Othello, Square};

const START: &str = "---------------------------OX------XO--------------------------- X";
/// After these moves Black must pass.
const TO_A_PASS: &str = "d3c3b3b2f5a3a1c1";

fn after(moves: &str) -> History<Othello> {
    let mut history = History::new(Othello::new());
    history.play_list(moves).unwrap();
    history
}

/// The texts of moves or squares, in alphabetical order.
fn sorted<T: ToString>(items: impl Iterator<Item = T>) -> String {
    let mut texts: Vec<String> = items.map(|item| item.to_string()).collect();
    texts.sort();
    texts.join(" ")
}

#[test]
fn it_passes_the_check() {
    Check::new(Othello::new()).notation().drawn().games(15).run().unwrap();
}

#[test]
fn black_starts_with_four_moves() {
    assert_eq!(Othello::new().position_text(), START);
    assert_eq!(sorted(Othello::new().moves()), "c4 d3 e6 f5");
}

#[test]
fn a_move_flips_in_all_eight_directions() {
    let diagram = "-------- -X-X-X-- --OOO--- -XO-OOX- --OOO--- -X-X-X-- -------- O------- X";
    let (board, mv) = (Othello::parse_position(diagram).unwrap(), Move::Place(Square::parse("d4").unwrap()));
    assert_eq!(sorted(board.flips(mv)), "c3 c4 c5 d3 d5 e3 e4 e5 f4");
    assert_eq!(Side::BOTH.map(|side| board.play(mv).count(side)), [18, 1]);
}

#[test]
fn a_line_does_not_wrap_round_the_edge() {
    let diagram = "-------O X------- -------- -------- -------- -------- -------- -------- X";
    assert_eq!(Othello::parse_position(diagram).unwrap().outcome(), Some(Outcome::by_margin(Side::First, 0)));
}

#[test]
fn a_forced_pass_is_the_only_move_and_takes_a_ply() {
    let mut game = after(TO_A_PASS);
    assert_eq!((game.moves().len(), game.outcome()), (8, None), "no pass is filled in after the last move");
    assert_eq!((game.position().turn(), sorted(game.position().moves())), (Side::First, "pass".to_owned()));
    game.play(Move::Pass).unwrap();
    assert_eq!((game.position().turn(), sorted(game.position().moves())), (Side::Second, "e3 f6".to_owned()));
}

#[test]
fn a_game_can_end_early_and_the_winner_gets_the_empty_squares() {
    let end = *after("e6f4e3f6g5d6e7f5c5").position();
    assert_eq!((Side::BOTH.map(|side| end.count(side)), end.moves().count()), ([13, 0], 0));
    assert_eq!(end.outcome(), Some(Outcome::by_margin(Side::First, 64)));
}

#[test]
fn move_lists_are_read_in_every_form() {
    let expected = after("f5 d6 c3");
    for list in
        ["f5d6c3", "F5d6C3", "f5, d6,c3", "5f 6d 3c", "f5-d6-c3", "1. f5 d6 2. c3", "\u{feff}ｆ５　Ｄ６、ｃ３\r\n"]
    {
        assert_eq!(after(list), expected, "{list}");
    }
}

#[test]
fn a_pass_may_be_left_out_or_written_in_any_way() {
    let expected = after(&format!("{TO_A_PASS} pass e3"));
    assert_eq!(expected.moves()[8], Move::Pass);
    for pass in ["", "pass", "PA", "ps", "--", "@@@@", " PASS ", "-pa-"] {
        assert_eq!(after(&format!("{TO_A_PASS}{pass}e3")), expected, "{pass}");
    }
}

#[test]
fn a_bad_list_names_the_move_and_changes_nothing() {
    for (list, reason) in [
        ("f5 f5", "move 2 (`f5`): f5 is taken"),
        ("f5a1", "move 2 (`a1`): a1 is not legal for White: it flips no disc"),
        ("z9", "move 1 (`z9`): z9 is off the board"),
        ("f5d", "move 2 (`d`)"),
        ("pass", "move 1 (`pass`): Black has a move"),
        ("d3c3b3b2f5a3a1c1h8", "move 9 (`h8`): h8 is not legal for White"),
        ("e6f4e3f6g5d6e7f5c5a1", "move 10 (`a1`): the game is already over"),
    ] {
        let mut history = after("");
        let error = history.play_list(list).unwrap_err().to_string();
        assert!(error.contains(reason), "{list}: {error}");
        assert_eq!(history, after(""));
    }
}

#[test]
fn positions_are_read_in_the_symbols_of_other_programs() {
    for [black, white, empty] in [["*", "O", "-"], ["b", "w", "."], ["0", "1", "-"], ["x", "o", "."]] {
        let text = START.replace('O', white).replace('X', black).replace('-', empty);
        assert_eq!(Othello::parse_position(&format!(" {text};\n")), Ok(Othello::new()), "{text}");
    }
}

#[test]
fn a_bad_position_gets_its_reason() {
    for (text, reason) in [
        (START.replacen('O', "?", 1), "cell d4 is `?`"),
        (START[..64].to_owned(), "the side to move, X or O, is missing"),
        (START.replace(" X", " -"), "the side to move is `-`"),
        (START[5..].to_owned(), "this has 60 characters"),
    ] {
        let error = Othello::parse_position(&text).unwrap_err().to_string();
        assert!(error.contains(reason), "{text}: {error}");
    }
}
