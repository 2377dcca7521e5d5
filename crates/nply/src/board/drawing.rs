//! Positions as a grid of cells, for screens and pages to draw.

use std::fmt::Write;

use super::cells::position_of_cells;
use crate::{Bitboards, Notation, Point, Side, Square, TextError};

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
    /// cell to place a piece, two spots to carry one. A pass has none, and a roll needs none.
    /// No move's spots are, or begin with, those of another. Moves that differ
    /// only in a piece to choose, as promotions do, end in a [`Spot::Choice`].
    fn spots(&self, mv: Self::Move) -> Vec<Spot>;

    /// Lists the pieces in the picture's cells without drawing it, which makes a
    /// [trained](crate::training) network several times as fast. That then sees nothing else of the picture.
    #[inline]
    fn bitboards(&self, boards: &mut Bitboards) {
        let _ = boards;
    }

    /// The position of this variant whose picture has these [`rows`](Picture::rows), for setting one up by hand.
    /// `turn` is to move, unless the cells decide that.
    ///
    /// The default serves a game whose position is written as rows of `X`, `O` and `.`.
    fn position_from_cells(&self, rows: &[Vec<Cell>], turn: Side) -> Result<Self, TextError> {
        position_of_cells(self, &symbols(rows), turn, "")
    }
}

fn symbols(rows: &[Vec<Cell>]) -> Vec<Vec<&str>> {
    fn symbol(cell: &Cell) -> Option<&str> {
        match cell {
            Cell::Empty => Some("."),
            Cell::Piece(piece) => Some(["X", "O"][piece.side.index()]),
            Cell::Text(text) => Some(text),
            Cell::Gap => None,
        }
    }
    rows.iter().map(|row| row.iter().filter_map(symbol).collect()).collect()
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
    /// The region of each cell, by any number, along the rows: the small boards of Ultimate tic-tac-toe, say. Screens
    /// draw their borders, and a [trained](crate::training) network looks at each as a whole. Empty if there are none.
    pub regions: Vec<usize>,
    /// In a connection game, the side that owns the top and bottom edges. Its opponent owns the other two.
    pub top_and_bottom: Option<Side>,
    /// What players call a cell, where that is not its column and row: the numbers of a checkers board.
    pub names: Vec<(Spot, String)>,
    /// The cells that decided a finished game, such as the winning row.
    pub decisive: Vec<Spot>,
    /// The pieces that lie under those that show, each pile from the bottom up. Pages draw them.
    pub covered: Vec<(Spot, Piece)>,
    /// The sides' colours, by [`Side::index`]. With `None` they are guessed from the sides' names and the board.
    pub colours: Option<[Colour; 2]>,
    /// What the board is made of. With `None` it is guessed from the tiling, the colours and the labels.
    pub surface: Option<Surface>,
    /// The cells that bear an ornament, such as the rosettes of the Royal Game of Ur.
    pub stars: Vec<Spot>,
    /// What the [dice](crate::Game::HAS_CHANCE) show. With `None`, screens show the text of a roll that was just made.
    pub roll: Option<String>,
}

/// The colour of a side's pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Colour {
    Black,
    White,
    Red,
    Yellow,
    Orange,
    Blue,
    Green,
}

/// What the board of a [`Picture`] is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Surface {
    /// Green cloth, as in Othello.
    Felt,
    /// Upright and with holes, as in Connect Four. Pieces drop into it.
    Rack,
    /// Light and dark squares.
    Chequers,
    /// Hexagons.
    Honeycomb,
    /// Wood, as in Kalah.
    Wood,
    /// Plain and dark.
    Slate,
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

thread_local! {
    /// A picture whose memory the next one takes over. A network looks at millions.
    static SPARE: std::cell::Cell<Option<Picture>> = const { std::cell::Cell::new(None) };
}

