//! Beside the board: the players, then the moves, a hint and other lists, then the graph.

use nply::{Score, Side, printable};
use nply_session::describe;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;
use ratatui_core::style::Style;

use super::graph;
use super::pen::{heading, line_of, text};
use crate::screen::scene::{Entry, List, Places, Scene};
use crate::screen::theme::{Palette, Theme};

pub(super) fn draw(scene: &Scene, theme: Theme, area: Rect, places: &mut Places, buffer: &mut Buffer) {
    let palette = theme.palette(&scene.board);
    let rows_each = 1 + u16::from(scene.clocks.is_some());
    for (side, row) in Side::BOTH.into_iter().zip([0, rows_each]) {
        player(scene, side, theme, palette.as_ref(), line_of(area, row), buffer);
        clock(scene, side, line_of(area, row + 1), buffer);
    }
    let mut rest = below(area, 2 * rows_each + 1);
    if let Some(graph) = &scene.graph {
        let height = graph::HEIGHT.min(rest.height.saturating_sub(3));
        rest.height -= height;
        let area = Rect { y: rest.bottom(), height, ..rest };
        graph::draw(graph, scene.board.sides, theme, palette.as_ref(), area, buffer);
    }
    let is_hinting = scene.lists.iter().any(|list| matches!(list, List::Hint { .. }));
    let contents: Vec<Vec<String>> = scene.lists.iter().map(|list| lines(scene, list, rest.width)).collect();
    for ((list, lines), height) in scene.lists.iter().zip(&contents).zip(heights(&contents, rest.height)) {
        let (area, body) = (Rect { height, ..rest }, below(Rect { height, ..rest }, 1));
        rest = below(rest, height);
        match list {
            List::Moves { heading: title, entries, played } => {
                heading(title, area, theme, buffer);
                moves(entries, *played, if is_hinting { 0 } else { scene.scroll }, body, places, buffer);
            }
            List::Hint { basis, .. } => {
                heading(&format!("Hint, {basis}"), area, theme, buffer);
                places.scroll = hint(lines, scene.scroll, body, buffer);
            }
            List::Rows { heading: title, .. } => plain(title, lines, theme, area, buffer),
            List::Prose { heading: title, .. } => plain(title, lines, theme, area, buffer),
        }
    }
}

/// What stands under a list's heading. The moves lay themselves out.
fn lines(scene: &Scene, list: &List, width: u16) -> Vec<String> {
    match list {
        List::Moves { .. } => Vec::new(),
        List::Hint { .. } => hint_lines(&scene.scores, width),
        List::Rows { rows, .. } => rows.clone(),
        List::Prose { text, .. } => {
            textwrap::wrap(&printable(text), usize::from(width).max(1)).into_iter().map(String::from).collect()
        }
    }
}

/// The later lists get what they need of an equal share, the shortest first. The first list has the rest, and a few rows at least.
fn heights(contents: &[Vec<String>], total: u16) -> Vec<u16> {
    let least = if contents.len() > 2 { 4 } else { 6 };
    let mut order: Vec<usize> = (1..contents.len()).collect();
    order.sort_by_key(|&index| contents[index].len());
    let (mut heights, mut spare) = (vec![total; contents.len()], total.saturating_sub(least));
    for (done, &index) in order.iter().enumerate() {
        let share = usize::from(spare) / (order.len() - done);
        heights[index] = share.min(contents[index].len() + 1) as u16;
        (spare, heights[0]) = (spare - heights[index], heights[0] - heights[index]);
    }
    heights
}

