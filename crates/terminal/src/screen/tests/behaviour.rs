//! What keys, the mouse and time do.

use std::fs;
use std::time::Duration;

use crossterm::event::KeyCode::{Down, End, Enter, Esc, Left, Right, Tab, Up};
use nply::{Piece, Shape, Side, Spot};
use nply_gobblers::Gobblers;
use nply_othello::Othello;
use nply_tictactoe::TicTacToe;

use super::{Theme, cell, play};

#[test]
fn a_move_is_clicked_picked_or_typed() {
    play(Othello::new(), Theme::Indexed, "--second human", |user| {
        user.click(cell(3, 3));
        user.sees("d4 is taken.");
        user.click(cell(5, 4));
        user.press(&[Left, Down, Left, Enter]);
        user.types("z9\n");
        user.sees("z9 is off the board");
        user.types("3C\n");
        user.press(&[Tab, Enter]);
        assert_eq!(user.moves(), "f5 d6 c3 d3");
    });
}

#[test]
fn a_gobbler_is_picked_up_put_back_and_dragged() {
    let reserve = |side, shape| Spot::Reserve(Piece::new(side, shape));
    play(Gobblers::new(), Theme::Indexed, "--second human", |user| {
        user.click(cell(0, 0));
        user.sees("pick up");
        user.click(reserve(Side::First, Shape::Large));
        user.click(reserve(Side::First, Shape::Small));
        user.click(cell(0, 0));
        user.click(reserve(Side::Second, Shape::Small));
        user.click(cell(0, 0));
        user.sees("A Small cannot cover the Small on a1.");
        user.press(&[Esc]);
        user.drag(reserve(Side::Second, Shape::Medium), cell(1, 1));
        user.press(&[Up, Left, Enter, Enter, Enter, Right, Enter]);
        user.drag(cell(1, 1), cell(1, 0));
        assert_eq!(user.moves(), "Sa1 Mb2 a1-b1 b2-b1");
    });
}

#[test]
fn a_pass_is_announced_and_each_computer_move_is_shown() {
    play(Othello::new(), Theme::Lines, "--second first --moves d3c3b3b2f5a3a1c1", |user| {
        user.sees("Black has no move and must pass.");
        user.wait_until(|screen| screen.state.history().plies() > 8);
        assert!(user.moves().ends_with("c1 pass"));
        user.wait();
        user.sees("Black has no move and passes. White plays e3");
        user.hits("u");
        assert_eq!(user.moves(), "d3 c3 b3 b2 f5 a3");
        user.hits("r");
        assert_eq!(user.moves(), "d3 c3 b3 b2 f5 a3 a1 c1 pass e3");
    });
}

#[test]
fn the_screen_answers_while_the_computer_thinks() {
    play(Othello::new(), Theme::Lines, "--second ponderer", |user| {
        user.types("f5\n");
        user.wait_until(|screen| screen.thought.as_ref().is_some_and(|thought| thought.job.progress().is_some()));
        user.sees("White is thinking");
        user.sees("Depth 2, ");
        user.hits("u");
        assert_eq!(user.moves(), "");
        user.types("d3\n");
        user.click(cell(2, 2));
        user.sees("It is the computer's turn");
        user.hits(" ");
        user.wait();
        assert_eq!(user.0.state.history().plies(), 2);
    });
}

#[test]
fn two_computers_wait_after_an_undo() {
    play(TicTacToe::new(), Theme::Lines, "--first first --second first", |user| {
        user.wait();
        user.hits("uu");
        user.wait();
        assert_eq!(user.moves(), "a1 b1 c1 a2 b2");
        user.hits(" ");
        user.wait();
        user.sees("X wins.");
    });
}

#[test]
fn a_game_is_given_up_only_when_that_is_confirmed() {
    play(TicTacToe::new(), Theme::Lines, "--moves b2a1", |user| {
        user.hits("nn+");
        assert_eq!(user.moves(), "b2 a1");
        user.sees("level:6");
        user.hits("ny");
        user.types("level 2\n-----");
        assert_eq!(user.moves(), "");
        user.sees("level 1 of 10");
    });
}

