//! Where each square, label and reserve goes, at the largest size that fits.

use nply::{Cell, Piece, Side, Spot, Tiling};
use nply_session::board::{self, Board};
use ratatui_core::layout::{Position, Rect, Size};

/// The measurements of a board on the screen.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    /// The whole, with labels and reserves.
    pub(super) area: Rect,
    /// The squares, with the lines round them.
    pub(super) squares: Rect,
    pub(super) square: Size,
    /// The thickness of the lines between squares: 0 or 1.
    pub(super) rule: u16,
    /// A bit for each column, and for each row, that has room before it for a border. Lines between squares need none.
    borders: [u128; 2],
    /// Whether each row lies half a square further right.
    slants: bool,
    /// One place in a reserve. Each side's reserve is a column, the first side's at the left.
    slot: Size,
}

impl Grid {
    /// The largest grid within `room`, at the origin.
    pub(super) fn fit(board: &Board, room: Size, is_painted: bool) -> Option<Grid> {
        let painted =
            [(15, 7), (13, 6), (11, 5), (9, 4), (7, 3), (6, 3), (5, 2)].map(|(width, height)| (width, height, 0));
        let ruled = [(9, 3, 1), (5, 1, 1), (4, 1, 1), (3, 1, 1)];
        let bare = [(5, 1, 0), (4, 1, 0), (3, 1, 0)];
        // Hexagons lie like bricks, which takes an even width and has no room for lines.
        let bricks = [(10, 5, 0), (8, 4, 0), (6, 3, 0), (4, 2, 0), (4, 1, 0)];
        let sizes = match board.picture.tiling {
            Tiling::Hexagons => &bricks[if is_painted { 0 } else { 4 }..],
            _ if is_painted => &painted[..],
            _ => &ruled[..],
        };
        let reserved = board.picture.reserves.iter().map(|&(piece, _)| Cell::Piece(piece));
        let texts = board.cells().map(|(_, cell)| cell.clone()).chain(reserved).map(|cell| board::cell_text(&cell));
        let narrowest = texts.map(|text| text.chars().count() + 2).max().unwrap_or(0).min(5);
        let sizes = sizes.iter().chain(&bare).filter(|&&(width, ..)| usize::from(width) >= narrowest);
        let mut grids = sizes.filter_map(|&(width, height, rule)| Grid::new(board, Size::new(width, height), rule));
        grids.find(|grid| grid.area.width <= room.width && grid.area.height <= room.height)
    }

    fn new(board: &Board, square: Size, rule: u16) -> Option<Grid> {
        // Beyond any screen, and small enough that nothing below overflows.
        let small = |count: usize| u8::try_from(count).ok().map(u16::from);
        let (columns, rows) = (small(board.columns())?, small(board.picture.rows.len())?);
        let label = small(board.picture.row_labels.iter().map(|label| label.chars().count()).max().unwrap_or(0))?;
        let slots = small(Side::BOTH.map(|side| reserve(board, side).count()).into_iter().max().unwrap_or(0))?;
        let slot = match square.height {
            _ if slots == 0 => Size::ZERO,
            1 => Size::new(9, 1 + rule),
            height if rule == 1 => Size::new(square.width, height + 1),
            height => Size::new((2 * height - 1).max(5), height),
        };
        // Reserves stand in for a part of the frame.
        let (left, right) = if slots > 0 { (label + 1 + rule, 0) } else { (label + 2, 2 - 2 * rule) };
        let (width, height) = (columns * (square.width + rule) + rule, rows * (square.height + rule) + rule);
        let indent = board.indent(usize::from(rows.saturating_sub(1)), square.width.into()) as u16;
        let bits =
            |lines: Vec<usize>| lines.into_iter().filter(|&line| rule == 0 && line < 127).map(|it| 1 << it).sum();
        let borders: [u128; 2] = board.bordered_lines().map(bits);
        let [across, down] = borders.map(|bits| bits.count_ones() as u16);
        let (width, height, slants) = (width + indent + across, height + down, indent > 0);
        let area = Rect::new(0, 0, 2 * slot.width + left + width + right, height.max(slots * slot.height) + 2 - rule);
        Some(Grid {
            area,
            squares: Rect::new(slot.width + left, 1, width, height),
            square,
            rule,
            borders,
            slants,
            slot,
        })
    }

    pub(super) fn at(self, Position { x, y }: Position) -> Grid {
        let moved = |area: Rect| Rect { x: area.x + x, y: area.y + y, ..area };
        Grid { area: moved(self.area), squares: moved(self.squares), ..self }
    }

    pub(super) fn square_at(&self, column: usize, row: usize) -> Rect {
        let x = self.squares.x + self.rule + column as u16 * (self.square.width + self.rule);
        let x = x + if self.slants { row as u16 * self.square.width / 2 } else { 0 };
        let y = self.squares.y + self.rule + row as u16 * (self.square.height + self.rule);
        let borders = |bits: u128, line: usize| (bits << (127 - line.min(127))).count_ones() as u16;
        Rect::new(
            x + borders(self.borders[0], column),
            y + borders(self.borders[1], row),
            self.square.width,
            self.square.height,
        )
    }

    /// Everything that can be pointed at, in reading order with a reserve on either side.
    pub(super) fn places(&self, board: &Board) -> Vec<(Spot, Rect)> {
        let slots = |side: Side, x: u16| {
            reserve(board, side).zip(0..).map(move |(piece, index): (Piece, u16)| {
                let y = self.squares.y + self.rule + index * self.slot.height;
                (Spot::Reserve(piece), Rect::new(x, y, self.slot.width, self.square.height))
            })
        };
        let squares = board.cells().filter_map(|(spot, cell)| match spot {
            Spot::Cell { column, row } if *cell != Cell::Gap => Some((spot, self.square_at(column, row))),
            _ => None,
        });
        let (first, second) =
            (slots(Side::First, self.area.x), slots(Side::Second, self.area.right() - self.slot.width));
        first.chain(squares).chain(second).collect()
    }
}

fn reserve(board: &Board, side: Side) -> impl Iterator<Item = Piece> {
    board.picture.reserves.iter().map(|&(piece, _)| piece).filter(move |piece| piece.side == side)
}
