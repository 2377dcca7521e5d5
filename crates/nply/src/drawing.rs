//! Positions as a grid of cells, for screens and pages to draw.

use crate::{Notation, Point, Side, Square};

/// A game that can be drawn as a grid and played by pointing at it.
///
/// ```
/// # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/doctests/nim.rs")); }
/// # use {nim::Nim, nply::Side};
/// use nply::{Cell, Drawing, Picture, Piece, Shape, Spot};
///
/// // A row of stones. To take some, point at the first that goes.
/// impl Drawing for Nim {
///     fn draw(&self) -> Picture {
///         let stone = Cell::Piece(Piece::new(self.turn, Shape::Disc));
///         Picture::grid(10, 1, |column, _| if column < self.stones as usize { stone.clone() } else { Cell::Empty })
///     }
///
///     fn spots(&self, take: u32) -> Vec<Spot> {
///         vec![Spot::Cell { column: (self.stones - take) as usize, row: 0 }]
///     }
/// }
///
/// nply::check::Check::new(Nim { stones: 10, turn: Side::First }).drawn().run()?;
/// # Ok::<(), nply::check::Failure>(())
/// ```
pub trait Drawing: Notation {
    /// What the position looks like.
    fn draw(&self) -> Picture;

    /// What a player points at, in order, to make the legal move `mv`: one
    /// cell to place a piece, two spots to carry one. A pass has none.
    /// No move's spots are, or begin with, those of another.
    fn spots(&self, mv: Self::Move) -> Vec<Spot>;
}

/// A position as a grid of cells, with what lies beside the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// The cells, a row at a time from the top. All rows are equally long.
    pub rows: Vec<Vec<Cell>>,
    /// A label above each column.
    pub column_labels: Vec<String>,
    /// A label beside each row.
    pub row_labels: Vec<String>,
    /// Each side's running count, such as its discs, by [`Side::index`].
    pub counts: Option<[u32; 2]>,
    /// The pieces off the board, and how many of each are left.
    pub reserves: Vec<(Piece, u32)>,
    /// How the cells fit together.
    pub tiling: Tiling,
    /// In a connection game, the side that owns the top and bottom edges. Its opponent owns the other two.
    pub top_and_bottom: Option<Side>,
    /// What players call a cell, where that is not its column and row: the numbers of a checkers board.
    pub names: Vec<(Spot, String)>,
    /// The cells that decided a finished game, such as the winning row.
    pub decisive: Vec<Spot>,
}

/// How the cells of a [`Picture`] fit together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tiling {
    /// Squares that are all alike.
    #[default]
    Squares,
    /// Light and dark squares. The top left one is light.
    Chequered,
    /// Hexagons: each row lies half a cell to the right of the one above.
    /// That makes a rhombus, from which [gaps](Cell::Gap) cut any other shape.
    Hexagons,
}

impl Picture {
    /// A grid filled by `cell(column, row)`, with lettered columns and numbered rows.
    pub fn grid(columns: usize, rows: usize, mut cell: impl FnMut(usize, usize) -> Cell) -> Picture {
        Picture {
            rows: (0..rows).map(|row| (0..columns).map(|column| cell(column, row)).collect()).collect(),
            column_labels: ('a'..='z').cycle().take(columns).map(String::from).collect(),
            row_labels: (1..=rows).map(|row| row.to_string()).collect(),
            counts: None,
            reserves: Vec::new(),
            tiling: Tiling::Squares,
            top_and_bottom: None,
            names: Vec::new(),
            decisive: Vec::new(),
        }
    }
}

/// What one cell of a [`Picture`] shows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cell {
    /// A free square.
    Empty,
    /// A piece.
    Piece(Piece),
    /// A few characters. The full screen draws a number in a round pit, and other text bare.
    Text(String),
    /// No part of the board.
    Gap,
}

/// A piece, on the board or in reserve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Piece {
    /// Whose it is.
    pub side: Side,
    /// What it looks like.
    pub shape: Shape,
}

impl Piece {
    /// A piece of `side`.
    pub const fn new(side: Side, shape: Shape) -> Piece {
        Piece { side, shape }
    }
}

/// What a [`Piece`] looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// A disc in its side's colour.
    Disc,
    /// A cross for the first side and a ring for the second.
    Mark,
    /// The smallest of three sizes.
    Small,
    /// The middle of three sizes.
    Medium,
    /// The largest of three sizes.
    Large,
    /// A disc with a crown.
    King,
}

/// Something in a [`Picture`] that a player can point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Spot {
    /// A cell of the grid.
    Cell {
        /// From 0 at the left.
        column: usize,
        /// From 0 at the top.
        row: usize,
    },
    /// One of the [reserves](Picture::reserves).
    Reserve(Piece),
}

impl<const N: u8> From<Square<N>> for Spot {
    fn from(square: Square<N>) -> Spot {
        Spot::Cell { column: square.column(), row: square.row() }
    }
}

impl From<Point> for Spot {
    fn from(point: Point) -> Spot {
        Spot::Cell { column: point.column(), row: point.row() }
    }
}
