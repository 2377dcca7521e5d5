//! The rack.

use nply::{Bitboards, Cell, Drawing, Notation, Picture, Piece, Point, Shape, Spot};

use crate::bitboard::fours;
use crate::{Column, ConnectFour};

impl Drawing for ConnectFour {
    fn draw(&self) -> Picture {
        let mut picture = Picture::grid(7, 6, |column, row| {
            self.stone(column, row).map_or(Cell::Empty, |side| Cell::Piece(Piece::new(side, Shape::Disc)))
        });
        picture.column_labels = (0..7).map(|column| Self::move_text(Column(column))).collect();
        picture.row_labels.fill(String::new());
        let stones = self.other();
        // Of an upright four, `fours` has only the top.
        let tops = stones & stones << 1 & stones << 2 & stones << 3;
        let four = fours(stones) & stones | tops >> 1 | tops >> 2 | tops >> 3;
        let cells = (0..49).filter(|cell| four >> cell & 1 == 1);
        picture.decisive = cells.map(|cell| Spot::Cell { column: cell / 7, row: 5 - cell % 7 }).collect();
        picture
    }

    fn spots(&self, column: Column) -> Vec<Spot> {
        let height = (self.taken & column.cells()).count_ones() as usize;
        vec![Spot::Cell { column: column.0.into(), row: 5 - height }]
    }

    #[inline(always)]
    fn bitboards(&self, boards: &mut Bitboards) {
        for (side, stones) in [(self.mover(), self.own), (!self.mover(), self.other())] {
            boards.add(Piece::new(side, Shape::Disc), stones.into(), |bit| Point::new(bit / 7, 5 - bit % 7));
        }
    }
}
