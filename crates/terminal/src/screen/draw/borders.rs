//! The borders of a picture's regions.

use nply_session::board::Board;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;
use ratatui_core::style::{Color, Style};

use super::grid::Grid;
use crate::screen::theme::{Palette, Theme};

/// A heavy line between each two squares of different regions. Any other room between squares gets their colour.
pub(super) fn draw(board: &Board, grid: &Grid, theme: Theme, palette: Option<&Palette>, buffer: &mut Buffer) {
    let mut fill = |area: Rect, glyph: Option<&str>, ground: Option<Color>| {
        for position in area.intersection(buffer.area).positions() {
            match (glyph, ground) {
                (Some(glyph), _) => drop(buffer[position].set_symbol(glyph).set_style(Style::new().not_dim())),
                (None, Some(ground)) => drop(buffer[position].set_bg(ground)),
                (None, None) => {}
            }
        }
    };
    for (column, row) in (0..board.picture.rows.len()).flat_map(|row| (0..board.columns()).map(move |it| (it, row))) {
        let square = grid.square_at(column, row);
        let ground = palette.map(|palette| palette.ground(nply::Spot::Cell { column, row }));
        if column > 0 {
            let left = grid.square_at(column - 1, row).right();
            let glyph = board.has_border_left(column, row).then(|| theme.glyph("┃", "#"));
            fill(Rect { x: left, width: square.x - left, ..square }, glyph, ground);
        }
        if row > 0 {
            let top = grid.square_at(column, row - 1).bottom();
            let glyph = board.has_border_above(column, row).then(|| theme.glyph("━", "="));
            fill(Rect { y: top, height: square.y - top, ..square }, glyph, ground);
        }
    }
}