#[test]
fn a_file_is_replaced_only_when_that_is_confirmed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("notes");
    fs::write(&path, "precious").unwrap();
    play(TicTacToe::new(), Theme::Lines, "--moves b2a1", |user| {
        user.hits("w");
        user.sees("Save as [tictactoe.pgn]:");
        user.types(&format!("{}\nn", path.display()));
        assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
        user.types("\ny");
        user.sees("Saved to");
        assert!(fs::read_to_string(&path).unwrap().contains("b2"));
    });
}

#[test]
fn a_resignation_ends_the_game_until_an_undo() {
    play(TicTacToe::new(), Theme::Lines, "--second quitter", |user| {
        user.types("b2\n");
        user.wait();
        user.sees("Game over. O resigns, and X wins.");
        user.hits("u");
        user.sees("X to move>");
    });
}

#[test]
fn a_pass_has_no_number_as_in_the_printed_review() {
    play(Othello::new(), Theme::Lines, "--second human --moves d3c3b3b2f5a3a1c1e3", |user| {
        user.sees(" 9 e3");
        user.hits("x ");
        user.wait();
        user.press(&[End]);
        user.sees("Move 9, White e3");
        user.press(&[Left]);
        user.sees("Black passes: it has no move.");
    });
}

#[test]
fn a_hint_gives_way_to_the_graph_and_to_news() {
    let folder = tempfile::tempdir().unwrap();
    play(TicTacToe::new(), Theme::Lines, "--second human", |user| {
        user.hits("tv");
        user.sees("Graph");
        user.hits("t");
        user.wait();
        user.hits("w");
        user.types(&format!("{}\n", folder.path().join("game.pgn").display()));
        user.sees("Saved to");
    });
}

#[test]
fn a_word_fires_no_shortcut_however_fast_it_is_typed() {
    play(Othello::new(), Theme::Lines, "--second human --moves f5d6", |user| {
        for word in ["rules", "White wins by 4", "quiet", "next", "under"] {
            user.types(word);
            user.sees(&format!("Black to move> {word}"));
            user.press(&[Esc]);
        }
        for letter in "rules".chars() {
            user.types(&letter.to_string());
            user.pause(Duration::from_millis(800));
        }
        user.sees("Black to move> rules");
        user.press(&[Esc]);
        assert_eq!(user.moves(), "f5 d6");

        user.types("undo\nuu");
        user.pause(Duration::from_secs(2));
        user.pause(Duration::from_secs(2));
        assert_eq!(user.moves(), "");
        user.hits("rx");
        user.types("next question");
        user.pause(Duration::from_secs(2));
        user.sees("analysis");
        assert!(user.0.is_open && user.moves() == "f5");
    });
}

#[test]
fn what_is_pasted_is_loaded_typed_or_refused() {
    play(Othello::new(), Theme::Lines, "--second human", |user| {
        user.pastes("White wins by 4\r");
        user.sees("What was pasted is no game or board");
        user.pastes("[Black \"Ann\"]\r\r1. f5 d6 2. c3 *\r");
        user.sees("Loaded the pasted game, of 3 moves.");
        user.pastes("d3");
        user.sees("White to move> d3");
        user.press(&[Enter]);

        let board = "---------------------X-----OXX-----XOX-------O------------------ X";
        user.pastes(board);
        user.sees("Leave this game");
        user.hits("n");
        assert_eq!(user.moves(), "f5 d6 c3 d3");
        user.pastes(board);
        user.hits("y");
        assert_eq!(user.0.state.history().position_text(), board);
    });
}

#[test]
fn a_long_message_wraps() {
    play(Othello::new(), Theme::Lines, "--second human", |user| {
        user.types(&format!("save no/such/folder/{}/game.pgn\n", ["deeper"; 20].join("/")));
        user.sees("Cannot write");
        user.sees("(os error 2).");
    });
}
