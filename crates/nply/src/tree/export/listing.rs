//! What every format says about a tree. It names no game, so the writers are compiled once.

use crate::{Cell, Picture, Piece, Score, Shape, Side};

pub(super) struct Listing<'t> {
    pub(super) game: &'static str,
    pub(super) depth: usize,
    pub(super) sides: [&'static str; 2],
    pub(super) root_side: Side,
    /// Every node, each before its children.
    pub(super) entries: Box<dyn Iterator<Item = Entry> + 't>,
}

impl Listing<'_> {
    /// What the tree is and how to read its values, in a line.
    pub(super) fn title(&self) -> String {
        format!("{} to depth {}, values for {}", self.game, self.depth, self.sides[self.root_side.index()])
    }
}

/// One node.
pub(super) struct Entry {
    pub(super) id: usize,
    pub(super) parent: Option<usize>,
    pub(super) ply: u32,
    pub(super) children: usize,
    pub(super) mv: Option<String>,
    pub(super) position: String,
    pub(super) picture: Option<Picture>,
    pub(super) turn: Side,
    pub(super) is_over: bool,
    /// For the side to move here, and from here.
    pub(super) score: Score,
    /// For the side to move at the root, and from there.
    pub(super) value: Score,
    /// Whether it is on the root's best line.
    pub(super) is_best: bool,
    /// Whether it is its parent's best child.
    pub(super) is_best_move: bool,
    pub(super) is_pruned: bool,
}

impl Entry {
    pub(super) fn label(&self) -> &str {
        self.mv.as_deref().unwrap_or("root")
    }
}

/// One character for a piece. The page's script reads these too.
pub(super) fn piece_symbol(piece: Piece) -> char {
    let (first, second) = match piece.shape {
        Shape::Disc => ('●', '○'),
        Shape::Mark => ('X', 'O'),
        Shape::Small => ('S', 's'),
        Shape::Medium => ('M', 'm'),
        Shape::Large => ('L', 'l'),
        Shape::King => ('K', 'k'),
    };
    if piece.side == Side::First { first } else { second }
}

/// One character for a cell, or else its text.
pub(super) fn cell_symbol(cell: &Cell) -> Result<char, &str> {
    match cell {
        Cell::Empty => Ok('.'),
        Cell::Gap => Ok(' '),
        Cell::Piece(piece) => Ok(piece_symbol(*piece)),
        Cell::Text(text) => Err(text),
    }
}
