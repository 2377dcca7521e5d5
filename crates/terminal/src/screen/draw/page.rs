//! The whole page: the title, the board, the panel and the lines below them.

use crossterm::event::KeyCode;
use nply::{Side, printable};
use nply_session::board;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Position, Rect, Size};
use ratatui_core::style::Style;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::grid::Grid;
use super::pen::{centred, keep_ascii, line_of, middle_of, text};
use super::{borders, painted, panel, ruled, sheet};
use crate::screen::scene::{Key, Places, Scene};
use crate::screen::theme::{Palette, Theme};

const PANEL_WIDTHS: [u16; 2] = [23, 30];
/// Between the board and the panel.
const GAP: u16 = 2;
/// The title above the board; the message, the status and the keys below it.
const OTHER_LINES: u16 = 4;

/// Draws `scene` over the whole buffer, and tells where things went.
pub(in crate::screen) fn scene(scene: &Scene, theme: Theme, buffer: &mut Buffer) -> Places {
    let screen = buffer.area;
    let room = Size::new(screen.width.saturating_sub(2), screen.height.saturating_sub(OTHER_LINES + 1));
    let fit = |width: u16| Grid::fit(&scene.board, Size { width, ..room }, theme.is_painted());
    // A narrow screen loses the panel before it loses the board.
    let grid = fit(room.width.saturating_sub(GAP + PANEL_WIDTHS[0])).or_else(|| fit(room.width));
    let board = grid.map_or(Size::ZERO, |grid| grid.area.as_size());
    let panel_width = Some(room.width.saturating_sub(board.width + GAP).min(PANEL_WIDTHS[1]));
    let panel_width = panel_width.filter(|&width| width >= PANEL_WIDTHS[0] && grid.is_some());
    let content_width = board.width + panel_width.map_or(0, |width| GAP + width);

    let page = middle_of(screen, content_width.max(78).min(room.width), (board.height + 2).max(20) + OTHER_LINES);
    let body = Rect { y: page.y + 1, height: page.height.saturating_sub(OTHER_LINES), ..page };
    let content = middle_of(body, content_width, board.height.max(18));
    let mut places = Places::default();
    let title = match (scene.board.picture.counts, scene.board.sides) {
        (Some([one, other]), [first, second]) if panel_width.is_none() => format!("{first} {one}, {second} {other}"),
        _ => scene.title.clone(),
    };
    let title = match &scene.clocks {
        Some([one, other]) if panel_width.is_none() || scene.page.is_some() => format!("{one}  {title}  {other}"),
        _ => title,
    };
    centred(&title, line_of(page, 0), Style::new().bold(), buffer);
    match (&scene.page, grid) {
        (Some(page), _) => sheet::draw(page, scene.scroll, theme, body, &mut places, buffer),
        (_, Some(grid)) => {
            let grid = grid.at(Position::new(content.x, content.y + (content.height - board.height) / 2));
            draw_board(scene, theme, &grid, &mut places, buffer);
            if let Some(width) = panel_width {
                panel::draw(scene, theme, Rect { x: content.right() - width, width, ..content }, &mut places, buffer);
            }
        }
        _ => centred("Too small for the board.", middle_of(body, body.width, 1), Style::new(), buffer),
    }
    let bottom = |line: u16| line_of(page, page.height.saturating_sub(line));
    let status_top = if scene.is_typing {
        typing(&scene.status, scene.placeholder, bottom(2), buffer)
    } else {
        wrapped(&scene.status, bottom(2), Style::new().bold(), buffer)
    };
    let status_top = match scene.caption.as_str() {
        "" => status_top,
        caption => wrapped(caption, Rect { y: status_top.saturating_sub(1), ..bottom(3) }, Style::new().bold(), buffer),
    };
    let style = if scene.is_alert { theme.alert() } else { Style::new() };
    wrapped(&scene.message, Rect { y: status_top.saturating_sub(1), ..bottom(3) }, style, buffer);
    places.keys = keys(scene.keys, theme, bottom(1), buffer);
    if theme == Theme::Ascii {
        keep_ascii(buffer);
    }
    places
}

