//! The page of keys.

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;
use ratatui_core::style::Style;

use super::pen::{line_of, text};
use crate::screen::theme::Theme;

pub(in crate::screen) const PLAY: &[(&str, &str)] = &[
    ("click", "play there; pick up a piece, then put it down, or drag it"),
    ("arrows, Enter", "the same from the keyboard; Tab jumps to the next legal move"),
    ("typing", "a move as the list writes it, then Enter"),
    ("Esc", "put the piece back, or clear what is typed"),
    ("Space, p", "make the computer move now; pause two computers"),
    ("i", "the rules"),
    ("t, v", "a hint, which scores every move; the graph of who leads"),
    ("u, r", "undo and redo"),
    ("n, z", "a new game; set up a position"),
    ("+, -", "the computer's level, from 1 to 10"),
    ("w", "save to a file; `play --load FILE` goes on from it"),
    ("x", "review the game so far, and try other moves"),
    ("y", "try your mistakes again"),
    ("PgUp, PgDn", "scroll the list; so does the wheel"),
    ("q", "quit, and print the game as text to paste elsewhere"),
];

pub(in crate::screen) const STUDY: &[(&str, &str)] = &[
    ("click, typing", "play a move for either side; a new one makes a variation"),
    ("Shift+arrows", "point at a move, and play it with Enter"),
    ("Left, Right", "step back and on; Home and End go all the way"),
    ("Up, Down", "the other moves tried here, where the list has a +"),
    ("Tab, j", "the next mistake; the turning point. ?? threw away a result"),
    ("Enter", "play the review's better move in place of this one"),
    ("p, Del", "promote this variation to the main line; delete it"),
    (";", "write a comment"),
    ("t, v", "a hint that stays on and deepens; the graph"),
    ("y", "try again: look for better moves in place of the mistakes"),
    ("o", "list the games of the --archive that have this position"),
    ("z", "set up a position; a board or a game can be pasted too"),
    ("w", "save the game, with its review, variations and comments"),
    ("Esc", "leave the variation for the game, or the analysis for play"),
    ("i, n, q", "the rules; a new game; quit"),
];

pub(super) fn draw(keys: &[(&str, &str)], theme: Theme, area: Rect, buffer: &mut Buffer) {
    let legend = if theme.is_painted() {
        [
            "A dot marks a legal move. The last move is on gold, and what it changed is",
            "lighter. Violet is the best move, or at the end what decided the game.",
        ]
    } else {
        [
            "* is a legal move, [ ] the last move, ( ) what it changed, > < the cursor,",
            "{ } the piece in hand, ! ! the better move, < > what decided the game.",
        ]
    };
    for ((key, meaning), row) in keys.iter().zip(0..) {
        text(&format!("{:15}{meaning}", ""), line_of(area, row), Style::new(), buffer);
        text(key, line_of(area, row), theme.accent(), buffer);
    }
    for (line, row) in legend.into_iter().zip(keys.len() as u16 + 1..) {
        text(line, line_of(area, row), Style::new(), buffer);
    }
}
