//! Positions as pictures: the top pieces with their sizes, and both reserves.

use nply::{Cell, Drawing, Game, Outcome, Picture, Piece, Shape, Side, Spot};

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
}

fn piece(side: Side, size: Size) -> Piece {
    Piece::new(side, [Shape::Small, Shape::Medium, Shape::Large][size as usize])
}
