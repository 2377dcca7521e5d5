//! The board between the lines of a game.

use anyhow::Result;
use crossterm::style::Stylize;
use nply::{Cell, Piece, Shape, Spot};
use nply_session::board::{Board, board_text, cell_text, painted_text};
use nply_session::erased::AnyHistory;
use ratatui_crossterm::IntoCrossterm;

use crate::output;
use crate::screen::{self, Theme};

/// Prints it and an empty line. Glyphs need colour to tell the sides apart, and are letters where there is none.
pub(super) fn print(history: &AnyHistory, theme: Theme) -> Result<()> {
    let board = Board::new(history, history.plies());
    let Some(palette) = theme.palette(&board).filter(|_| board.has_glyphs() && screen::is_available()) else {
        return output::line(&format!("{}\n", board_text(history)));
    };
    let paint = |spot: Spot, text: String| {
        let (text, color) = match (spot, board.cell(spot)) {
            (_, Some(cell @ &Cell::Piece(Piece { side, shape: Shape::Glyph { symbol, .. }, .. }))) => {
                (text.replace(&cell_text(cell), &nply::printable(&symbol.to_string())), palette.piece(side))
            }
            (_, Some(Cell::Piece(piece))) => (text, palette.piece(piece.side)),
            (_, Some(Cell::Gap)) => return text,
            (_, Some(Cell::Empty)) => (text.replace('.', " "), palette.shade),
            _ => (text, palette.white),
        };
        text.with(color.into_crossterm()).on(palette.ground(spot).into_crossterm()).to_string()
    };
    output::styled(&format!("{}\n\n", painted_text(&board, &paint)))
}
