//! Positions as pictures: the pieces with their sizes, and both reserves.

use nply::{Cell, Drawing, Game, Notation, Outcome, Picture, Piece, Shape, Side, Spot, TextError};

use crate::bitboard::{LINES, bit};
use crate::{Gobblers, Move, Size, Square};

impl Drawing for Gobblers {
    fn draw(&self) -> Picture {
        let mut picture = Picture::grid(3, 3, |column, row| {
            let top = self.top(Square::from_index(3 * row + column));
            top.map_or(Cell::Empty, |(side, size)| Cell::Piece(piece(side, size)))
        });
        for side in Side::BOTH {
            picture.reserves.extend(Size::ALL.map(|size| (piece(side, size), self.reserve(side, size))));
        }
        for square in Square::all() {
            let under = self.stack(square).filter(|&it| Some(it) != self.top(square));
            picture.covered.extend(under.map(|(side, size)| (square.into(), piece(side, size))));
        }
        if let Some(winner) = self.outcome().and_then(Outcome::winner) {
            let showing = self.showing(self.pieces(winner));
            let is_in_line =
                |&square: &Square| LINES.iter().any(|line| line & bit(square) != 0 && line & !showing == 0);
            picture.decisive = Square::all().filter(is_in_line).map(Spot::from).collect();
        }
        picture
    }

    fn spots(&self, mv: Move) -> Vec<Spot> {
        match mv {
            Move::Place(size, to) => vec![Spot::Reserve(piece(self.turn, size)), to.into()],
            Move::Carry(from, to) => vec![from.into(), to.into()],
        }
    }

    /// No piece is covered, and those that are not shown are in reserve.
    fn position_from_cells(&self, rows: &[Vec<Cell>], turn: Side) -> Result<Gobblers, TextError> {
        let letter = |cell: &Cell| {
            let shows = |side: Side| Size::ALL.into_iter().find(|&size| *cell == Cell::Piece(piece(side, size)));
            let second = || shows(Side::Second).map(|size| size.letter().to_ascii_lowercase());
            String::from(shows(Side::First).map(Size::letter).or_else(second).unwrap_or('.'))
        };
        let rows: Vec<String> = rows.iter().map(|row| row.iter().map(letter).collect::<Vec<_>>().join(",")).collect();
        Gobblers::parse_position(&format!("{} {}", rows.join("/"), Gobblers::side_name(turn)))
    }
}

fn piece(side: Side, size: Size) -> Piece {
    Piece::new(side, [Shape::Small, Shape::Medium, Shape::Large][size as usize])
}
