//! A position as text and screens draw it, with nothing left that depends on the game's type.

mod diagram;

use nply::{Cell, History, Notation, Picture, Piece, Shape, Side, Spot, printable};

pub(crate) use self::diagram::board_text;
use crate::app::Drawer;

/// A move, as typed and as pointed at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub(crate) text: String,
    pub(crate) spots: Vec<Spot>,
}

/// What the last move did to a spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trace {
    Played,
    /// Flipped, sown or captured.
    Changed,
}

#[derive(Clone, Debug)]
pub(crate) struct Board {
    pub(crate) picture: Picture,
    pub(crate) sides: [&'static str; 2],
    /// The legal moves.
    pub(crate) choices: Vec<Choice>,
    /// The picture before the last move that was no pass, and that move's spots.
    last: Option<(Picture, Vec<Spot>)>,
}

impl Board {
    /// The board after the first `ply` moves of `history`.
    pub(crate) fn new<G: Notation>(drawer: &Drawer<G>, history: &History<G>, ply: usize) -> Board {
        let position = &history.positions()[ply];
        let is_over = ply == history.moves().len() && history.outcome().is_some();
        let choice = |mv| Choice { text: G::move_text(mv), spots: (drawer.spots)(position, mv) };
        let mut plies = history.positions().iter().zip(&history.moves()[..ply]);
        let last = plies.rfind(|&(_, &mv)| !G::is_pass(mv));
        Board {
            picture: (drawer.draw)(position),
            sides: Side::BOTH.map(G::side_name),
            choices: position.moves().filter(|_| !is_over).map(choice).collect(),
            last: last.map(|(before, &mv)| ((drawer.draw)(before), (drawer.spots)(before, mv))),
        }
    }

    pub(crate) fn columns(&self) -> usize {
        self.picture.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// Every cell of the grid, a row at a time.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (Spot, &Cell)> {
        let rows = self.picture.rows.iter().enumerate();
        rows.flat_map(|(row, cells)| {
            cells.iter().enumerate().map(move |(column, cell)| (Spot::Cell { column, row }, cell))
        })
    }

    pub(crate) fn cell(&self, spot: Spot) -> Option<&Cell> {
        cell_at(&self.picture, spot)
    }

    /// What `spot` showed before the last move.
    pub(crate) fn previous(&self, spot: Spot) -> Option<&Cell> {
        cell_at(&self.last.as_ref()?.0, spot)
    }

    pub(crate) fn trace(&self, spot: Spot) -> Option<Trace> {
        if self.cell(spot).is_some() && self.last.as_ref()?.1.contains(&spot) {
            Some(Trace::Played)
        } else {
            (self.previous(spot)? != self.cell(spot)?).then_some(Trace::Changed)
        }
    }

    /// Whether the sides have pieces of their own, as opposed to numbers in pits.
    pub(crate) fn has_pieces(&self) -> bool {
        self.cells().any(|(_, cell)| matches!(cell, Cell::Empty | Cell::Piece(_)))
    }

    pub(crate) fn is_played_by_carrying(&self) -> bool {
        self.choices.iter().any(|choice| choice.spots.len() > 1)
    }

    /// Whether pointing at `spot` alone makes a move, and that is worth a mark:
    /// it is not where every free square would get one.
    pub(crate) fn is_marked_legal(&self, spot: Spot) -> bool {
        let is_move = |spot: Spot| self.choices.iter().any(|choice| choice.spots == [spot]);
        let is_restricted = || self.cells().any(|(spot, cell)| *cell == Cell::Empty && !is_move(spot));
        is_move(spot) && (self.picture.counts.is_some() || is_restricted())
    }
}

fn cell_at(picture: &Picture, spot: Spot) -> Option<&Cell> {
    let Spot::Cell { column, row } = spot else { return None };
    picture.rows.get(row)?.get(column)
}

pub(crate) fn side_symbol(side: Side) -> &'static str {
    ["X", "O"][side.index()]
}

pub(crate) fn size_letter(shape: Shape) -> Option<&'static str> {
    match shape {
        Shape::Small => Some("S"),
        Shape::Medium => Some("M"),
        Shape::Large => Some("L"),
        _ => None,
    }
}

/// `X`, or with a size `X:L`.
pub(crate) fn piece_text(piece: Piece) -> String {
    let symbol = side_symbol(piece.side);
    size_letter(piece.shape).map_or_else(|| symbol.to_owned(), |size| format!("{symbol}:{size}"))
}

/// What a cell holds, in ASCII unless the game chose otherwise. Empty for a free square.
pub(crate) fn cell_text(cell: &Cell) -> String {
    match cell {
        Cell::Piece(piece) => piece_text(*piece),
        Cell::Text(text) => printable(text),
        _ => String::new(),
    }
}

/// What goes round a cell's text to show the last move without colour.
pub(crate) fn brackets(trace: Option<Trace>) -> [&'static str; 2] {
    match trace {
        Some(Trace::Played) => ["[", "]"],
        Some(Trace::Changed) => ["(", ")"],
        None => [" ", " "],
    }
}
