//! Beside the board: the players, then the moves or a hint, then the graph.

use nply::{Score, Side};
use nply_session::board;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;
use ratatui_core::style::Style;

use super::graph;
use super::pen::{heading, line_of, text};
use crate::screen::scene::{Entry, List, Places, Scene, short_score};
use crate::screen::theme::{Palette, Theme};

pub(super) fn draw(scene: &Scene, theme: Theme, area: Rect, places: &mut Places, buffer: &mut Buffer) {
    let palette = theme.palette(&scene.board);
    for (side, row) in Side::BOTH.into_iter().zip(0..) {
        player(scene, side, theme, palette.as_ref(), line_of(area, row), buffer);
    }
    let mut rest = below(area, 3);
    if let Some(graph) = &scene.graph {
        let height = graph::HEIGHT.min(rest.height.saturating_sub(3));
        rest.height -= height;
        let area = Rect { y: rest.bottom(), height, ..rest };
        graph::draw(graph, scene.board.sides, theme, palette.as_ref(), area, buffer);
    }
    match &scene.list {
        List::Moves { heading: title, entries, played } => {
            heading(title, rest, theme, buffer);
            moves(entries, *played, scene.scroll, below(rest, 1), places, buffer);
        }
        List::Hint { basis, .. } => {
            heading(&format!("Hint, {basis}"), rest, theme, buffer);
            places.scroll = hint(&scene.scores, scene.scroll, below(rest, 1), buffer);
        }
    }
}

fn below(area: Rect, lines: u16) -> Rect {
    Rect { y: area.y + lines, height: area.height.saturating_sub(lines), ..area }
}

fn player(scene: &Scene, side: Side, theme: Theme, palette: Option<&Palette>, area: Rect, buffer: &mut Buffer) {
    let is_to_move = scene.to_move == Some(side);
    let style = if is_to_move { Style::new().bold() } else { Style::new() };
    let from = |x: u16| Rect { x: area.x + x, width: area.width.saturating_sub(x), ..area };
    text(if is_to_move { theme.glyph("▶", ">") } else { "" }, area, theme.accent(), buffer);
    let (name, symbol) = (scene.board.sides[side.index()], board::side_symbol(side));
    let indent = if scene.board.has_pieces() && (palette.is_some() || name != symbol) { 6 } else { 2 };
    match palette {
        _ if indent == 2 => {}
        Some(palette) => text(" ● ", from(2), Style::new().fg(palette.piece(side)).bg(palette.squares[1]), buffer),
        None => text(&format!("({symbol})"), from(2), style, buffer),
    }
    let count = scene.board.picture.counts.map(|counts| format!(" {:>2}", counts[side.index()])).unwrap_or_default();
    let names = scene.board.sides.map(|name| name.chars().count());
    let width = names[0].max(names[1]);
    text(name, from(indent), style, buffer);
    text(&scene.players[side.index()], from(indent + width as u16 + 2), Style::new(), buffer);
    text(&count, from(area.width.saturating_sub(count.len() as u16)), Style::new().bold(), buffer);
}

/// A column for each side. A side that moves again starts a new line.
fn moves(entries: &[Entry], played: usize, scroll: isize, area: Rect, places: &mut Places, buffer: &mut Buffer) {
    let mut lines = Vec::with_capacity(entries.len());
    for (index, entry) in entries.iter().enumerate() {
        let shares_line = index > 0 && (entries[index - 1].side, entry.side) == (Side::First, Side::Second);
        lines.push(lines.last().map_or(0, |&line: &usize| line + usize::from(!shares_line)));
    }
    let height = usize::from(area.height);
    let current = played.checked_sub(1).map_or(0, |last| lines[last]);
    let last_top = lines.last().map_or(0, |line| (line + 1).saturating_sub(height));
    let usual_top = current.saturating_sub(height / 2).min(last_top);
    let top = usual_top.saturating_add_signed(scroll).min(last_top);
    places.scroll = top as isize - usual_top as isize;

    let width = area.width / 2;
    for (index, entry) in entries.iter().enumerate().filter(|&(index, _)| (top..top + height).contains(&lines[index])) {
        let x = area.x + width * entry.side.index() as u16;
        let place = Rect { x, width, ..line_of(area, (lines[index] - top) as u16) };
        let style = match index + 1 {
            ply if ply == played => Style::new().bold().reversed(),
            ply if ply > played && entry.note.is_empty() => Style::new().dim(),
            _ => Style::new(),
        };
        let number = entries[..=index].iter().filter(|entry| !entry.is_pass).count().to_string();
        let number = format!("{:>2} ", if entry.is_pass { "" } else { &number });
        let indent = (number.len() as u16).min(width);
        text(&number, place, Style::new().dim(), buffer);
        let label = format!("{} {}", entry.text, entry.note);
        text(label.trim_end(), Rect { x: x + indent, width: width - indent, ..place }, style, buffer);
        places.moves.push((index, place));
    }
}

/// Every move beside its score; moves that score alike share lines. Returns the scroll that took effect.
fn hint(scores: &[(String, Score)], scroll: isize, area: Rect, buffer: &mut Buffer) -> isize {
    let mut lines: Vec<String> = Vec::new();
    for alike in scores.chunk_by(|one, other| short_score(one.1, true) == short_score(other.1, true)) {
        lines.push(format!("{:>5} ", short_score(alike[0].1, true)));
        for (mv, _) in alike {
            match lines.last_mut() {
                Some(line) if line.len() + 1 + mv.len() <= area.width.into() => *line += &format!(" {mv}"),
                _ => lines.push(format!("{:6} {mv}", "")),
            }
        }
    }
    let height = usize::from(area.height).saturating_sub(1);
    let top = 0usize.saturating_add_signed(scroll).min(lines.len().saturating_sub(height));
    for (line, row) in lines.iter().skip(top).take(height).zip(0..) {
        text(line, line_of(area, row), if top == 0 && row == 0 { Style::new().bold() } else { Style::new() }, buffer);
    }
    let footnote = match () {
        () if top + height < lines.len() => "PgDn shows more",
        () if scores.iter().any(|(_, score)| score.verdict().is_some()) => "= marks a proven score",
        () => "",
    };
    text(footnote, line_of(area, lines.len().min(height) as u16), Style::new().dim(), buffer);
    top as isize
}
