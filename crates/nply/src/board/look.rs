//! What a game's sides are called, and which colours and kind of board suit its picture.

use serde::{Serialize, Serializer};

use crate::{Cell, Colour, Notation, Picture, Shape, Side, Surface, Tiling};

/// The names that say nothing about what is seen on a board of discs.
const UNSEEN: [[&str; 2]; 2] = [["First", "Second"], ["X", "O"]];

/// The colours that a side may have, each with its name and its shade on a page.
const COLOURS: [(Colour, &str, &str); 7] = [
    (Colour::Black, "Black", "#1c1f24"),
    (Colour::White, "White", "#f7f6f1"),
    (Colour::Red, "Red", "#e2403b"),
    (Colour::Yellow, "Yellow", "#f8cb2e"),
    (Colour::Orange, "Orange", "#f2862a"),
    (Colour::Blue, "Blue", "#3a94e6"),
    (Colour::Green, "Green", "#46b05a"),
];

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Look {
    pub sides: [&'static str; 2],
    pub colours: [Colour; 2],
    pub surface: Surface,
}

impl Look {
    /// What the picture states, and a guess at the rest. A side that is named after a colour gets it.
    pub fn new(sides: [&'static str; 2], picture: &Picture) -> Look {
        let named = sides.map(|side| COLOURS.iter().find(|(_, name, _)| name.eq_ignore_ascii_case(side)));
        let colours = picture.colours.unwrap_or_else(|| match named {
            [Some(first), Some(second)] => [first.0, second.0],
            _ if is_upright(picture) => [Colour::Red, Colour::Yellow],
            _ => [Colour::Orange, Colour::Blue],
        });
        let surface = picture.surface.unwrap_or_else(|| match picture.tiling {
            _ if !has_pieces(picture) => Surface::Wood,
            Tiling::Chequered => Surface::Chequers,
            Tiling::Hexagons => Surface::Honeycomb,
            _ if colours.contains(&Colour::Black) => Surface::Felt,
            _ if is_upright(picture) => Surface::Rack,
            _ => Surface::Slate,
        });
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

/// Whether pieces are dropped into columns. Unless the picture says, they are if nothing names a row.
pub fn is_upright(picture: &Picture) -> bool {
    let guess = || has_pieces(picture) && picture.names.is_empty() && picture.row_labels.iter().all(String::is_empty);
    picture.surface.map_or_else(guess, |surface| surface == Surface::Rack)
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
        Some(_) => Look::new(names, picture).colours.map(Colour::name),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Piece;

    #[test]
    fn what_a_picture_states_outranks_the_guess() {
        let mut picture = Picture::grid(2, 2, |_, _| Cell::Piece(Piece::new(Side::First, Shape::Disc)));
        picture.row_labels.fill(String::new());
        let seen = |picture: &Picture| (as_seen(UNSEEN[0], picture), Look::new(UNSEEN[0], picture).surface);
        assert_eq!(seen(&picture), (["Red", "Yellow"], Surface::Rack));
        (picture.colours, picture.surface) = (Some([Colour::Green, Colour::White]), Some(Surface::Wood));
        assert_eq!(seen(&picture), (["Green", "White"], Surface::Wood));
        assert!(!is_upright(&picture));
        assert_eq!(Look::new(["Black", "Red"], &picture).colours, [Colour::Green, Colour::White]);
    }
}
