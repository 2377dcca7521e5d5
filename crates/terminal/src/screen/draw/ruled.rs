//! A board of lines and letters, with no colour.

use nply::{Cell, Piece, Shape, Side, Spot};
use nply_session::board::{self, Trace};
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;
use ratatui_core::style::Style;

use super::contents::Square;
use super::grid::Grid;
use super::pen::{centred, line_of};
use crate::screen::scene::Scene;
use crate::screen::theme::Theme;

/// The lines round every square that is part of the board.
pub(super) fn lines(grid: &Grid, places: &[(Spot, Rect)], theme: Theme, buffer: &mut Buffer) {
    let squares: Vec<Rect> = places.iter().filter(|(spot, _)| matches!(spot, Spot::Cell { .. })).map(|p| p.1).collect();
    let is_square = |x: u16, y: u16| squares.iter().any(|square| square.contains((x, y).into()));
    for position in grid.squares.intersection(buffer.area).positions() {
        let (x, y) = (position.x, position.y);
        let (left, up) = (x.saturating_sub(1), y.saturating_sub(1));
        let [north_west, north_east] = [left, x + 1].map(|x| is_square(x, up));
        let [south_west, south_east] = [left, x + 1].map(|x| is_square(x, y + 1));
        let glyph = match (north_west, north_east, south_west, south_east) {
            _ if is_square(x, y) => continue,
            _ if is_square(x, up) || is_square(x, y + 1) => theme.glyph("─", "-"),
            _ if is_square(left, y) || is_square(x + 1, y) => theme.glyph("│", "|"),
            (false, false, false, false) => continue,
            _ if theme == Theme::Ascii => "+",
            (false, false, false, true) => "┌",
            (false, false, true, false) => "┐",
            (false, true, false, false) => "└",
            (true, false, false, false) => "┘",
            (false, false, true, true) => "┬",
            (true, true, false, false) => "┴",
            (false, true, false, true) => "├",
            (true, false, true, false) => "┤",
            _ => "┼",
        };
        buffer[position].set_symbol(glyph).set_style(Style::new().dim());
    }
}

pub(super) fn square(scene: &Scene, grid: &Grid, spot: Spot, area: Rect, buffer: &mut Buffer) {
    let square = Square::at(scene, spot, area.width);
    let is_roomy = area.height >= 3 && square.count.is_none();
    let middle = line_of(area, area.height / 2);
    let is_first = matches!(square.cell, Cell::Piece(Piece { side: Side::First, .. }));
    let style = if is_first || square.is_best { Style::new().bold() } else { Style::new() };
    let style =
        if square.cell == Cell::Empty && square.name.is_some() && !square.is_legal { style.dim() } else { style };
    let count = square.count.filter(|&count| count > 0).map(|count| format!(" x{count}")).unwrap_or_default();
    let text = match &square.cell {
        Cell::Empty if square.score.is_some() => square.score.clone().unwrap_or_default(),
        Cell::Empty if square.is_legal => "*".to_owned(),
        Cell::Empty if square.name.is_some() => square.name.clone().unwrap_or_default(),
        Cell::Empty if scene.board.is_unused(spot) => String::new(),
        Cell::Empty if square.has_star => "+".to_owned(),
        Cell::Empty if grid.rule == 0 => ".".to_owned(),
        cell => board::cell_text(cell) + &count,
    };
    let art = if let Cell::Piece(piece) = square.cell { art(piece).filter(|_| is_roomy) } else { None };
    match &art {
        Some(art) => art.iter().zip(0..).for_each(|(text, row)| centred(text, line_of(area, row), style, buffer)),
        None => centred(&text, middle, style, buffer),
    }
    if let Some(score) = square.score.as_ref().filter(|_| area.height >= 3 && square.cell != Cell::Empty) {
        centred(&format!(" {score} "), line_of(area, 0), style.reversed(), buffer);
    }

    let is_movable = square.is_legal && square.cell != Cell::Empty;
    let marks = match square.trace {
        _ if square.is_held => ["{", "}"],
        _ if square.has_cursor => [">", "<"],
        _ if square.is_best && square.score.is_none() => ["!", "!"],
        None if is_movable => ["*", "*"],
        Some(trace) if is_movable => ["*", board::brackets(Some(trace))[1]],
        trace => board::brackets(trace),
    };
    let width = if art.is_some() { area.width } else { text.chars().count().max(1) as u16 + 2 };
    if width <= area.width && marks != [" ", " "] {
        let left = area.x + (area.width - width) / 2;
        centred(marks[0], Rect { x: left, width: 1, ..middle }, Style::new(), buffer);
        centred(marks[1], Rect { x: left + width - 1, width: 1, ..middle }, Style::new(), buffer);
    } else if matches!(square.trace, Some(Trace::Played | Trace::Decisive)) {
        buffer.set_style(middle, Style::new().underlined());
    }
    if square.has_cursor {
        buffer.set_style(area, Style::new().reversed());
    }
}

/// A piece on three lines.
fn art(piece: Piece) -> Option<[String; 3]> {
    let lines = match (piece.shape, piece.side) {
        (Shape::Mark, Side::First) => ["\\ /", "X", "/ \\"],
        (Shape::Mark, Side::Second) => [".-.", "| |", "'-'"],
        (Shape::Small, _) => ["", "#S#", ""],
        (Shape::Medium, _) => ["###", "# M #", "###"],
        (Shape::Large, _) => ["#######", "## L ##", "#######"],
        (Shape::Disc, _) => ["###", "#####", "###"],
        (Shape::King, _) => ["\\^^^/", "# K #", "###"],
        _ => return None,
    };
    Some(lines.map(|line| line.replace('#', board::side_symbol(piece.side))))
}
