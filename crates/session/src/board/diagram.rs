//! A board as lines of plain text, or as one picture.

use nply::{Cell, Shape, Side, Spot, Tiling, printable};

use super::view::{Board, brackets, cell_text, piece_text, size_letter};
use crate::describe;
use crate::erased::AnyHistory;
use crate::words::capitalized;

/// The board, or the position's text for a game that is not drawn.
pub fn board_text(history: &AnyHistory) -> String {
    if history.info().is_drawn { diagram(&Board::new(history, history.plies()), None) } else { history.position_text() }
}

/// The board as a picture, above what the text has below it and whose turn it is. `None` if the game is not drawn.
pub fn board_svg(history: &AnyHistory) -> Option<String> {
    let board = history.info().is_drawn.then(|| Board::new(history, history.plies()))?;
    let turn = || format!("{} to {}", history.mover(), if history.is_roll_due() { "roll" } else { "move" });
    let mut captions = standings(&board, true);
    captions.extend(board.roll().map(|roll| format!("Roll: {roll}")));
    captions.push(capitalized(&describe::result(history).unwrap_or_else(turn)));
    Some(nply::tree::board_svg(&board.picture, &board.look(), &captions))
}

/// Gives the text of a cell its colours.
type Paint<'a> = &'a dyn Fn(Spot, String) -> String;

/// The board in colour. Its only control characters are line breaks, and those that `paint` adds.
pub fn painted_text(board: &Board, paint: Paint<'_>) -> String {
    diagram(board, Some(paint))
}

/// The grid with its labels, then the counts and the reserves.
fn diagram(board: &Board, paint: Option<Paint<'_>>) -> String {
    let picture = &board.picture;
    let reserved = picture.reserves.iter().map(|&(piece, _)| piece_text(piece));
    let texts = board.cells().map(|(_, cell)| cell_text(cell)).chain(reserved);
    let width = widest(texts.chain(picture.column_labels.iter().cloned())).max(1);
    // Half a cell must be a whole number of characters.
    let gap = " ".repeat(usize::from(picture.tiling == Tiling::Hexagons) * (width % 2));
    let margin = widest(picture.row_labels.iter().cloned());

    let [bordered_columns, bordered_rows] = board.bordered_lines();
    let before = |column: usize, border: &'static str| if bordered_columns.contains(&column) { border } else { "" };

    let label = |(column, label)| format!("{} {label:^width$} {gap}", before(column, " "));
    let labels: String = picture.column_labels.iter().enumerate().map(label).collect();
    let mut lines = vec![printable(&format!("{:margin$} {labels}", ""))];
    let name_width = widest(picture.names.iter().map(|(_, name)| printable(name)));
    for (row, cells) in picture.rows.iter().enumerate() {
        let label = printable(picture.row_labels.get(row).map_or("", String::as_str));
        let spots = (0..cells.len()).map(|column| Spot::Cell { column, row });
        if bordered_rows.contains(&row) {
            let rule = |column| if board.has_border_above(column, row) { "-" } else { " " }.repeat(width + 2);
            let rules: String = (0..cells.len()).map(|column| before(column, "+").to_owned() + &rule(column)).collect();
            lines.push(format!("{:margin$} {rules}", ""));
        }
        let painted = |(column, (spot, cell))| {
            let border = before(column, if board.has_border_left(column, row) { "|" } else { " " });
            format!("{border}{}{gap}", paint.unwrap_or(&|_, text| text)(spot, square(board, spot, cell, width)))
        };
        let squares: String = spots.clone().zip(cells).enumerate().map(painted).collect();
        // The cells' names make a second board beside the first, unless that is of numbers too.
        let name = |spot| board.name(spot).filter(|_| board.has_pieces()).unwrap_or_default();
        let names: String = spots.map(|spot| format!("{:>name_width$} ", name(spot))).collect();
        let margin = margin + board.indent(row, width + 2 + gap.len());
        lines.push(format!("{label:>margin$} {squares}    {names}"));
    }
    lines.extend(standings(board, paint.is_some()).iter().map(|line| printable(line)));
    lines.extend(board.roll().map(|roll| format!("Roll: {roll}")));
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

fn widest(texts: impl Iterator<Item = String>) -> usize {
    texts.map(|text| text.chars().count()).max().unwrap_or(0)
}

fn square(board: &Board, spot: Spot, cell: &Cell, width: usize) -> String {
    let text = match cell {
        Cell::Empty if board.is_marked_legal(spot) => "*".to_owned(),
        Cell::Empty if board.is_unused(spot) => String::new(),
        Cell::Empty if board.picture.stars.contains(&spot) => "+".to_owned(),
        Cell::Empty => ".".to_owned(),
        _ => cell_text(cell),
    };
    if board.trace(spot).is_none() && *cell != Cell::Empty && board.is_marked_legal(spot) {
        return format!("{:^1$}", format!("*{text} "), width + 2);
    }
    let [open, close] = brackets(board.trace(spot));
    format!("{open}{text:^width$}{close}")
}

/// Which symbol is whose, with each side's count or reserve.
fn standings(board: &Board, is_painted: bool) -> Vec<String> {
    let picture = &board.picture;
    let standing = |side: Side| {
        let (name, symbol) = (board.sides[side.index()], board.legend(side));
        let mut text = if board.has_pieces() && !is_painted && name != symbol {
            format!("{name} ({symbol})")
        } else {
            name.to_owned()
        };
        if let Some(counts) = picture.counts {
            text += &format!(" {}", counts[side.index()]);
        }
        if let Some(upright) = picture.top_and_bottom {
            text += if side == upright { " has top and bottom" } else { " has left and right" };
        }
        if !picture.reserves.is_empty() {
            text += &format!(" holds {}", reserve(board, side));
        }
        text
    };
    let standings = Side::BOTH.map(standing);
    if standings == board.sides { Vec::new() } else { vec![standings.join(", ")] }
}

fn reserve(board: &Board, side: Side) -> String {
    let own = board.picture.reserves.iter().filter(|&&(piece, count)| piece.side == side && count > 0);
    let pieces = own.map(|&(piece, count)| match size_letter(piece.shape) {
        Some(size) => vec![size; count as usize].join(" "),
        None if matches!(piece.shape, Shape::Glyph { .. }) => vec![piece_text(piece); count as usize].join(" "),
        None => count.to_string(),
    });
    let pieces: Vec<String> = pieces.collect();
    if pieces.is_empty() { "nothing".to_owned() } else { pieces.join(" ") }
}
