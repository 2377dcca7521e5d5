//! Hex, from its rules alone: it has no evaluation and no speed hooks.
//!
//! ```sh
//! cargo run --release --example hex -- play --variant 9 --second level:8
//! cargo run --release --example hex -- solve --variant 3
//! ```
//!
//! Red moves first and joins top and bottom; Blue joins left and right. In a variant such as `11-swap`,
//! Blue may take over Red's first stone. A position is its rows from the top, as in `.X./.O./...`.

use std::hash::{Hash, Hasher};
use std::process::ExitCode;

use nply::{Bitboards, Spot, TextError, Tiling, Variant};
use nply::{Cell, Drawing, Game, Notation, Outcome, Picture, Piece, Point, Rectangle, Shape, Side};

/// A set of cells, a bit for each along the rows. The rows that do not fit in the first number go on in the second.
type Cells = [u128; 2];

const LARGEST: usize = 13;

/// What the rules look up for one variant.
struct Board {
    shape: Rectangle,
    has_swap: bool,
    /// Whether it has no swap rule, and fits in one number.
    is_simple: bool,
    /// The cells of each of the two numbers.
    points: [Vec<Point>; 2],
    all: Cells,
    /// Top and bottom, then left and right.
    edges: [[Cells; 2]; 2],
}

impl Board {
    fn new(shape: Rectangle, has_swap: bool) -> Board {
        let (upper, lower) = shape.points().partition(|point| point.row() < 128 / shape.columns());
        let is_simple = !has_swap && shape.points().count() <= 128;
        let mut board =
            Board { shape, has_swap, is_simple, points: [upper, lower], all: [0; 2], edges: Default::default() };
        let ends = [0, shape.rows() - 1];
        board.all = board.cells(|_| true);
        board.edges = [Point::row, Point::column].map(|along| ends.map(|end| board.cells(|point| along(point) == end)));
        board
    }

    fn cells(&self, holds: impl Fn(Point) -> bool) -> Cells {
        self.points.each_ref().map(|points| points.iter().rev().fold(0, |set, &it| set << 1 | u128::from(holds(it))))
    }

    #[inline(always)]
    fn cell(&self, point: Point) -> Cells {
        let index = self.shape.index(point);
        index.checked_sub(self.points[0].len()).map_or_else(|| [1 << index, 0], |lower| [0, 1 << lower])
    }

    /// The `stones` that are connected to `group` within one number.
    #[inline(always)]
    fn spread(&self, mut group: u128, stones: u128) -> u128 {
        let (row, [[left, _], [right, _]]) = (self.shape.columns(), self.edges[1]);
        loop {
            let (eastward, westward) = (group | (group & !right) << 1, group | (group & !left) >> 1);
            let grown = (eastward | westward | eastward >> row | westward << row) & stones;
            if grown == group {
                return group;
            }
            group = grown;
        }
    }

    /// The same, over both numbers.
    fn flood(&self, mut group: Cells, stones: Cells) -> Cells {
        // The last row of the first number goes above the rows of the second.
        let (row, last_row) = (self.shape.columns(), self.points[0].len() - self.shape.columns());
        loop {
            let upper = self.spread(group[0], stones[0]);
            let lower = self.spread(upper >> last_row | group[1] << row, stones[0] >> last_row | stones[1] << row);
            let grown = [upper | lower << last_row & stones[0], lower >> row];
            if grown == group {
                return group;
            }
            group = grown;
        }
    }

    #[inline(always)]
    fn each(&self, cells: Cells) -> impl Iterator<Item = Point> {
        let ([mut set, mut next], mut points) = (cells, &self.points[0][..]);
        std::iter::from_fn(move || {
            if set == 0 {
                (set, points) = (std::mem::take(&mut next), &self.points[1]);
            }
            let point = *points.get(set.trailing_zeros() as usize)?;
            set &= set - 1;
            Some(point)
        })
    }
}

#[inline(always)]
fn both(one: Cells, other: Cells) -> Cells {
    [one[0] & other[0], one[1] & other[1]]
}

/// A position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Hex {
    stones: [Cells; 2],
    board: Variant<Board>,
    turn: Side,
    /// Whether the side that moved last has joined its edges.
    is_won: bool,
}

/// Tablebases store this hash. An empty second number adds nothing to it, which keeps older ones valid.
impl Hash for Hex {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let [[red, red_lower], [blue, blue_lower]] = self.stones;
        ([red, blue], self.board, self.turn, self.is_won).hash(state);
        if red_lower | blue_lower != 0 {
            [red_lower, blue_lower].hash(state);
        }
    }
}

