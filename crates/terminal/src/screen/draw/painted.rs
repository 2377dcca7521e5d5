//! A board in colour.

use std::f32::consts::PI;

use nply::{Cell, Piece, Shape, Side, Spot};
use nply_session::board::{self, Trace};
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Position, Rect};
use ratatui_core::style::{Color, Style};

use super::contents::Square;
use super::figure::Figure;
use super::pen::{centred, line_of, text};
use crate::screen::scene::Scene;
use crate::screen::theme::Palette;

pub(super) fn square(scene: &Scene, palette: &Palette, spot: Spot, area: Rect, buffer: &mut Buffer) {
    let square = Square::at(scene, spot, area.width);
    let background = background(&square, palette, spot, area.height > 1);
    buffer.set_style(area, Style::new().bg(background).fg(palette.white));
    let mut brush = Brush { palette, area, background, buffer };
    match &square.cell {
        Cell::Piece(piece) => match scene.board.previous(spot) {
            Some(Cell::Piece(old)) if old.shape == Shape::Disc && old.side != piece.side && scene.flip < 1.0 => {
                let side = if scene.flip < 0.5 { old.side } else { piece.side };
                brush.disc((scene.flip * PI).cos().abs().max(0.3), palette.piece(side));
            }
            _ => brush.piece(*piece),
        },
        Cell::Text(_) => brush.writing(&board::cell_text(&square.cell), square.is_legal),
        Cell::Empty if square.score.is_none() => brush.empty(&square, scene.to_move),
        _ => {}
    }
    let is_roomy = area.height > 1;
    let (top, bottom) = (line_of(area, 0), line_of(area, area.height - 1));
    let label = Style::new().bold().fg(palette.white).bg(background);
    if let Some(name) = &square.name {
        // On one line there is room for a name or a piece, not both.
        match square.cell {
            Cell::Piece(piece) if is_roomy => {
                let style = Style::new().fg(palette.ink(piece.side)).bg(palette.piece(piece.side));
                centred(name, line_of(area, area.height / 2), style, buffer);
            }
            Cell::Empty if !square.is_legal => {
                centred(name, line_of(area, area.height / 2), label.not_bold().dim(), buffer)
            }
            _ => {}
        }
    }
    if square.has_star && is_roomy && (square.cell != Cell::Empty || square.is_legal || square.score.is_some()) {
        text("❀", Rect { x: top.right() - 1, width: 1, ..top }, label.fg(palette.played), buffer);
    }
    // A piece leaves room only in a corner.
    let corner = Rect { width: 1, ..top };
    if is_roomy && square.is_decisive && square.trace == Some(Trace::Played) {
        text(" ", corner, Style::new().bg(palette.played), buffer);
    } else if square.is_legal && square.cell != Cell::Empty && square.score.is_none() {
        text("•", corner, label, buffer);
    }
    if let Some(count) = square.count.filter(|&count| count > 0) {
        let text = format!("×{count}");
        let width = (text.chars().count() as u16).min(area.width);
        centred(&text, Rect { x: bottom.right() - width, width, ..bottom }, label.not_bold(), buffer);
    }
    match &square.score {
        Some(score) if square.cell == Cell::Empty => {
            centred(score, line_of(area, (area.height - 1) / 2), label, buffer)
        }
        // On two lines, a glyph has the upper one.
        Some(score) if is_roomy && scene.board.has_glyphs() => centred(score, bottom, label, buffer),
        Some(score) if is_roomy => centred(score, top, label, buffer),
        _ => {}
    }
}

fn background(square: &Square, palette: &Palette, spot: Spot, is_roomy: bool) -> Color {
    match (square.trace, spot) {
        _ if square.is_held => palette.played,
        _ if square.has_cursor => palette.cursor,
        _ if square.is_best || (square.is_decisive && is_roomy) => palette.best,
        (Some(Trace::Played), _) => palette.played,
        (Some(Trace::Changed), _) => palette.changed,
        (Some(Trace::Decisive), _) => palette.best,
        (None, Spot::Choice(_)) => palette.changed,
        (None, _) => palette.ground(spot),
    }
}

