//! Positions as pictures.

use nply::{Cell, Drawing, Picture, Piece, Shape, Spot};

use crate::{Square, TicTacToe};

impl Drawing for TicTacToe {
    fn draw(&self) -> Picture {
        let mut picture = Picture::grid(3, 3, |column, row| {
            let mark = self.mark(Square::from_index(3 * row + column));
            mark.map_or(Cell::Empty, |side| Cell::Piece(Piece::new(side, Shape::Mark)))
        });
        picture.decisive = Square::all().filter(|&square| self.is_in_line(square)).map(Spot::from).collect();
        picture
    }

    fn spots(&self, square: Square) -> Vec<Spot> {
        vec![square.into()]
    }
}
