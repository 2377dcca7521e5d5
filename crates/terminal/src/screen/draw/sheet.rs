//! What stands in place of the board: keys, prose or a table.

use nply::printable;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;
use ratatui_core::style::Style;

use super::key_page;
use super::pen::{line_of, middle_of, text};
use crate::screen::scene::{Page, Places};
use crate::screen::theme::Theme;

pub(super) fn draw(page: &Page, scroll: isize, theme: Theme, body: Rect, places: &mut Places, buffer: &mut Buffer) {
    match page {
        Page::Keys(keys) => key_page::draw(keys, theme, middle_of(body, 76, 18), buffer),
        Page::Paragraphs(paragraphs) => {
            let area = middle_of(body, 70, 18);
            let prose = paragraphs.iter().map(|paragraph| printable(paragraph)).collect::<Vec<_>>().join("\n\n");
            let (lines, height) = (textwrap::wrap(&prose, usize::from(area.width).max(1)), usize::from(area.height));
            let top = 0usize.saturating_add_signed(scroll).min(lines.len().saturating_sub(height));
            for (line, row) in lines.iter().skip(top).zip(0..area.height) {
                text(line, line_of(area, row), Style::new(), buffer);
            }
            let more = if top + height < lines.len() { "PgDn shows more" } else { "" };
            text(more, Rect { y: area.bottom(), height: 1, ..area }, Style::new().dim(), buffer);
            places.scroll = top as isize;
        }
        Page::Table { lines, chosen } => {
            let area = middle_of(body, body.width, body.height.saturating_sub(1));
            let height = usize::from(area.height).saturating_sub(1).max(1);
            text(lines.first().map_or("", String::as_str), line_of(area, 0), theme.accent(), buffer);
            for ((index, line), row) in
                lines.iter().skip(1).enumerate().skip(chosen / height * height).zip(1..area.height)
            {
                text(
                    line,
                    line_of(area, row),
                    if index == *chosen { Style::new().reversed() } else { Style::new() },
                    buffer,
                );
                places.moves.push((index, line_of(area, row)));
            }
        }
    }
}
