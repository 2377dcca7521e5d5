//! The board.

use nply::{Cell, Colour, Drawing, Picture, Piece, Shape, Side, Spot, Surface, TextError};

use crate::notation::{columns, squares_of};
use crate::position::{OFF, ROSETTES, is_square, place};
use crate::{Move, Ur};

impl Drawing for Ur {
    fn draw(&self) -> Picture {
        let mut picture = Picture::grid(8, 3, |column, row| match self.piece_at(column, row) {
            Some(side) => Cell::Piece(piece(side)),
            None if is_square(column, row) => Cell::Empty,
            None if column == place(Side::First, OFF).0 => Cell::Text("off".to_owned()),
            None => Cell::Gap,
        });
        let rosettes = (1..OFF).filter(|square| ROSETTES >> square & 1 == 1);
        picture.stars.extend(rosettes.flat_map(|square| Side::BOTH.map(|side| spot(side, square))));
        picture.stars.dedup();
        picture.reserves.extend(Side::BOTH.map(|side| (piece(side), self.pieces(side).waiting.into())));
        picture.counts = Some(Side::BOTH.map(|side| self.borne_off(side).into()));
        picture.roll = self.roll.map(|sum| sum.to_string());
        (picture.colours, picture.surface) = (Some([Colour::Blue, Colour::Red]), Some(Surface::Slate));
        picture
    }

    fn spots(&self, mv: Move) -> Vec<Spot> {
        self.ends(mv).into_iter().flatten().map(|square| spot(self.turn, square)).collect()
    }

    /// As many pieces are borne off as are now, unless the board needs them. The rest wait.
    fn position_from_cells(&self, rows: &[Vec<Cell>], turn: Side) -> Result<Ur, TextError> {
        let symbol = |cell: &Cell| if let Cell::Piece(piece) = cell { ['X', 'O'][piece.side.index()] } else { '.' };
        let row = |(row, cells): (usize, &Vec<Cell>)| columns(row).filter_map(|it| cells.get(it)).map(symbol).collect();
        let squares = squares_of(&rows.iter().enumerate().map(row).collect::<Vec<_>>())?;
        let counts = Side::BOTH.map(|side| {
            let others = self.variant.saturating_sub(squares[side.index()].count_ones() as u8);
            [others.saturating_sub(self.borne_off(side)), others.min(self.borne_off(side))]
        });
        Ur::assembled(squares, counts, turn, self.roll.filter(|_| turn == self.turn))
    }
}

fn piece(side: Side) -> Piece {
    Piece::new(side, Shape::Disc)
}

fn spot(side: Side, square: u8) -> Spot {
    let (column, row) = place(side, square);
    if square == 0 { Spot::Reserve(piece(side)) } else { Spot::Cell { column, row } }
}
