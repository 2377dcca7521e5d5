//! What each screen looks like.

use crossterm::event::KeyCode::{Down, Right};
use crossterm::event::{Event, KeyCode};
use insta::assert_snapshot;
use nply::Value;
use nply_gobblers::Gobblers;
use nply_othello::Othello;
use nply_session::answers::Offer;
use nply_tictactoe::TicTacToe;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;
use ratatui_core::style::Color;

use super::super::menu::Menu;
use super::{Theme, cell, play, text_of};

const THEMES: [Theme; 4] = [Theme::TrueColor, Theme::Indexed, Theme::Lines, Theme::Ascii];
const OPENING: &str = "--second human --moves f5d6c3d3c4";
const GOBBLED: &str = "--second human --moves Sa1,Mc1,Lb2,Ma1";

#[test]
fn othello() {
    play(Othello::new(), Theme::Indexed, OPENING, |user| assert_snapshot!("othello_painted", user.look()));
    play(Othello::new(), Theme::Lines, OPENING, |user| {
        user.types("f4");
        assert_snapshot!("othello_lines", user.look());
        assert_snapshot!("othello_small", text_of(&user.buffer(40, 15)));
    });
}

#[test]
fn gobblers_with_a_piece_in_hand() {
    for (theme, name) in [(Theme::Indexed, "gobblers_painted"), (Theme::Ascii, "gobblers_ascii")] {
        play(Gobblers::new(), theme, GOBBLED, |user| {
            user.types("L");
            assert_snapshot!(name, user.look());
        });
    }
}

#[test]
fn a_hint_marks_proven_scores() {
    play(TicTacToe::new(), Theme::Ascii, "--moves b2a1c3c1", |user| {
        user.hits("t");
        user.wait();
        // The depth that a proof takes, and the choice among equal lines, are the engine's business.
        let screen = user.look();
        let board: Vec<&str> =
            screen.lines().take(17).skip(4).map(|line| line[..line.len().min(42)].trim_end()).collect();
        assert_snapshot!("hint", board.join("\n"));
        user.sees("draws  b1");
        user.sees("in moves of both sides");
    });
}

#[test]
fn the_end_of_a_game_offers_the_review() {
    play(TicTacToe::new(), Theme::Lines, "--second human --moves a1a2b1b2c3c1a3c2", |user| {
        user.hits("v");
        user.wait();
        user.sees("Graph: O wins");
        // How far a glance sees depends on the machine, so the picture gets set values.
        let values = [0, 300, 900, 100, -200, -900].map(Value::hundredths);
        user.0.values.extend(
            (0..=user.0.state.history().plies())
                .map(|ply| user.0.state.history().position_text_at(ply))
                .zip(values.into_iter().cycle())
                .take(8),
        );
        assert_snapshot!("game_over_with_graph", user.look());
    });
    play(TicTacToe::new(), Theme::Lines, "--second human --moves a1b1b2c3a3c1a2", |user| {
        user.types("\n");
        user.wait();
        assert_snapshot!("review", user.look());
        user.press(&[KeyCode::Left]);
        user.sees("Move 1, X a1: the best move (exact).");
        user.press(&[KeyCode::Esc]);
        user.sees("Game over. X wins.");
    });
}

#[test]
fn help() {
    play(TicTacToe::new(), Theme::Ascii, "", |user| {
        user.hits("?");
        assert_snapshot!("help", user.look());
    });
}