impl Hex {
    #[inline(always)]
    fn stone(&self, point: Point) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| both(self.stones[side.index()], self.board.cell(point)) != [0; 2])
    }

    fn counts(&self) -> [usize; 2] {
        self.stones.map(|stones| self.board.each(stones).count())
    }

    #[inline(always)]
    fn can_swap(&self) -> bool {
        self.board.has_swap && self.stones[1] == [0; 2] && self.turn == Side::Second && self.counts()[0] == 1
    }

    #[inline(never)]
    fn play_on_any_board(&self, point: Point) -> Hex {
        let (mut stones, cell, side) = (self.stones, self.board.cell(point), self.turn.index());
        if self.can_swap() && stones[0] == cell {
            let mirrored = self.board.cell(Point::new(point.row(), point.column()));
            return Hex { stones: [[0; 2], mirrored], turn: Side::First, ..*self };
        }
        stones[side] = [stones[side][0] | cell[0], stones[side][1] | cell[1]];
        let group = self.board.flood(cell, stones[side]);
        let is_won = self.board.edges[side].iter().all(|&edge| both(edge, group) != [0; 2]);
        Hex { stones, board: self.board, turn: !self.turn, is_won }
    }

    /// Who is to move if Red began and the sides took turns.
    fn usual_turn(&self) -> Option<Side> {
        let [red, blue] = self.counts();
        Side::BOTH.get(red.wrapping_sub(blue)).copied()
    }

    /// The stones of `side` that join its edges.
    fn chain(&self, side: Side) -> Cells {
        let stones = self.stones[side.index()];
        let [from, to] = self.board.edges[side.index()].map(|edge| self.board.flood(both(edge, stones), stones));
        both(from, to)
    }
}

impl Game for Hex {
    /// To swap is to play on Red's stone.
    type Move = Point;

    /// The board may be turned half way round.
    const SYMMETRIES: usize = 2;

    #[inline(always)]
    fn turn(&self) -> Side {
        self.turn
    }

    #[inline(always)]
    fn moves(&self) -> impl Iterator<Item = Point> {
        let [red, blue] = if self.can_swap() { [[0; 2]; 2] } else { self.stones };
        let free = both(self.board.all, [!(red[0] | blue[0]), !(red[1] | blue[1])]);
        self.board.each(if self.is_won { [0; 2] } else { free })
    }

    #[inline(always)]
    fn play(&self, point: Point) -> Hex {
        if !self.board.is_simple {
            return self.play_on_any_board(point);
        }
        let ([[red, _], [blue, _]], cell, side) = (self.stones, 1 << self.board.shape.index(point), self.turn.index());
        let mut stones = [red, blue];
        stones[side] |= cell;
        let group = self.board.spread(cell, stones[side]);
        let is_won = self.board.edges[side].iter().all(|edge| edge[0] & group != 0);
        Hex { stones: [[stones[0], 0], [stones[1], 0]], board: self.board, turn: !self.turn, is_won }
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        self.is_won.then_some(Outcome::win(!self.turn))
    }

    fn symmetric(&self, index: usize) -> Hex {
        let (board, last) = (self.board, self.board.shape.rows() - 1);
        let turned = |stones: Cells| match board.all {
            [all, 0] => [stones[0].reverse_bits() >> all.leading_zeros(), 0],
            _ => board.cells(|it| both(stones, board.cell(Point::new(last - it.column(), last - it.row()))) != [0; 2]),
        };
        if index == 0 { *self } else { Hex { stones: self.stones.map(turned), ..*self } }
    }
}

