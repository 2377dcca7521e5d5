//! The evaluation through the game, as bars above and below a middle line.

use nply::Side;
use nply_session::describe;
use nply_session::review::graph_heights;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;
use ratatui_core::style::Style;

use super::pen::{heading, line_of, text};
use crate::screen::scene::Graph;
use crate::screen::theme::{Palette, Theme};

/// A heading, six lines of bars, and a line that points at the current position.
pub(super) const HEIGHT: u16 = 8;

pub(super) fn draw(
    graph: &Graph,
    sides: [&str; 2],
    theme: Theme,
    palette: Option<&Palette>,
    area: Rect,
    buffer: &mut Buffer,
) {
    let now = graph.values.get(graph.current).copied().flatten();
    heading(
        &format!("Graph: {}", now.map_or("...".to_owned(), |value| describe::lead(value, sides, graph.counts_chances))),
        area,
        theme,
        buffer,
    );
    let half = area.height.saturating_sub(2) / 2;
    let bars = Rect { y: area.y + 1, height: 2 * half, ..area };
    if let Some(palette) = palette {
        buffer.set_style(bars, Style::new().bg(palette.squares[1]));
    }

    let count = graph.values.len();
    let columns = (2 * count).min(area.width.into());
    // Where positions share a column, the last of them is shown.
    let shown = |column: usize| ((column + 1) * count).div_ceil(columns) - 1;
    let heights = graph_heights(&graph.values);
    for (column, x) in (0..columns).zip(area.x..) {
        let Some(height) = heights[shown(column)] else { continue };
        let eighths = (height.abs() * f64::from(8 * half)).round() as u16;
        let side = if height >= 0.0 { Side::First } else { Side::Second };
        for step in 0..half {
            let y = if side == Side::First { bars.y + half - 1 - step } else { bars.y + half + step };
            let filled = usize::from(eighths.saturating_sub(8 * step).min(8));
            if let Some(cell) = buffer.cell_mut((x, y)) {
                let (glyph, style) = bar(side, filled, step == 0, theme, palette);
                cell.set_symbol(glyph).set_style(style);
            }
        }
    }
    if let Some(column) = (0..columns).find(|&column| shown(column) >= graph.current) {
        let marker = Rect { x: area.x + column as u16, width: 1, ..line_of(area, 2 * half + 1) };
        text(theme.glyph("▲", "^"), marker, theme.accent(), buffer);
    }
}

/// One character of a bar, `filled` eighths from the side of the middle line.
fn bar(side: Side, filled: usize, is_base: bool, theme: Theme, palette: Option<&Palette>) -> (&'static str, Style) {
    const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
    let filled = if is_base { filled.max(1) } else { filled };
    let glyph = match (palette, side, filled) {
        (Some(palette), Side::First, _) => return (EIGHTHS[filled], Style::new().fg(palette.piece(side))),
        (Some(palette), Side::Second, _) => {
            return (EIGHTHS[8 - filled], Style::new().fg(palette.squares[1]).bg(palette.piece(side)));
        }
        (None, _, 0) => " ",
        (None, Side::First, 1..=3) => theme.glyph("▁", "_"),
        (None, Side::Second, 1..=3) => theme.glyph("▔", "'"),
        (None, Side::First, _) => theme.glyph("█", "X"),
        (None, Side::Second, _) => theme.glyph("░", "O"),
    };
    (glyph, Style::new())
}