#[test]
fn the_menu_gives_the_options_for_play() {
    let offer = |name, description, variants: &'static [&'static str]| Offer {
        name,
        description,
        variants,
        usual_variant: "7".to_owned(),
    };
    let mut menu = Menu::new(&[offer("othello", "Flip discs", &[]), offer("hex", "Join your edges", &["5", "7", "9"])]);
    assert_eq!(menu.choice(), (0, vec!["--first=human".to_owned(), "--second=level:5".to_owned()]));
    let mut choice_after = |codes: &[KeyCode]| {
        codes.iter().for_each(|&code| _ = menu.handle(&Event::Key(code.into())));
        let (game, options) = menu.choice();
        format!("{game} {}", options.join(" "))
    };
    assert_eq!(
        choice_after(&[Right, Right, Down, Down, Right, KeyCode::Char('0')]),
        "1 --first=level:10 --second=human --variant=7"
    );
    assert_eq!(choice_after(&[Down, Right, Down, Down, Right]), "1 --first=gracious --second=human --variant=9");
    for (width, height) in [(0, 0), (5, 3), (30, 9), (80, 24)] {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        menu.draw(Theme::Ascii, &mut buffer);
        if width == 80 {
            assert_snapshot!("menu", text_of(&buffer));
        }
    }
}

#[test]
fn a_painted_board_tells_its_squares_apart_by_its_own_colours() {
    for theme in [Theme::TrueColor, Theme::Indexed] {
        play(Othello::new(), theme, OPENING, |user| {
            let buffer = user.buffer(80, 24);
            let look = |column, row| -> Vec<_> {
                user.place(cell(column, row)).positions().map(|position| buffer[position].clone()).collect()
            };
            // Black and White; played and flipped; legal and not.
            let looks = [look(2, 2), look(3, 5), look(2, 3), look(3, 3), look(1, 2), look(1, 0)];
            for (index, one) in looks.iter().enumerate() {
                assert!(!looks[..index].contains(one), "square {index} looks like an earlier one");
                assert!(one.iter().all(|cell| cell.bg != Color::Reset && cell.fg != Color::Reset));
            }
        });
    }
}

#[test]
fn every_theme_keeps_its_promise_at_every_size() {
    let sizes =
        [0, 1, 2, 9, 27, 44, 61, 80, 133].into_iter().flat_map(|w| [0, 1, 4, 6, 11, 17, 24, 41].map(|h| (w, h)));
    let check = |theme: Theme, buffer: Buffer| {
        let is_plain = buffer.content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset));
        assert!(theme.is_painted() || is_plain);
        assert!(theme != Theme::Ascii || text_of(&buffer).is_ascii());
    };
    for theme in &THEMES[1..] {
        play(Othello::new(), *theme, OPENING, |user| {
            user.types("vé");
            sizes.clone().for_each(|(width, height)| check(*theme, user.buffer(width, height)));
        });
        play(Gobblers::new(), *theme, GOBBLED, |user| {
            sizes.clone().for_each(|(width, height)| check(*theme, user.buffer(width, height)));
            user.hits("?");
            sizes.clone().for_each(|(width, height)| check(*theme, user.buffer(width, height)));
        });
    }
}

#[test]
fn the_theme_follows_the_environment() {
    let theme = |variables: &[(&str, &str)]| {
        Theme::from_variables(&|name| {
            variables.iter().find(|(set, _)| *set == name).map(|(_, value)| value.to_string())
        })
    };
    assert_eq!(theme(&[]), Theme::Indexed);
    assert_eq!(theme(&[("LANG", "en_GB.UTF-8"), ("COLORTERM", "truecolor"), ("NO_COLOR", "")]), Theme::TrueColor);
    assert_eq!(theme(&[("COLORTERM", "truecolor"), ("NO_COLOR", "1")]), Theme::Lines);
    assert_eq!(theme(&[("LANG", "C.utf8"), ("LC_ALL", "C")]), Theme::Ascii);
}

#[test]
fn a_legal_square_has_a_mark_at_every_size() {
    play(Othello::new(), Theme::TrueColor, "--second human", |user| {
        for (width, height) in (60..180).step_by(4).zip([20, 24, 32, 40, 48, 56, 66].into_iter().cycle()) {
            let buffer = user.buffer(width, height);
            let mut legal = user.place(cell(2, 3)).positions();
            assert!(legal.any(|at| buffer[at].symbol() != " "), "{width} by {height}");
        }
    });
}
