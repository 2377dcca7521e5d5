//! Hex, from its rules alone: it has no evaluation and no speed hooks.
//!
//! ```sh
//! cargo run --release --example hex -- play --variant 9 --second level:8
//! cargo run --release --example hex -- solve --variant 3
//! ```
//!
//! Red moves first and joins top and bottom; Blue joins left and right. There is no swap rule.
//! A position is its rows from the top, as in `.X./.O./...`.

use std::process::ExitCode;

use nply::{Bitboards, Spot, TextError, Tiling, Variant};
use nply::{Cell, Drawing, Game, Notation, Outcome, Picture, Piece, Point, Rectangle, Shape, Side};

/// A set of cells, a bit for each along the rows.
type Cells = u128;

const LARGEST: usize = 11;

/// What the rules look up for one size.
struct Board {
    shape: Rectangle,
    points: Vec<Point>,
    all: Cells,
    /// Top and bottom, then left and right.
    edges: [[Cells; 2]; 2],
}

impl Board {
    fn new(shape: Rectangle) -> Board {
        let cells = |holds: &dyn Fn(&Point) -> bool| shape.points().filter(holds).map(|it| 1 << shape.index(it)).sum();
        let ends = [0, shape.rows() - 1];
        let edges = [Point::row, Point::column].map(|along| ends.map(|end| cells(&|&point| along(point) == end)));
        Board { shape, points: shape.points().collect(), all: cells(&|_| true), edges }
    }

    /// The `stones` that are connected to `group`.
    #[inline(always)]
    fn flood(&self, mut group: Cells, stones: Cells) -> Cells {
        let (row, [left, right]) = (self.shape.columns(), self.edges[1]);
        loop {
            let (eastward, westward) = (group | (group & !right) << 1, group | (group & !left) >> 1);
            let grown = (eastward | westward | eastward >> row | westward << row) & stones;
            if grown == group {
                return group;
            }
            group = grown;
        }
    }

    /// Whether `group` touches both edges of `side`.
    #[inline(always)]
    fn spans(&self, group: Cells, side: Side) -> bool {
        self.edges[side.index()].iter().all(|edge| edge & group != 0)
    }

    #[inline(always)]
    fn each(&self, mut cells: Cells) -> impl Iterator<Item = Point> {
        std::iter::from_fn(move || {
            let point = *self.points.get(cells.trailing_zeros() as usize)?;
            cells &= cells - 1;
            Some(point)
        })
    }
}

/// A position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Hex {
    stones: [Cells; 2],
    board: Variant<Board>,
    turn: Side,
    /// Whether the side that moved last has joined its edges.
    is_won: bool,
}

impl Hex {
    fn stone(&self, point: Point) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| self.stones[side.index()] >> self.board.shape.index(point) & 1 == 1)
    }

    /// The stones of `side` that join its edges.
    fn chain(&self, side: Side) -> Cells {
        let stones = self.stones[side.index()];
        let [from, to] = self.board.edges[side.index()].map(|edge| self.board.flood(edge & stones, stones));
        from & to
    }
}

impl Game for Hex {
    type Move = Point;

    /// The board may be turned half way round.
    const SYMMETRIES: usize = 2;

    #[inline(always)]
    fn turn(&self) -> Side {
        self.turn
    }

    #[inline(always)]
    fn moves(&self) -> impl Iterator<Item = Point> {
        self.board.each(if self.is_won { 0 } else { self.board.all & !self.stones[0] & !self.stones[1] })
    }

    #[inline(always)]
    fn play(&self, point: Point) -> Hex {
        let (mut stones, cell) = (self.stones, 1 << self.board.shape.index(point));
        stones[self.turn.index()] |= cell;
        let is_won = self.board.spans(self.board.flood(cell, stones[self.turn.index()]), self.turn);
        Hex { stones, board: self.board, turn: !self.turn, is_won }
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        self.is_won.then_some(Outcome::win(!self.turn))
    }

    fn symmetric(&self, index: usize) -> Hex {
        let turned = self.stones.map(|stones| stones.reverse_bits() >> self.board.all.leading_zeros());
        if index == 0 { *self } else { Hex { stones: turned, ..*self } }
    }
}

