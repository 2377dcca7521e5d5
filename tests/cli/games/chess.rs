//! Chess: glyphs, a move that ends in a choice, and standard PGN.

use crate::support::{Run, example};

/// Only White has a pawn, and only Black a rook.
const PROMOTION: &str = "--position '7r/1P5k/8/8/8/8/8/K7 w - - 0 1' --second human";

#[test]
fn without_colour_a_piece_is_its_letter() {
    let text = example("chess", &format!("play {PROMOTION}")).write_stdin("b7b8n\n").text();
    assert!(text.contains("8  . [N] .  .  .  .  . *r") && text.contains("White (A), Black (a)"), "{text}");
}

#[test]
fn pgn_is_read_and_written_as_the_standard_has_it() {
    let fen = "1n2k3/P2p4/8/4P3/8/8/8/R3K2R b KQ - 3 30";
    let head = format!(
        "[Event \"Club\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"Ann\"]\n[Black \"Bob\"]\n\
         [Result \"*\"]\n[SetUp \"1\"]\n[FEN \"{fen}\"]\n"
    );
    let foreign = format!(
        "[White \"Ann\"]\n[Black \"Bob\"]\n[Event \"Club\"]\n[FEN \"{fen}\"]\n\nd5 exd6 Kf7 0-0+ Kg6 axb8Q *\n"
    );
    let convert = |text: &str| example("chess", "convert - --to pgn").write_stdin(text).text();
    let saved = convert(&foreign);
    assert!(saved.starts_with(&head), "{saved}");
    assert!(saved.contains("\n\n30... d5 31. exd6 Kf7 32. O-O+ Kg6 33. axb8=Q *"), "{saved}");
    assert_eq!(convert(&saved), saved);
}

#[test]
fn an_exported_tree_has_glyphs_in_their_sides_colour() {
    let svg = example("chess", "tree --depth 1 --export svg --position '7r/1P5k/8/8/8/8/8/K7 w - - 0 1'").text();
    let has = |colour: &str, glyph: &str| svg.split('<').any(|tag| tag.contains(colour) && tag.contains(glyph));
    assert!(has("#f7f6f1", "♛") && has("#1c1f24", "♜") && !has("#1c1f24", "♛"), "{svg}");
}

#[test]
fn a_match_saves_every_game() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "match random random --games 2 --seed 1 --save games.pgn";
    example("chess", arguments).current_dir(&folder).text();
    let saved = std::fs::read_to_string(folder.path().join("games.pgn")).unwrap();
    assert_eq!(saved.matches("[Event ").count(), 2, "{saved}");
}

#[cfg(unix)]
mod on_a_terminal {
    use vt100::Color::Idx;

    use super::*;
    use crate::play::terminal::Terminal;

    #[test]
    fn glyphs_have_their_sides_colour_in_both_modes() {
        for mode in ["", "--plain"] {
            let mut terminal = Terminal::run_in_colour(&example("chess", &format!("play {PROMOTION} {mode}")));
            assert_eq!(terminal.colours_of("♟"), [Idx(231), Idx(137)], "{mode}");
            assert_eq!(terminal.colours_of("♜"), [Idx(16), Idx(94)], "{mode}");
        }
    }

    #[test]
    fn a_promotion_is_chosen_by_mouse_letter_or_arrows() {
        let offer = || {
            let mut terminal = Terminal::run_in_colour(&example("chess", &format!("play {PROMOTION}")));
            let (pawn, rook) = (terminal.finds("♟"), terminal.finds("♜"));
            terminal.clicks(pawn);
            terminal.clicks((pawn.0, rook.1));
            terminal.finds("Choose a piece: b8=Q, b8=R, b8=B, b8=N.");
            terminal
        };
        let mut terminal = offer();
        let bishop = terminal.finds("♝");
        terminal.clicks(bishop);
        terminal.finds("plays b8=B");
        for (keys, played) in [("q", "b8=Q"), ("n", "b8=N"), ("\r", "b8=Q"), ("\x1b[B\r", "b8=R")] {
            let mut terminal = offer();
            terminal.types(keys);
            terminal.finds(&format!("plays {played}"));
        }
    }
}