struct Brush<'a> {
    palette: &'a Palette,
    area: Rect,
    background: Color,
    buffer: &'a mut Buffer,
}

impl Brush<'_> {
    /// The figure or, where the blocks are too coarse to show it, `small`.
    fn figure(&mut self, figure: Figure, small: &str, color: Color) {
        if self.area.height > 1 {
            figure.paint(self.area, color, self.background, self.buffer);
        }
        let is_blank = |at: Position| self.buffer[at].symbol() == " " && self.buffer[at].bg == self.background;
        if self.area.intersection(self.buffer.area).positions().all(is_blank) {
            self.text(small, Style::new().bold().fg(color));
        }
    }

    /// A disc that fills the square, squeezed to `width` as it turns over.
    fn disc(&mut self, width: f32, color: Color) {
        // On two lines it looks round only if it reaches the half characters at its sides.
        let (radius, stretch) = if self.area.height == 2 { (0.86, 1.17) } else { (0.88, 1.0) };
        self.figure(Figure::Disc { radius, width: width * stretch }, "●", color);
    }

    fn text(&mut self, text: &str, style: Style) {
        centred(text, line_of(self.area, (self.area.height - 1) / 2), style, self.buffer);
    }

    fn piece(&mut self, Piece { side, shape, .. }: Piece) {
        let color = self.palette.piece(side);
        // A piece is as large in the narrower reserve as on the board.
        let scale = (2.0 * f32::from(self.area.height) / f32::from(self.area.width)).max(1.0);
        match (shape, side) {
            (Shape::Mark, Side::First) => self.figure(Figure::Cross, "X", color),
            (Shape::Mark, Side::Second) => self.figure(Figure::Ring, "O", color),
            (Shape::Small, _) => self.figure(Figure::disc(0.38 * scale), "", color),
            (Shape::Medium, _) => self.figure(Figure::disc(0.59 * scale), "", color),
            (Shape::Large, _) => self.figure(Figure::disc(0.8 * scale), "", color),
            (Shape::Glyph { symbol, .. }, _) => self.text(&symbol.to_string(), Style::new().fg(color)),
            _ => self.disc(1.0, color),
        }
        if let Some(size) = board::size_letter(shape) {
            self.text(size, Style::new().bold().fg(self.palette.ink(side)).bg(color));
        }
    }

    /// A number lies in a pit. Other text stands bare, so that a game can draw lines with it.
    fn writing(&mut self, text: &str, is_legal: bool) {
        let Palette { shade, white, played, .. } = *self.palette;
        let style = Style::new().bold().fg(if is_legal { played } else { white });
        if text.parse::<i64>().is_err() {
            return self.text(text, style);
        }
        if self.area.height > 2 {
            self.disc(1.0, shade);
        }
        self.text(&format!("{text:^2}"), style.bg(shade));
    }

    fn empty(&mut self, square: &Square, to_move: Option<Side>) {
        let mover = to_move.filter(|_| square.is_legal && square.has_cursor).map(|side| self.palette.piece(side));
        match mover {
            Some(color) => self.figure(Figure::disc(if self.area.height > 2 { 0.3 } else { 0.5 }), "•", color),
            None if self.palette.has_holes => {
                self.disc(1.0, self.palette.shade);
                if square.is_legal {
                    let under = if self.area.height > 1 { self.palette.shade } else { self.background };
                    self.text("•", Style::new().fg(self.palette.white).bg(under));
                }
            }
            None if square.is_legal => {
                let radius = if self.area.height > 2 { 0.2 } else { 0.28 };
                self.figure(Figure::disc(radius), "•", self.palette.shade);
            }
            None if square.has_star => self.text("❀", Style::new().bold().fg(self.palette.played)),
            None => {}
        }
    }
}
