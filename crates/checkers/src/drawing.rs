//! The board as diagrams show it, with Black at the top.

use nply::{Bitboards, Cell, Drawing, Notation, Picture, Piece, Point, Shape, Side, Spot, TextError, Tiling};

use crate::bitboard::{BOARD, Squares, column_and_row, each, number, square};
use crate::{Checkers, Move};

const fn point(at: Squares) -> Point {
    let (column, row) = column_and_row(at);
    Point::new(column as usize, row as usize)
}

impl Drawing for Checkers {
    fn draw(&self) -> Picture {
        let mut picture = Picture::grid(8, 8, |_, _| Cell::Empty);
        for side in Side::BOTH {
            for at in each(self.pieces[side.index()]) {
                let shape = if at & self.kings != 0 { Shape::King } else { Shape::Disc };
                picture.rows[point(at).row()][point(at).column()] = Cell::Piece(Piece::new(side, shape));
            }
        }
        picture.tiling = Tiling::Chequered;
        picture.column_labels.fill(String::new());
        picture.row_labels.fill(String::new());
        picture.names = each(BOARD).map(|at| (point(at).into(), number(at).to_string())).collect();
        picture.counts = Some(self.pieces.map(Squares::count_ones));
        // The pieces that cannot move.
        picture.decisive = each(self.own()).filter(|_| self.is_stuck()).map(|at| point(at).into()).collect();
        picture
    }

    fn spots(&self, mv: Move) -> Vec<Spot> {
        mv.squares().map(|number| point(square(number)).into()).collect()
    }

    fn position_from_cells(&self, rows: &[Vec<Cell>], turn: Side) -> Result<Checkers, TextError> {
        let mut fields = [Vec::new(), Vec::new()];
        for at in each(BOARD) {
            if let Some(Cell::Piece(piece)) = rows.get(point(at).row()).and_then(|row| row.get(point(at).column())) {
                let crown = if piece.shape == Shape::King { "K" } else { "" };
                fields[piece.side.index()].push(format!("{crown}{}", number(at)));
            }
        }
        let [black, white] = fields.map(|pieces| pieces.join(","));
        Checkers::parse_position(&format!("{}:W{white}:B{black}", ["B", "W"][turn.index()]))
    }

    #[inline(always)]
    fn bitboards(&self, boards: &mut Bitboards) {
        const POINTS: [Point; 64] = {
            let (mut points, mut number) = ([Point::new(0, 0); 64], 1);
            while number <= 32 {
                points[square(number).trailing_zeros() as usize] = point(square(number));
                number += 1;
            }
            points
        };
        for side in Side::BOTH {
            for (shape, kind) in [(Shape::Disc, !self.kings), (Shape::King, self.kings)] {
                boards.add(Piece::new(side, shape), (self.pieces[side.index()] & kind).into(), |bit| POINTS[bit]);
            }
        }
    }
}
