//! The analysis board, practice, archives, setting up, and what a newcomer is shown.

use std::fs;

use crossterm::event::KeyCode::{Delete, Down, End, Enter, Esc, Home, Left, Right, Tab};
use insta::assert_snapshot;
use nply::{Cell, Drawing, Spot};
use nply_checkers::Checkers;
use nply_connect_four::ConnectFour;
use nply_gobblers::Gobblers;
use nply_othello::Othello;
use nply_tictactoe::TicTacToe;

use super::{Theme, User, cell, play};

/// O's b1 loses, where only b2 holds. It is the only mistake.
const BLUNDERS: &str = "--second human --moves a1b1b2c3a3c1a2";

impl User<'_> {
    fn reviews(&mut self) {
        self.hits("x");
        self.wait();
    }

    fn saved(&self) -> String {
        self.0.state.record().to_string().split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn a_variation_is_made_annotated_saved_and_opened_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("study.pgn");
    play(TicTacToe::new(), Theme::Lines, BLUNDERS, |user| {
        user.reviews();
        user.sees("Move 2, O b1??: b2 was better.");
        user.press(&[Left]);
        user.click(cell(2, 2));
        user.types("a3\n;Now X has a fork.\n");
        assert_snapshot!("variation", user.look());
        user.press(&[Left, Down]);
        user.sees("Move 2, O b1??");
        user.hits("q");
        user.sees("not saved");
        user.hits("n");
        user.types(&format!("save {}\n", path.display()));
        assert_eq!(user.moves(), "a1 b1 b2 c3 a3 c1 a2");
        user.hits("q");
        assert!(!user.0.is_open);
    });
    let saved = fs::read_to_string(&path).unwrap();
    play(TicTacToe::new(), Theme::Lines, &format!("--load {} --analysis", path.display()), |user| {
        assert!(user.0.analysis.review.is_none(), "the review is in the file");
        user.sees("Move 2, O b1??: b2 was better. Loss: draw to loss (exact).");
        user.press(&[Down, Down, End]);
        user.sees("Now X has a fork.");
        assert_eq!(user.0.state.record().to_string(), saved);
    });
}

#[test]
fn a_variation_is_promoted_or_deleted_and_the_game_is_kept() {
    play(TicTacToe::new(), Theme::Lines, BLUNDERS, |user| {
        user.reviews();
        user.press(&[Home]);
        user.types("c3\nb2\n");
        user.press(&[Left]);
        user.types("a1\n");
        user.hits("p");
        user.sees("leads its variation");
        user.hits("p");
        user.wait();
        assert_eq!(user.moves(), "c3 a1");
        assert!(user.saved().contains("(1. a1 {[%score =0]} 2... b1??"), "{}", user.saved());
        user.press(&[Down, Delete]);
        user.sees("Delete the variation b2");
        user.hits("y");
        user.press(&[Delete]);
        user.sees("This is the game itself");
        user.press(&[Down, End]);
        user.sees("X wins. The marked squares make three in a row.");
        user.hits("p");
        user.press(&[Esc]);
        user.sees("Game over. X wins.");
    });
}

#[test]
fn the_hint_stays_on_and_the_better_move_is_tried() {
    play(TicTacToe::new(), Theme::Lines, BLUNDERS, |user| {
        user.reviews();
        user.hits("t");
        user.press(&[Enter]);
        user.wait();
        user.sees("Move 2, O b2, in a variation.");
        user.sees("draws  ");
        user.press(&[Esc]);
        user.wait();
        user.sees("wins in 5  ");
    });
}

#[test]
fn mistakes_are_tried_again() {
    play(TicTacToe::new(), Theme::Lines, BLUNDERS, |user| {
        user.types("try again o\n");
        user.wait();
        assert_snapshot!("try_again", user.look());
        user.types("b1\n");
        user.sees("That is the move that was played");
        user.types("a2\n");
        user.wait();
        user.sees("a2 is no better. Loss: draw to loss.");
        user.click(cell(1, 1));
        user.wait();
        user.sees("Yes: b2 is the best move.");
        user.press(&[Enter]);
        user.sees("you found a good move for 1 of 1");
        assert!(!user.0.state.has_unsaved_notes());
    });
}

#[test]
fn the_archive_is_shown_and_a_game_opened_from_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    let game = |name: &str, year: u32, moves: &str| {
        format!("[First \"{name}\"]\n[Date \"{year}\"]\n[Event \"Cup\"]\n{moves}\n\n")
    };
    let games =
        [game("Ann", 2001, "b2 a1 c3 1-0"), game("Bob", 2003, "b2 c3 a1 {mine} 0-1"), game("Cy", 2002, "b2 b1 1-0")];
    fs::write(&path, games.concat()).unwrap();
    play(TicTacToe::new(), Theme::Lines, &format!("--analysis --archive {}", path.display()), |user| {
        user.types("b2\n");
        assert_snapshot!("archive", user.look());
        user.hits("o");
        assert_snapshot!("games", user.look());
        user.press(&[Enter]);
        user.wait();
        user.sees("Move 1, X b2");
        user.press(&[End]);
        user.sees("Bob");
        user.sees("mine");
    });
}

