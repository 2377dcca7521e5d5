//! A position with its legal moves, and what the last move did to it.

use nply::board::{Look, has_pieces, piece_symbol};
use nply::{Cell, Picture, Piece, Shape, Side, Spot, Tiling, printable};

use crate::erased::AnyHistory;

/// On a larger board where every free cell is a move, marks would only hide the pieces.
const FEW_CELLS: usize = 64;

/// A move, as typed and as pointed at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub text: String,
    pub spots: Vec<Spot>,
}

impl Choice {
    /// The piece that is chosen at its end, if one is.
    pub fn chosen(&self) -> Option<Piece> {
        if let Some(&Spot::Choice(piece)) = self.spots.last() { Some(piece) } else { None }
    }
}

/// What the last move did to a spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trace {
    Played,
    /// Flipped, sown or captured.
    Changed,
    /// Among those that decided the game.
    Decisive,
}

#[derive(Clone, Debug)]
pub struct Board {
    pub picture: Picture,
    pub sides: [&'static str; 2],
    /// The legal moves.
    pub choices: Vec<Choice>,
    /// By [`Board::is_marked_legal`].
    marked: Vec<Spot>,
    /// The picture before the last move that was no pass, and that move's spots.
    last: Option<(Picture, Vec<Spot>)>,
}

impl Board {
    /// The board after the first `ply` moves of `history`. It has no cells if the game is not drawn.
    pub fn new(history: &AnyHistory, ply: usize) -> Board {
        let picture = |ply: usize| history.picture_at(ply).unwrap_or_else(|| Picture::grid(0, 0, |_, _| Cell::Gap));
        let is_over = ply == history.plies() && history.outcome().is_some();
        let choices = history.legal_moves_at(ply).into_iter().filter(|_| !is_over);
        let moves_nothing = |ply: usize| history.is_roll_at(ply) && picture(ply).rows == picture(ply + 1).rows;
        let last = (0..ply).rfind(|&ply| !history.is_pass_at(ply) && !moves_nothing(ply));
        let mut board = Board::bare(picture(ply), history.sides());
        if history.info().has_chance {
            // An empty text keeps the dice their room on a page.
            let rolled = ply.checked_sub(1).filter(|&ply| history.is_roll_at(ply));
            board.picture.roll.get_or_insert_with(|| rolled.map(|ply| history.move_text_at(ply)).unwrap_or_default());
        }
        board.choices = choices.map(|mv| Choice { spots: history.spots_at(ply, &mv), text: mv.text }).collect();
        board.last = last.map(|ply| (picture(ply), history.spots_at(ply, &history.move_at(ply))));
        board.last.iter_mut().for_each(|(_, spots)| spots.retain(|spot| !matches!(spot, Spot::Choice(_))));
        let first_spots: Vec<Spot> = board.choices.iter().filter_map(|choice| choice.spots.first().copied()).collect();
        let is_open = |(spot, cell): (Spot, &Cell)| *cell != Cell::Empty || first_spots.contains(&spot);
        if board.cells().count() <= FEW_CELLS || !board.cells().all(is_open) {
            board.marked = first_spots;
        }
        board
    }