impl Picture {
    /// A grid filled by `cell(column, row)`, with lettered columns and numbered rows.
    #[inline]
    pub fn grid(columns: usize, rows: usize, mut cell: impl FnMut(usize, usize) -> Cell) -> Picture {
        let mut picture = Picture::labelled(columns, rows);
        for (row, cells) in picture.rows.iter_mut().enumerate() {
            cells.clear();
            cells.extend((0..columns).map(|column| cell(column, row)));
        }
        picture
    }

    /// A picture with its labels and so many rows, which may hold anything.
    #[inline]
    fn labelled(columns: usize, rows: usize) -> Picture {
        let spare = SPARE.try_with(std::cell::Cell::take).ok().flatten();
        let (mut cells, mut column_labels, mut row_labels, mut reserves) =
            spare.map(|it| (it.rows, it.column_labels, it.row_labels, it.reserves)).unwrap_or_default();
        cells.resize_with(rows, Vec::new);
        column_labels.resize_with(columns, String::new);
        row_labels.resize_with(rows, String::new);
        reserves.clear();
        for (label, letter) in column_labels.iter_mut().zip((b'a'..=b'z').cycle()) {
            if label.as_bytes() != [letter] {
                label.clear();
                label.push(letter.into());
            }
        }
        for (label, number) in row_labels.iter_mut().zip(1..) {
            if !spells(label, number) {
                label.clear();
                let _ = write!(label, "{number}");
            }
        }
        Picture {
            rows: cells,
            column_labels,
            row_labels,
            counts: None,
            reserves,
            tiling: Tiling::Squares,
            regions: Vec::new(),
            top_and_bottom: None,
            names: Vec::new(),
            decisive: Vec::new(),
            covered: Vec::new(),
            colours: None,
            surface: None,
            stars: Vec::new(),
            roll: None,
        }
    }

    /// Leaves its memory to the next picture of this thread.
    #[inline]
    pub(crate) fn recycle(self) {
        let _ = SPARE.try_with(|spare| spare.set(Some(self)));
    }
}

/// Whether `label` is the text of `number`, as far as one or two digits show.
#[inline]
fn spells(label: &str, number: usize) -> bool {
    let digit = |digit: usize| b'0' + digit as u8;
    match number {
        ..10 => label.as_bytes() == [digit(number)],
        10..100 => label.as_bytes() == [digit(number / 10), digit(number % 10)],
        _ => false,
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
    /// A character in its side's colour, for a game with several kinds of piece.
    Glyph {
        /// The same for both sides, and best a solid one, such as `♞`.
        symbol: char,
        /// An ASCII letter for where there is no colour: a capital for the first side, a small one for the second.
        letter: char,
    },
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
    /// A piece to choose at the end of a move, as in a promotion. It need not be in the picture:
    /// a screen offers it once the spots before it have been pointed at.
    #[doc(alias = "promotion")]
    Choice(Piece),
}

impl<const N: u8> From<Square<N>> for Spot {
    #[inline]
    fn from(square: Square<N>) -> Spot {
        Spot::Cell { column: square.column(), row: square.row() }
    }
}

impl From<Point> for Spot {
    #[inline]
    fn from(point: Point) -> Spot {
        Spot::Cell { column: point.column(), row: point.row() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_keeps_nothing_of_the_one_whose_memory_it_takes() {
        for (columns, rows) in [(2, 3), (30, 120), (1, 11), (0, 0)] {
            let mut used = Picture::grid(4, 12, |_, _| Cell::Text("old".to_owned()));
            used.column_labels.reverse();
            used.row_labels.reverse();
            used.reserves.push((Piece::new(Side::First, Shape::King), 1));
            (used.counts, used.tiling) = (Some([1, 2]), Tiling::Hexagons);
            let fresh = Picture::grid(columns, rows, |_, _| Cell::Gap);
            used.recycle();
            assert_eq!(Picture::grid(columns, rows, |_, _| Cell::Gap), fresh);
            assert_eq!(fresh.row_labels, (1..=rows).map(|row| row.to_string()).collect::<Vec<_>>());
            assert_eq!(fresh.column_labels.concat(), ('a'..='z').cycle().take(columns).collect::<String>());
        }
    }
}
