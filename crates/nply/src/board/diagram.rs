//! A picture as the scripts read it: the `Picture` of `types.d.ts`.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::{Cell, Picture, Piece, Shape, Side, Spot, Tiling};

/// All of `picture` or, given one `before` it, only what differs.
#[derive(Debug)]
pub struct Diagram<'a> {
    pub picture: &'a Picture,
    pub before: Option<&'a Picture>,
}

/// A spot: a cell by its index, or a reserve by its piece's symbol.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(untagged)]
pub enum Place {
    Cell(usize),
    Reserve(Symbol),
}

/// A piece as one character or, if it is a glyph, as its side's index, its letter and its symbol.
#[derive(Clone, Copy, Debug)]
pub struct Symbol(pub Piece);

impl Serialize for Symbol {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.shape {
            Shape::Glyph { symbol, letter } => {
                serializer.collect_str(&format_args!("{}{letter}{symbol}", self.0.side.index()))
            }
            _ => serializer.serialize_char(piece_symbol(self.0)),
        }
    }
}

impl Place {
    pub fn of(spot: Spot, picture: &Picture) -> Place {
        match spot {
            Spot::Cell { column, row } => Place::Cell(row.saturating_mul(columns(picture)).saturating_add(column)),
            Spot::Reserve(piece) | Spot::Choice(piece) => Place::Reserve(Symbol(piece)),
        }
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Content<'a> {
    Piece(Symbol),
    Blank(char),
    Text([&'a str; 1]),
}

/// The cells that differ, by their index.
struct Cells<'a>(&'a Picture, Option<&'a Picture>);

impl Serialize for Cells<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Cells(picture, before), mut map) = (self, serializer.serialize_map(None)?);
        let width = columns(picture);
        for (row, cells) in picture.rows.iter().enumerate() {
            for (column, cell) in cells.iter().enumerate() {
                if before.is_none_or(|before| before.rows[row].get(column) != Some(cell)) {
                    let content = match cell {
                        Cell::Piece(piece) => Content::Piece(Symbol(*piece)),
                        _ => cell_symbol(cell).map_or_else(|text| Content::Text([text]), Content::Blank),
                    };
                    map.serialize_entry(&(row * width + column), &content)?;
                }
            }
        }
        map.end()
    }
}

impl Serialize for Diagram<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (picture, mut map) = (self.picture, serializer.serialize_map(None)?);
        let size = |picture: &Picture| [columns(picture), picture.rows.len()];
        let before = self.before.filter(|before| size(before) == size(picture));
        let place = |&spot: &Spot| Place::of(spot, picture);
        if before.is_none() {
            map.serialize_entry("size", &size(picture))?;
        }
        map.serialize_entry("cells", &Cells(picture, before))?;
        macro_rules! entry {
            ($key:literal, $field:ident => $value:expr) => {
                if before.is_none_or(|before| before.$field != picture.$field) {
                    let $field = &picture.$field;
                    map.serialize_entry($key, &$value)?;
                }
            };
        }
        entry!("counts", counts => counts);
        entry!("columnLabels", column_labels => column_labels);
        entry!("rowLabels", row_labels => row_labels);
        entry!("isSlanted", tiling => *tiling == Tiling::Hexagons);
        entry!("regions", regions => regions);
        entry!("topAndBottom", top_and_bottom => top_and_bottom.map(Side::index));
        entry!("reserves", reserves => Vec::from_iter(reserves.iter().map(|&(it, left)| (Symbol(it), left))));
        entry!("covered", covered => Vec::from_iter(covered.iter().map(|(at, it)| (place(at), Symbol(*it)))));
        entry!("names", names => Vec::from_iter(names.iter().map(|(at, name)| (place(at), name))));
        entry!("decisive", decisive => Vec::from_iter(decisive.iter().map(place)));
        entry!("stars", stars => Vec::from_iter(stars.iter().map(place)));
        entry!("roll", roll => roll);
        map.end()
    }
}

/// The length of the longest row.
pub(crate) fn columns(picture: &Picture) -> usize {
    picture.rows.iter().map(Vec::len).max().unwrap_or(0)
}

/// One character for a piece.
pub fn piece_symbol(piece: Piece) -> char {
    let (first, second) = match piece.shape {
        Shape::Disc => ('●', '○'),
        Shape::Mark => ('X', 'O'),
        Shape::Small => ('S', 's'),
        Shape::Medium => ('M', 'm'),
        Shape::Large => ('L', 'l'),
        Shape::King => ('K', 'k'),
        Shape::Glyph { letter, .. } => (letter.to_ascii_uppercase(), letter.to_ascii_lowercase()),
    };
    if piece.side == Side::First { first } else { second }
}

/// One character for a cell, or else its text.
pub(crate) fn cell_symbol(cell: &Cell) -> Result<char, &str> {
    match cell {
        Cell::Empty => Ok('.'),
        Cell::Gap => Ok(' '),
        Cell::Piece(piece) => Ok(piece_symbol(*piece)),
        Cell::Text(text) => Err(text),
    }
}