fn draw_board(scene: &Scene, theme: Theme, grid: &Grid, places: &mut Places, buffer: &mut Buffer) {
    let (picture, palette) = (&scene.board.picture, theme.palette(&scene.board));
    places.spots = grid.places(&scene.board);
    match &palette {
        Some(palette) => buffer.set_style(grid.area, Style::new().bg(palette.frame).fg(palette.white)),
        None if grid.rule == 1 => ruled::lines(grid, &places.spots, theme, buffer),
        None => {}
    }
    for (column, label) in picture.column_labels.iter().enumerate().take(scene.board.columns()) {
        centred(label, Rect { y: grid.area.y, height: 1, ..grid.square_at(column, 0) }, Style::new(), buffer);
    }
    for (row, label) in picture.row_labels.iter().enumerate().take(picture.rows.len()) {
        let line = line_of(grid.square_at(0, row), (grid.square.height - 1) / 2);
        let width = label.chars().count() as u16;
        text(label, Rect { x: line.x - grid.rule - 1 - width, width, ..line }, Style::new(), buffer);
    }
    if !picture.regions.is_empty() {
        borders::draw(&scene.board, grid, theme, palette.as_ref(), buffer);
    }
    if let Some(upright) = picture.top_and_bottom {
        edges(scene, grid, upright, palette.as_ref(), buffer);
    }
    if let Some(roll) = scene.board.roll() {
        let below = Rect { y: grid.area.bottom(), height: 1, ..grid.area };
        centred(&format!("  Roll: {roll}  "), below, Style::new().bold().reversed(), buffer);
    }
    scene.pointer.lay_out_choices(&scene.board, &mut places.spots);
    for &(spot, area) in &places.spots {
        match &palette {
            Some(palette) => painted::square(scene, palette, spot, area, buffer),
            None => ruled::square(scene, grid, spot, area, buffer),
        }
    }
}

/// Marks each edge as its owner's: the top and bottom belong to `upright`.
fn edges(scene: &Scene, grid: &Grid, upright: Side, palette: Option<&Palette>, buffer: &mut Buffer) {
    let (columns, rows) = (scene.board.columns(), scene.board.picture.rows.len());
    let mut mark = |side: Side, area: Rect, is_labelled: bool| match palette {
        Some(palette) => buffer.set_style(area, Style::new().bg(palette.piece(side)).fg(palette.ink(side))),
        None if is_labelled => {}
        None => centred(
            &board::side_symbol(side).to_lowercase(),
            line_of(area, area.height / 2),
            Style::new().dim(),
            buffer,
        ),
    };
    for column in 0..columns {
        mark(upright, Rect { y: grid.area.y, height: 1, ..grid.square_at(column, 0) }, true);
        mark(upright, Rect { y: grid.squares.bottom(), height: 1, ..grid.square_at(column, rows - 1) }, false);
    }
    for row in 0..rows {
        let (first, last) = (grid.square_at(0, row), grid.square_at(columns.saturating_sub(1), row));
        mark(!upright, Rect { x: first.x - 1, width: 1, ..first }, true);
        mark(!upright, Rect { x: last.right() + grid.rule, width: 1, ..last }, false);
    }
}

/// Writes `message` on as many lines as it takes, upward from `last` and over the board if need be.
/// Returns its first row.
fn wrapped(message: &str, last: Rect, style: Style, buffer: &mut Buffer) -> u16 {
    let message = printable(message);
    let lines = textwrap::wrap(&message, usize::from(last.width).max(1));
    let top = last.y.saturating_sub(u16::try_from(lines.len().saturating_sub(1)).unwrap_or(u16::MAX));
    for (line, y) in lines.iter().filter(|line| !line.is_empty()).zip(top..=last.y) {
        let area = Rect { y, ..last }.intersection(buffer.area);
        area.positions().for_each(|position| buffer[position].reset());
        text(line, area, style, buffer);
    }
    top
}

/// What is being typed keeps its end in view, with a block for a cursor. Returns its row.
fn typing(typed: &str, placeholder: &str, area: Rect, buffer: &mut Buffer) -> u16 {
    let typed = printable(typed);
    let mut width = 0;
    let is_beyond = |&(_, character): &(usize, char)| {
        width += character.width().unwrap_or(0);
        width >= area.width.into()
    };
    let shown = &typed[typed.char_indices().rev().find(is_beyond).map_or(0, |(at, last)| at + last.len_utf8())..];
    text(shown, area, Style::new().bold(), buffer);
    text(" ", Rect { x: area.x + shown.width() as u16, width: 1, ..area }, Style::new().reversed(), buffer);
    let used = (shown.width() as u16 + 2).min(area.width);
    text(placeholder, Rect { x: area.x + used, width: area.width - used, ..area }, Style::new().dim(), buffer);
    area.y
}

/// The bottom line. Where not all keys fit, the last two stay.
pub(in crate::screen) fn keys(keys: &[Key], theme: Theme, area: Rect, buffer: &mut Buffer) -> Vec<(KeyCode, Rect)> {
    let width = |key: &Key| (key.name.len() + if key.action.is_empty() { 1 } else { key.action.len() + 3 }) as u16;
    let mut keys: Vec<&Key> = keys.iter().collect();
    let is_too_wide = |keys: &[&Key]| keys.iter().map(|key| width(key)).sum::<u16>() > area.width + 2;
    // A key with no action shares that of the next, and goes with it.
    while keys.len() > 2 && (is_too_wide(&keys) || keys[keys.len() - 3].action.is_empty()) {
        keys.remove(keys.len() - 3);
    }
    let mut x = area.x;
    let mut place = |key: &Key| {
        let place = Rect { x, width: width(key), ..area }.intersection(area);
        text(&format!("{} {}", key.name, key.action), place, Style::new(), buffer);
        text(key.name, place, theme.accent(), buffer);
        x += width(key);
        (key.code, place)
    };
    keys.into_iter().map(&mut place).collect()
}