impl Notation for Hex {
    const NAME: &'static str = "hex";
    const SGF_GAME: Option<u32> = Some(11);
    const VARIANTS: &'static [&'static str] = &["7", "5", "9", "11", "11-swap", "13-swap"];

    fn variant_name(&self) -> &str {
        self.board.name()
    }

    fn variant_start(name: &str) -> Result<Hex, TextError> {
        let (size, rule) = name.strip_suffix("-swap").map_or((name, ""), |size| (size, "-swap"));
        let error = || TextError::new(format!("a variant is a size from 2 to {LARGEST}, such as 11 or 11-swap"));
        let size = size.parse().ok().filter(|size| (2..=LARGEST).contains(size)).ok_or_else(error)?;
        let shape = Rectangle::new(size, size)?;
        let board = Variant::new(&format!("{size}{rule}"), || Board::new(shape, !rule.is_empty()));
        Ok(Hex { stones: [[0; 2]; 2], board, turn: Side::First, is_won: false })
    }

    fn move_text_here(&self, point: Point) -> String {
        if self.stone(point).is_some() { "swap".to_owned() } else { point.to_string() }
    }

    fn parse_move(&self, text: &str) -> Result<Point, TextError> {
        if ["swap", "swap-pieces"].iter().any(|word| word.eq_ignore_ascii_case(text)) {
            let stone = self.board.each(self.stones[0]).next().filter(|_| self.can_swap());
            return stone
                .ok_or_else(|| TextError::new("only Blue's first move may swap, in a variant such as 11-swap"));
        }
        let point = self.board.shape.parse(text)?;
        let is_free = !self.is_won && self.stone(point).is_none();
        is_free.then_some(point).ok_or_else(|| TextError::new(format!("{point} is taken")))
    }

    /// The rows, then `swap` if the variant has that rule, and the side to move unless the stones show it.
    fn position_text(&self) -> String {
        let symbol = |&point: &Point| self.stone(point).map_or('.', |side| ['X', 'O'][side.index()]);
        let rows = self.board.points.iter().flat_map(|points| points.chunks(self.board.shape.columns()));
        let rows = rows.map(|row| row.iter().map(symbol).collect()).collect::<Vec<String>>().join("/");
        let turn = if self.usual_turn() == Some(self.turn) { "" } else { [" red", " blue"][self.turn.index()] };
        rows + if self.board.has_swap { " swap" } else { "" } + turn
    }

    fn parse_position(text: &str) -> Result<Hex, TextError> {
        let error = || TextError::new("a position is N rows of N cells (X, O or `.`), with `/` between them");
        let text = text.to_ascii_uppercase();
        let mut words = text.split_whitespace().peekable();
        let rows: Vec<&str> = words.next().ok_or_else(error)?.split('/').collect();
        let rule = words.next_if_eq(&"SWAP").map_or("", |_| "-swap");
        let turn = Side::BOTH.into_iter().find(|side| words.next_if_eq(&["RED", "BLUE"][side.index()]).is_some());
        let is_row = |row: &&str| row.len() == rows.len() && row.trim_matches(['X', 'O', '.']).is_empty();
        if !rows.iter().all(is_row) || words.next().is_some() {
            return Err(error());
        }
        let mut hex = Hex::variant_start(&format!("{}{rule}", rows.len()))?;
        hex.stones = [b'X', b'O'].map(|symbol| hex.board.cells(|it| rows[it.row()].as_bytes()[it.column()] == symbol));
        let uneven = "X must have as many stones as O or one more, or `red` or `blue` must follow for the side to move";
        hex.turn = turn.or(hex.usual_turn()).ok_or(TextError::new(uneven))?;
        hex.is_won = hex.chain(!hex.turn) != [0; 2];
        if hex.chain(hex.turn) == [0; 2] { Ok(hex) } else { Err(TextError::new("the side to move has won already")) }
    }

    fn rules_text(&self) -> String {
        let swap =
            "\nAs a first move Blue may play `swap`: Red's stone turns blue, and is mirrored in the long diagonal.";
        "Red and Blue take turns to fill a free cell, Red first.\n\
         Red wins by joining the top edge to the bottom with a chain of touching cells, and Blue by joining \
         left to right. One of them always does."
            .to_owned()
            + if self.board.has_swap { swap } else { "" }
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
            for (stones, points) in self.stones[side.index()].into_iter().zip(&self.board.points) {
                boards.add(Piece::new(side, Shape::Disc), stones, |bit| points[bit]);
            }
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
        for size in ["2", "4", "11", "2-swap", "12", "13-swap"] {
            Check::new(Hex::variant_start(size).unwrap()).notation().drawn().games(2).run().unwrap();
        }
    }

    #[test]
    fn the_first_player_wins() {
        let solved = Engine::new().solve(&Hex::variant_start("3").unwrap(), &Query::new()).unwrap();
        assert_eq!((solved.score.verdict(), solved.score.plies()), (Some(Verdict::Win), Some(5)));
    }

    #[test]
    fn with_the_swap_rule_the_second_player_wins() {
        let solved = Engine::new().solve(&Hex::variant_start("3-swap").unwrap(), &Query::new()).unwrap();
        assert_eq!(solved.score.verdict(), Some(Verdict::Loss));
    }

    #[test]
    fn a_chain_crosses_between_the_two_numbers_as_it_does_elsewhere() {
        for (step, is_won) in [(0, true), (-1, true), (1, false)] {
            for (size, bend) in [(12, 10), (13, 9), (13, 4)] {
                let row =
                    |row| (0..size).map(move |at| if at == 5 + step * i32::from(row >= bend) { 'X' } else { '.' });
                let rows: Vec<String> = (0..size).map(|number| row(number).collect()).collect();
                let hex = Hex::parse_position(&format!("{} blue", rows.join("/"))).unwrap();
                assert_eq!([hex.is_won, hex.symmetric(1).chain(Side::First) != [0; 2]], [is_won; 2], "{rows:?}");
            }
        }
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