    /// A picture with no moves, past or future.
    pub fn bare(picture: Picture, sides: [&'static str; 2]) -> Board {
        Board { picture, sides, choices: Vec::new(), marked: Vec::new(), last: None }
    }

    pub fn columns(&self) -> usize {
        self.picture.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// Every cell of the grid, a row at a time.
    pub fn cells(&self) -> impl Iterator<Item = (Spot, &Cell)> {
        let rows = self.picture.rows.iter().enumerate();
        rows.flat_map(|(row, cells)| {
            cells.iter().enumerate().map(move |(column, cell)| (Spot::Cell { column, row }, cell))
        })
    }

    pub fn cell(&self, spot: Spot) -> Option<&Cell> {
        cell_at(&self.picture, spot)
    }

    /// What players call a cell, if not by its column and row.
    pub fn name(&self, spot: Spot) -> Option<String> {
        self.picture.names.iter().find(|(named, _)| *named == spot).map(|(_, name)| printable(name))
    }

    /// What the dice show, if they have just been rolled.
    pub fn roll(&self) -> Option<String> {
        self.picture.roll.as_deref().filter(|roll| !roll.is_empty()).map(printable)
    }

    /// Whether `spot` is a light square that is out of play: the dark ones have names, and it has none.
    pub fn is_unused(&self, spot: Spot) -> bool {
        self.picture.tiling == Tiling::Chequered && !self.picture.names.is_empty() && self.name(spot).is_none()
    }

    /// How far to the right a row lies, where a cell is `width` wide.
    pub fn indent(&self, row: usize, width: usize) -> usize {
        if self.picture.tiling == Tiling::Hexagons { row * width / 2 } else { 0 }
    }

    /// What `spot` showed before the last move.
    pub fn previous(&self, spot: Spot) -> Option<&Cell> {
        cell_at(&self.last.as_ref()?.0, spot)
    }

    pub fn trace(&self, spot: Spot) -> Option<Trace> {
        let played = self.last.as_ref().filter(|_| self.cell(spot).is_some()).map_or(&[][..], |(_, spots)| spots);
        if self.picture.decisive.contains(&spot) && played.last() != Some(&spot) {
            Some(Trace::Decisive)
        } else if played.contains(&spot) {
            Some(Trace::Played)
        } else {
            (self.previous(spot)? != self.cell(spot)?).then_some(Trace::Changed)
        }
    }

    /// Whether the sides have pieces of their own, as opposed to numbers in pits.
    pub fn has_pieces(&self) -> bool {
        has_pieces(&self.picture)
    }

    pub fn has_glyphs(&self) -> bool {
        let on_board = self.cells().filter_map(|(_, cell)| if let Cell::Piece(it) = cell { Some(*it) } else { None });
        let mut pieces = on_board.chain(self.picture.reserves.iter().map(|&(piece, _)| piece));
        pieces.any(|piece| matches!(piece.shape, Shape::Glyph { .. }))
    }

    /// What stands for the pieces of `side` where there is no colour.
    pub fn legend(&self, side: Side) -> &'static str {
        if self.has_glyphs() { ["A", "a"][side.index()] } else { side_symbol(side) }
    }

    pub fn look(&self) -> Look {
        Look::new(self.sides, &self.picture)
    }

    /// The spots of the last move that was no pass.
    pub fn last_spots(&self) -> &[Spot] {
        self.last.as_ref().map_or(&[], |(_, spots)| spots)
    }

    pub fn is_played_by_carrying(&self) -> bool {
        self.choices.iter().any(|choice| choice.spots.len() > 1 + usize::from(choice.chosen().is_some()))
    }

    /// Whether a legal move begins at `spot`, and that is worth a mark.
    pub fn is_marked_legal(&self, spot: Spot) -> bool {
        self.marked.contains(&spot)
    }
}

fn cell_at(picture: &Picture, spot: Spot) -> Option<&Cell> {
    let Spot::Cell { column, row } = spot else { return None };
    picture.rows.get(row)?.get(column)
}

pub fn side_symbol(side: Side) -> &'static str {
    ["X", "O"][side.index()]
}

pub fn size_letter(shape: Shape) -> Option<&'static str> {
    match shape {
        Shape::Small => Some("S"),
        Shape::Medium => Some("M"),
        Shape::Large => Some("L"),
        Shape::King => Some("K"),
        _ => None,
    }
}

/// `X`, or with a size or a crown `X:L`, `X:K`. A glyph is its letter.
pub(super) fn piece_text(piece: Piece) -> String {
    if matches!(piece.shape, Shape::Glyph { .. }) {
        return printable(&piece_symbol(piece).to_string());
    }
    let symbol = side_symbol(piece.side);
    size_letter(piece.shape).map_or_else(|| symbol.to_owned(), |size| format!("{symbol}:{size}"))
}

/// What a cell holds, in ASCII unless the game chose otherwise. Empty for a free square.
pub fn cell_text(cell: &Cell) -> String {
    match cell {
        Cell::Piece(piece) => piece_text(*piece),
        Cell::Text(text) => printable(text),
        _ => String::new(),
    }
}

/// What goes round a cell's text to show the last move without colour.
pub fn brackets(trace: Option<Trace>) -> [&'static str; 2] {
    match trace {
        Some(Trace::Played) => ["[", "]"],
        Some(Trace::Changed) => ["(", ")"],
        Some(Trace::Decisive) => ["<", ">"],
        None => [" ", " "],
    }
}