fn plain(title: &str, lines: &[String], theme: Theme, area: Rect, buffer: &mut Buffer) {
    heading(title, area, theme, buffer);
    lines.iter().zip(1..area.height).for_each(|(line, row)| text(line, line_of(area, row), Style::new(), buffer));
    if lines.len() >= area.height.into() && area.height > 1 {
        let last = line_of(area, area.height - 1);
        text("...", Rect { x: last.right().saturating_sub(3), width: 3, ..last }, Style::new().dim(), buffer);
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
    let (name, symbol) = (scene.board.sides[side.index()], scene.board.legend(side));
    let indent = if scene.board.has_pieces() && (palette.is_some() || name != symbol) { 6 } else { 2 };
    match palette {
        _ if indent == 2 => {}
        Some(palette) => text(" ● ", from(2), Style::new().fg(palette.piece(side)).bg(palette.squares[1]), buffer),
        None => text(&format!("({symbol})"), from(2), style, buffer),
    }
    let count = scene.board.picture.counts.map(|counts| format!(" {:>2}", counts[side.index()])).unwrap_or_default();
    let names = scene.board.sides.map(|name| name.chars().count());
    let width = names[0].max(names[1]);
    // A long name is worth more than the side's, which the piece before it shows.
    let longest = scene.players.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let is_crowded =
        scene.has_names && indent > 2 && usize::from(indent) + width + 2 + longest + count.len() > area.width.into();
    if is_crowded {
        text(&scene.players[side.index()], from(indent), style, buffer);
    } else {
        text(name, from(indent), style, buffer);
        text(&scene.players[side.index()], from(indent + width as u16 + 2), Style::new(), buffer);
    }
    text(&count, from(area.width.saturating_sub(count.len() as u16)), Style::new().bold(), buffer);
}

/// Under the player, if the game has clocks. The one that runs stands out.
fn clock(scene: &Scene, side: Side, area: Rect, buffer: &mut Buffer) {
    let Some(clocks) = &scene.clocks else { return };
    let style = if scene.to_move == Some(side) { Style::new().bold().reversed() } else { Style::new() };
    let area = Rect { x: area.x + 2, width: area.width.saturating_sub(2), ..area };
    text(&format!(" {} ", clocks[side.index()]), area, style, buffer);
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
        let style = if entry.is_variation { style.italic().underlined() } else { style };
        let number = format!("{:>2} ", entry.number.map(|number| number.to_string()).unwrap_or_default());
        let indent = (number.len() as u16).min(width);
        text(&number, place, Style::new().dim(), buffer);
        let label = format!("{} {}", entry.text, entry.note);
        text(label.trim_end(), Rect { x: x + indent, width: width - indent, ..place }, style, buffer);
        places.moves.push((index, place));
    }
}

/// Every move beside its score, and last what the scores mean. Moves that score alike share lines.
fn hint_lines(scores: &[(String, Score)], width: u16) -> Vec<String> {
    let labels: Vec<(String, &str)> = scores.iter().map(|(mv, score)| (describe::score(*score), mv.as_str())).collect();
    let indent = labels.iter().map(|(label, _)| label.len()).max().unwrap_or(0).max(5);
    let mut lines: Vec<String> = Vec::new();
    for alike in labels.chunk_by(|one, other| one.0 == other.0) {
        lines.push(format!("{:>indent$} ", alike[0].0));
        for (place, (_, mv)) in alike.iter().enumerate() {
            match lines.last_mut() {
                Some(line) if place == 0 || line.len() + 1 + mv.len() <= width.into() => *line += &format!(" {mv}"),
                _ => lines.push(format!("{:indent$}  {mv}", "")),
            }
        }
    }
    let footnote = match () {
        () if scores.iter().any(|(_, score)| score.win_chance().is_some()) => "the chance of winning",
        () if scores.iter().any(|(_, score)| score.expected_margin().is_some()) => "the expected margin",
        () if scores.iter().any(|(_, score)| score.verdict().is_none()) => "guesses; more is better",
        () if scores.iter().any(|(_, score)| score.plies().is_some()) => "in moves of both sides",
        () => "with the best play",
    };
    lines.push(footnote.to_owned());
    lines
}

/// Returns the scroll that took effect.
fn hint(lines: &[String], scroll: isize, area: Rect, buffer: &mut Buffer) -> isize {
    let Some((footnote, lines)) = lines.split_last() else { return 0 };
    // In a small space a move is worth more than a note.
    let height =
        usize::from(area.height).saturating_sub(usize::from(area.height > 5 || lines.len() < area.height.into()));
    let top = 0usize.saturating_add_signed(scroll).min(lines.len().saturating_sub(height));
    for (line, row) in lines.iter().skip(top).take(height).zip(0..) {
        text(line, line_of(area, row), if top == 0 && row == 0 { Style::new().bold() } else { Style::new() }, buffer);
    }
    let footnote = if top + height < lines.len() { "PgDn shows more" } else { footnote };
    text(footnote, line_of(area, lines.len().min(height) as u16), Style::new().dim(), buffer);
    top as isize
}
