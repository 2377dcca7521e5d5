//! What a game's sides are called, and which colours and kind of board suit its picture.

use serde::{Serialize, Serializer};

use crate::{Cell, Notation, Picture, Shape, Side, Tiling};

/// The names that say nothing about what is seen on a board of discs.
const UNSEEN: [[&str; 2]; 2] = [["First", "Second"], ["X", "O"]];

/// The colours that a side may be named after, each with its shade on a page.
const COLOURS: [(Colour, &str, &str); 7] = [
    (Colour::Black, "black", "#1c1f24"),
    (Colour::White, "white", "#f7f6f1"),
    (Colour::Red, "red", "#e2403b"),
    (Colour::Yellow, "yellow", "#f8cb2e"),
    (Colour::Orange, "orange", "#f2862a"),
    (Colour::Blue, "blue", "#3a94e6"),
    (Colour::Green, "green", "#46b05a"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Black,
    White,
    Red,
    Yellow,
    Orange,
    Blue,
    Green,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Surface {
    Felt,
    /// Upright, with holes.
    Rack,
    Chequers,
    Honeycomb,
    /// With pits.
    Wood,
    Slate,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Look {
    pub sides: [&'static str; 2],
    pub colours: [Colour; 2],
    pub surface: Surface,
}

impl Look {
    /// A side that is named after a colour gets it.
    pub fn new(sides: [&'static str; 2], picture: &Picture) -> Look {
        let named = sides.map(|side| COLOURS.iter().find(|(_, name, _)| name.eq_ignore_ascii_case(side)));
        let colours = match named {
            [Some(first), Some(second)] => [first.0, second.0],
            _ if is_upright(picture) => [Colour::Red, Colour::Yellow],
            _ => [Colour::Orange, Colour::Blue],
        };
        let surface = match picture.tiling {
            _ if !has_pieces(picture) => Surface::Wood,
            Tiling::Chequered => Surface::Chequers,
            Tiling::Hexagons => Surface::Honeycomb,
            _ if colours.contains(&Colour::Black) => Surface::Felt,
            _ if is_upright(picture) => Surface::Rack,
            _ => Surface::Slate,
        };
        Look { sides, colours, surface }
    }
}

impl Colour {
    pub(crate) fn name(self) -> &'static str {
        COLOURS[self as usize].1
    }

    pub(crate) fn hex(self) -> &'static str {
        COLOURS[self as usize].2
    }
}

impl Serialize for Colour {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.hex())
    }
}

/// Whether the sides have pieces of their own, as opposed to numbers in pits.
pub fn has_pieces(picture: &Picture) -> bool {
    picture.rows.iter().flatten().any(|cell| matches!(cell, Cell::Empty | Cell::Piece(_)))
}

/// Whether pieces are dropped into columns: nothing names a row.
pub fn is_upright(picture: &Picture) -> bool {
    has_pieces(picture) && picture.names.is_empty() && picture.row_labels.iter().all(String::is_empty)
}

/// The sides as they are seen on the board of `position`, unless the game's own names mean something.
pub fn sides_as_seen<G: Notation>(position: &G, draw: fn(&G) -> Picture) -> [&'static str; 2] {
    // A board may begin empty.
    let begun = position.moves().next().map(|mv| position.play(mv));
    as_seen(Side::BOTH.map(G::side_name), &draw(begun.as_ref().unwrap_or(position)))
}

fn as_seen(names: [&'static str; 2], picture: &Picture) -> [&'static str; 2] {
    let shape = |cell: &Cell| if let Cell::Piece(piece) = cell { Some(piece.shape) } else { None };
    match picture.rows.iter().flatten().find_map(shape).filter(|_| UNSEEN.contains(&names)) {
        None => names,
        Some(Shape::Mark) => ["X", "O"],
        Some(_) if is_upright(picture) => ["Red", "Yellow"],
        Some(_) => ["Orange", "Blue"],
    }
}
