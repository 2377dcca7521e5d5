//! Writing text within an area, whatever its length.

use nply::printable;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use unicode_width::UnicodeWidthStr;

use crate::screen::theme::Theme;

/// The game's own texts and the players' names may hold anything.
pub(crate) fn keep_ascii(buffer: &mut Buffer) {
    for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
        cell.set_char('?');
    }
}

/// A part of `area` in its middle, no larger than it.
pub(crate) fn middle_of(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// One line of `area`, which is empty if there are not so many.
pub(crate) fn line_of(area: Rect, row: u16) -> Rect {
    Rect { y: area.y + row, height: u16::from(row < area.height), ..area }
}

/// Writes as much of `text` as fits. All text goes through here, so none can steer the terminal.
pub(crate) fn text(text: &str, area: Rect, style: Style, buffer: &mut Buffer) {
    let area = area.intersection(buffer.area);
    if !area.is_empty() {
        buffer.set_stringn(area.x, area.y, printable(text), area.width.into(), style);
    }
}

pub(crate) fn centred(content: &str, area: Rect, style: Style, buffer: &mut Buffer) {
    let width = u16::try_from(content.width()).unwrap_or(u16::MAX);
    text(content, middle_of(area, width, 1), style, buffer);
}

/// A title with a line after it, at the top of `area`.
pub(super) fn heading(title: &str, area: Rect, theme: Theme, buffer: &mut Buffer) {
    let line = line_of(area, 0);
    text(&theme.glyph("─", "-").repeat(area.width.into()), line, Style::new().dim(), buffer);
    text(&format!("{title} "), line, Style::new().not_dim().bold(), buffer);
}