impl Notation for Hex {
    const NAME: &'static str = "hex";
    const VARIANTS: &'static [&'static str] = &["7", "5", "9", "11"];

    fn variant_name(&self) -> &str {
        self.board.name()
    }

    fn variant_start(name: &str) -> Result<Hex, TextError> {
        let size = name.parse().ok().filter(|size| (2..=LARGEST).contains(size));
        let size = size.ok_or_else(|| TextError::new(format!("a variant is the board's size, from 2 to {LARGEST}")))?;
        let shape = Rectangle::new(size, size)?;
        let board = Variant::new(&size.to_string(), || Board::new(shape));
        Ok(Hex { stones: [0; 2], board, turn: Side::First, is_won: false })
    }

    fn parse_move(&self, text: &str) -> Result<Point, TextError> {
        let point = self.board.shape.parse(text)?;
        self.moves().find(|&free| free == point).ok_or_else(|| TextError::new(format!("{point} is taken")))
    }

    fn position_text(&self) -> String {
        let symbol = |&point: &Point| self.stone(point).map_or('.', |side| ['X', 'O'][side.index()]);
        let rows = self.board.points.chunks(self.board.shape.columns());
        rows.map(|row| row.iter().map(symbol).collect()).collect::<Vec<String>>().join("/")
    }

    fn parse_position(text: &str) -> Result<Hex, TextError> {
        let text = text.trim().to_ascii_uppercase();
        let rows: Vec<&str> = text.split('/').collect();
        if rows.iter().any(|row| row.len() != rows.len() || !row.trim_matches(['X', 'O', '.']).is_empty()) {
            return Err(TextError::new("a position is N rows of N cells (X, O or `.`), with `/` between them"));
        }
        let mut hex = Hex::variant_start(&rows.len().to_string())?;
        hex.stones = ['X', 'O'].map(|symbol| rows.concat().match_indices(symbol).map(|(at, _)| 1 << at).sum());
        let ahead = hex.stones[0].count_ones().wrapping_sub(hex.stones[1].count_ones()) as usize;
        hex.turn = *Side::BOTH.get(ahead).ok_or(TextError::new("X must have as many stones as O, or one more"))?;
        hex.is_won = hex.chain(!hex.turn) != 0;
        if hex.chain(hex.turn) == 0 { Ok(hex) } else { Err(TextError::new("the side to move has won already")) }
    }

    fn rules_text(&self) -> String {
        "Red and Blue take turns to fill a free cell, Red first.\n\
         Red wins by joining the top edge to the bottom with a chain of touching cells, and Blue by joining \
         left to right. One of them always does."
            .to_owned()
    }

    fn ending_text(&self) -> String {
        format!("The marked chain joins {}.", ["left and right", "top and bottom"][self.turn.index()])
    }

    fn side_name(side: Side) -> &'static str {
        ["Red", "Blue"][side.index()]
    }
}

impl Drawing for Hex {
    fn draw(&self) -> Picture {
        let size = self.board.shape.rows();
        let mut picture = Picture::grid(size, size, |column, row| {
            self.stone(Point::new(column, row)).map_or(Cell::Empty, |side| Cell::Piece(Piece::new(side, Shape::Disc)))
        });
        (picture.tiling, picture.top_and_bottom) = (Tiling::Hexagons, Some(Side::First));
        picture.decisive = self.board.each(self.chain(!self.turn)).map(Spot::from).collect();
        picture
    }

    fn spots(&self, point: Point) -> Vec<Spot> {
        vec![point.into()]
    }

    /// Optional: it spares a trained network the drawing.
    #[inline(always)]
    fn bitboards(&self, boards: &mut Bitboards) {
        for side in Side::BOTH {
            boards.add(Piece::new(side, Shape::Disc), self.stones[side.index()], |bit| self.board.points[bit]);
        }
    }
}

fn main() -> Result<ExitCode, TextError> {
    let app = nply_terminal::App::new(Hex::variant_start("7")?);
    Ok(app.about("Hex: join your two edges; Red has top and bottom").drawn().run())
}

#[cfg(test)]
mod tests {
    use nply::check::Check;
    use nply::{Engine, History, Query, Verdict};

    use super::*;

    #[test]
    fn it_keeps_the_rules() {
        for size in ["2", "4", "11"] {
            Check::new(Hex::variant_start(size).unwrap()).notation().drawn().games(2).run().unwrap();
        }
    }

    #[test]
    fn the_first_player_wins() {
        let solved = Engine::new().solve(&Hex::variant_start("3").unwrap(), &Query::new()).unwrap();
        assert_eq!((solved.score.verdict(), solved.score.plies()), (Some(Verdict::Win), Some(5)));
    }

    #[test]
    fn cells_touch_along_one_diagonal_only() {
        for (moves, is_won) in [("c1 a1 b2 b1 a3", true), ("a1 b1 b2 c1 c3", false), ("c1 a1 a2 b1 a3", false)] {
            let mut game = History::new(Hex::variant_start("3").unwrap());
            game.play_list(moves).unwrap();
            assert_eq!(game.position().draw().decisive.len(), if is_won { 3 } else { 0 }, "{moves}");
            assert_eq!(game.outcome().is_some(), is_won, "{moves}");
        }
    }
}