#[test]
fn a_position_is_set_up_by_hand() {
    play(TicTacToe::new(), Theme::Lines, "", |user| {
        user.hits("z");
        [cell(0, 0), cell(1, 1)].into_iter().for_each(|spot| user.click(spot));
        user.press(&[Enter]);
        assert_snapshot!("setting_up", user.look());
        user.click(cell(1, 1));
        user.press(&[Enter]);
        assert_eq!(user.0.state.history().position_text(), "X../.O./...");
        user.sees("analysis");
    });
    fn set_up<G: Drawing>(start: G, clicks: &[Spot], expected: &str) {
        play(start, Theme::Lines, "", |user| {
            user.hits("zc");
            clicks.iter().for_each(|&spot| user.click(spot));
            user.press(&[Tab, Enter]);
            assert_eq!(user.0.state.history().position_text(), expected, "{}", user.look());
        });
    }
    set_up(Checkers::new(), &[cell(0, 0), cell(1, 0), cell(0, 7), cell(0, 7), cell(0, 7), cell(0, 7)], "W:WK29:B1");
    set_up(Gobblers::new(), &[cell(1, 1); 5], ".,.,./.,L,./.,.,. second");
    set_up(ConnectFour::new(), &[cell(3, 5)], "......./......./......./......./......./...X...");
    set_up(Othello::new(), &[cell(0, 0), cell(0, 0), cell(1, 0)], &format!("OX{} O", "-".repeat(62)));
}

#[test]
fn the_rules_and_the_keys_fit_their_pages() {
    play(Gobblers::new(), Theme::Ascii, "--analysis", |user| {
        user.hits("i");
        assert_snapshot!("rules", user.look());
        user.press(&[Esc]);
        user.hits("?");
        assert_snapshot!("analysis_help", user.look());
        user.press(&[Esc, Right, Left, Tab]);
        user.sees("The review has found no mistake.");
    });
}

#[test]
fn the_end_says_why_and_calls_sides_by_their_colours() {
    play(Gobblers::new(), Theme::Lines, "--second human --moves La1,Mb2,Sb1,Mb1,Lc1", |user| {
        user.types("a1-a2\n");
        user.sees("The top piece on a1 is not Blue's.");
        user.types("b1-b3\n");
        assert_snapshot!("uncovered", user.look());
        assert!(user.saved().contains("[First \"human\"]"));
    });
    play(ConnectFour::new(), Theme::Indexed, "--second human --moves 1212121", |user| {
        user.sees("Red plays 1. The marked discs make four in a row.");
        user.sees("Game over. Red wins.");
    });
}

#[test]
fn every_game_marks_its_legal_moves_and_the_last_one() {
    fn check<G: Drawing>(start: G, moves: &str) {
        for (theme, legal) in [(Theme::Ascii, "*"), (Theme::Indexed, "•")] {
            play(start.clone(), theme, &format!("--second human --moves {moves}"), |user| {
                let (buffer, board) = (user.buffer(80, 24), user.0.board.clone());
                let shows =
                    |spot, marks: &str| user.place(spot).positions().any(|at| marks.contains(buffer[at].symbol()));
                for choice in &board.choices {
                    // On a free square the dot may be drawn in blocks.
                    let is_free =
                        board.cell(choice.spots[0]) == Some(&Cell::Empty) && !nply::board::is_upright(&board.picture);
                    let is_drawn = theme.is_painted()
                        && is_free
                        && user.place(choice.spots[0]).positions().any(|at| buffer[at].symbol() != " ");
                    assert!(is_drawn || shows(choice.spots[0], legal), "{} {theme:?} {}", G::NAME, choice.text);
                }
                let history = user.0.state.history();
                let last = *history.spots_at(0, &history.move_at(0)).last().unwrap();
                let gold = theme.palette(&board).map(|palette| palette.played);
                let is_gold =
                    user.place(last).positions().any(|at| [Some(buffer[at].bg), Some(buffer[at].fg)].contains(&gold));
                assert!(is_gold || shows(last, "["), "{} {theme:?}", G::NAME);
            });
        }
    }
    check(TicTacToe::new(), "b2");
    check(Othello::new(), "f5");
    check(Gobblers::new(), "Sb2");
    check(ConnectFour::new(), "4");
    check(Checkers::new(), "11-15");
}
