//! The page of keys.

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;
use ratatui_core::style::Style;

use super::pen::{line_of, text};
use crate::screen::theme::Theme;

const KEYS: [(&str, &str); 15] = [
    ("click", "play there; pick up a piece, then put it down, or drag it"),
    ("arrows, Enter", "the same from the keyboard; Tab jumps to the next legal move"),
    ("typing", "a move as the list writes it, then Enter"),
    ("Esc", "put the piece back, or clear what is typed"),
    ("Space", "make the computer move now"),
    ("t", "hint: = is proven; W5 wins in 5 plies, L4 loses in 4"),
    ("u, r", "undo and redo"),
    ("n", "new game"),
    ("+, -", "the computer's level, from 1 to 10"),
    ("w", "save to a file; `play --load FILE` goes on from it"),
    ("v", "evaluation graph, on or off"),
    ("x", "review the game so far"),
    ("p", "pause a game between two computers"),
    ("PgUp, PgDn", "scroll the list; so does the wheel"),
    ("q", "quit, and print the game as text to paste elsewhere"),
];

pub(super) fn draw(theme: Theme, area: Rect, buffer: &mut Buffer) {
    let legend = if theme.is_painted() {
        [
            "A dot marks a legal move. The last move is on gold, and what it changed is",
            "on a lighter square. The best move of a hint or a review is on violet.",
        ]
    } else {
        [
            "* is a legal move, [ ] the last move, ( ) what it changed, > < the cursor,",
            "{ } the piece in hand, and ! ! the better move in a review.",
        ]
    };
    let width = area.width.min(76);
    let area = Rect { x: area.x + (area.width - width) / 2, width, ..area };
    for ((key, meaning), row) in KEYS.into_iter().zip(0..) {
        text(&format!("{:15}{meaning}", ""), line_of(area, row), Style::new(), buffer);
        text(key, line_of(area, row), theme.accent(), buffer);
    }
    for (line, row) in legend.into_iter().zip(KEYS.len() as u16 + 1..) {
        text(line, line_of(area, row), Style::new(), buffer);
    }
}
