//! The m,n,k games, such as gomoku, from their rules alone: there is no evaluation and no speed hook.
//!
//! ```sh
//! cargo run --release --example mnk -- play --second level:8
//! cargo run --release --example mnk -- solve --variant 4x4x3
//! ```
//!
//! A variant is `COLUMNSxROWSxK`, and K or more in a row win. X moves first.
//! A position is its rows from the top and K, as in `X.../.O../.... 3`.

use std::process::ExitCode;

use nply::{Bitboards, Spot, TextError, Variant};
use nply::{Cell, Drawing, Game, Notation, Outcome, Picture, Piece, Point, Rectangle, Shape, Side};

const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

struct Rules {
    board: Rectangle,
    k: usize,
}

/// A position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Mnk {
    /// Each side's stones, a bit for each column of a row.
    rows: [[u32; 26]; 2],
    rules: Variant<Rules>,
    stones: u16,
    /// Whether the side that moved last has K in a row.
    is_won: bool,
}

impl Mnk {
    fn empty(columns: usize, rows: usize, k: usize) -> Result<Mnk, TextError> {
        let board = Rectangle::new(columns, rows)?;
        if !(1..=columns.max(rows)).contains(&k) {
            return Err(TextError::new(format!("on this board K is from 1 to {}", columns.max(rows))));
        }
        let rules = Variant::new(&format!("{columns}x{rows}x{k}"), || Rules { board, k });
        Ok(Mnk { rows: [[0; 26]; 2], rules, stones: 0, is_won: false })
    }

    #[inline(always)]
    fn has(&self, side: Side, point: Point) -> bool {
        self.rows[side.index()][point.row()] >> point.column() & 1 == 1
    }

    #[inline(always)]
    fn put(&mut self, side: Side, point: Point) {
        self.rows[side.index()][point.row()] |= 1 << point.column();
    }

    fn stone(&self, point: Point) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.has(side, point))
    }

    /// Whether a stone of `side` at `point` would be one of K in a row.
    #[inline(always)]
    fn completes(&self, side: Side, point: Point) -> bool {
        let run = |right: isize, down: isize| {
            let ray = (1..).map_while(|far| self.rules.board.step(point, far * right, far * down));
            ray.take_while(|&next| self.has(side, next)).count()
        };
        DIRECTIONS.iter().any(|&(right, down)| 1 + run(right, down) + run(-right, -down) >= self.rules.k)
    }

    fn winning_stones(&self, side: Side) -> impl Iterator<Item = Point> {
        self.rules.board.points().filter(move |&point| self.has(side, point) && self.completes(side, point))
    }
}

impl Game for Mnk {
    type Move = Point;

    #[inline(always)]
    fn turn(&self) -> Side {
        Side::BOTH[usize::from(self.stones % 2)]
    }

    #[inline(always)]
    fn moves(&self) -> impl Iterator<Item = Point> {
        let board = self.rules.board;
        (0..if self.is_won { 0 } else { board.rows() }).flat_map(move |row| {
            let mut free = !(self.rows[0][row] | self.rows[1][row] | u32::MAX << board.columns());
            std::iter::from_fn(move || {
                let point = (free != 0).then(|| Point::new(free.trailing_zeros() as usize, row))?;
                free &= free - 1;
                Some(point)
            })
        })
    }

    #[inline(always)]
    fn play(&self, point: Point) -> Mnk {
        let mut after = Mnk { stones: self.stones + 1, is_won: self.completes(self.turn(), point), ..*self };
        after.put(self.turn(), point);
        after
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        let is_full = usize::from(self.stones) == self.rules.board.columns() * self.rules.board.rows();
        if self.is_won { Some(Outcome::win(!self.turn())) } else { is_full.then_some(Outcome::DRAW) }
    }

    /// A square board has twice as many as any other.
    fn symmetry_count(&self) -> usize {
        self.rules.board.symmetries()
    }

    fn symmetric(&self, index: usize) -> Mnk {
        let (mut image, board) = (Mnk { rows: [[0; 26]; 2], ..*self }, self.rules.board);
        for (point, side) in board.points().filter_map(|point| Some((point, self.stone(point)?))) {
            image.put(side, board.symmetric(point, index));
        }
        image
    }
}

impl Notation for Mnk {
    const NAME: &'static str = "mnk";
    const SGF_GAME: Option<u32> = Some(4);
    const VARIANTS: &'static [&'static str] = &["15x15x5", "9x9x5", "6x5x4", "4x4x3", "3x3x3"];

    fn variant_name(&self) -> &str {
        self.rules.name()
    }

    fn variant_start(name: &str) -> Result<Mnk, TextError> {
        match name.split('x').map(str::parse).collect::<Vec<_>>()[..] {
            [Ok(columns), Ok(rows), Ok(k)] => Mnk::empty(columns, rows, k),
            _ => Err(TextError::new("a variant is COLUMNSxROWSxK, such as 15x15x5")),
        }
    }

    fn parse_move(&self, text: &str) -> Result<Point, TextError> {
        let point = self.rules.board.parse(text)?;
        self.moves().find(|&free| free == point).ok_or_else(|| TextError::new(format!("{point} is taken")))
    }

    fn position_text(&self) -> String {
        let Rules { board, k } = *self.rules;
        let cells: Vec<&str> = board.points().map(|point| self.stone(point).map_or(".", Mnk::side_name)).collect();
        format!("{} {k}", cells.chunks(board.columns()).map(<[&str]>::concat).collect::<Vec<_>>().join("/"))
    }

    fn parse_position(text: &str) -> Result<Mnk, TextError> {
        let error = || TextError::new("a position is equal rows of X, O or `.` with `/` between them, and then K");
        let text = text.trim().to_ascii_uppercase();
        let (rows, k) = text.rsplit_once(' ').ok_or_else(error)?;
        let rows: Vec<&str> = rows.trim().split('/').collect();
        if rows.iter().any(|row| row.len() != rows[0].len() || !row.trim_matches(['X', 'O', '.']).is_empty()) {
            return Err(error());
        }
        let (mut mnk, mut counts) = (Mnk::empty(rows[0].len(), rows.len(), k.parse().map_err(|_| error())?)?, [0; 2]);
        for (point, symbol) in mnk.rules.board.points().zip(rows.concat().chars()) {
            if let Some(index) = "XO".find(symbol) {
                mnk.put(Side::BOTH[index], point);
                counts[index] += 1;
            }
        }
        mnk.stones = counts[0] + counts[1];
        let [has_won, is_won] = [mnk.turn(), !mnk.turn()].map(|side| mnk.winning_stones(side).next().is_some());
        match counts[0].checked_sub(counts[1]) {
            Some(0 | 1) if has_won => Err(TextError::new("the side to move has won already")),
            Some(0 | 1) => Ok(Mnk { is_won, ..mnk }),
            _ => Err(TextError::new("X must have as many stones as O, or one more")),
        }
    }

    fn rules_text(&self) -> String {
        let k = self.rules.k;
        format!(
            "X and O take turns to mark a free square, X first.\n\
             {k} or more of your marks in a row win: across, down or diagonally. A full board with no such row is \
             a draw."
        )
    }

    fn ending_text(&self) -> String {
        let subject = if self.is_won { "The marked squares make" } else { "The board is full, and nobody has" };
        format!("{subject} {} in a row.", self.rules.k)
    }

    fn side_name(side: Side) -> &'static str {
        ["X", "O"][side.index()]
    }
}

impl Drawing for Mnk {
    fn draw(&self) -> Picture {
        let mut picture = Picture::grid(self.rules.board.columns(), self.rules.board.rows(), |column, row| {
            self.stone(Point::new(column, row)).map_or(Cell::Empty, |side| Cell::Piece(Piece::new(side, Shape::Mark)))
        });
        picture.decisive = self.winning_stones(!self.turn()).map(Spot::from).collect();
        picture
    }

    fn spots(&self, point: Point) -> Vec<Spot> {
        vec![point.into()]
    }

    /// Optional: it spares a trained network the drawing.
    #[inline(always)]
    fn bitboards(&self, boards: &mut Bitboards) {
        for side in Side::BOTH {
            let pairs = &self.rows[side.index()].as_chunks().0[..self.rules.board.rows().div_ceil(2)];
            for (pair, &[upper, lower]) in pairs.iter().enumerate() {
                let cell = |bit| Point::new(bit % 32, 2 * pair + bit / 32);
                boards.add(Piece::new(side, Shape::Mark), u128::from(upper) | u128::from(lower) << 32, cell);
            }
        }
    }
}

fn main() -> Result<ExitCode, TextError> {
    let app = nply_terminal::App::new(Mnk::variant_start("15x15x5")?);
    Ok(app.about("K in a row: gomoku, and its smaller relatives").drawn().run())
}

#[cfg(test)]
mod tests {
    use nply::check::Check;
    use nply::players::Hybrid;
    use nply::{Engine, History, Query};

    use super::*;

    fn after(variant: &str, moves: &str) -> History<Mnk> {
        let mut game = History::new(Mnk::variant_start(variant).unwrap());
        game.play_list(moves).unwrap();
        game
    }

    #[test]
    fn it_keeps_the_rules() {
        for variant in ["3x3x3", "5x2x3", "1x26x2"] {
            Check::new(Mnk::variant_start(variant).unwrap()).notation().drawn().games(5).run().unwrap();
        }
    }

    #[test]
    fn small_boards_have_their_known_values() {
        for (variant, score) in [("3x3x3", "draw"), ("4x4x3", "win in 5")] {
            let solved = Engine::new().solve(after(variant, "").position(), &Query::new()).unwrap();
            assert_eq!(solved.score.to_string(), score);
        }
    }

    #[test]
    fn an_open_three_is_blocked_and_an_unblocked_one_is_soon_proven_to_win() {
        for seed in 0..2 {
            let mut search = Hybrid::new(Engine::new().seed(seed));
            let found = search.search_game(&after("9x9x5", "d5 a1 e5 a9 f5"), &Query::new().nodes(200_000), |_| {});
            assert!(["c5", "g5"].contains(&found.unwrap().best().unwrap().to_string().as_str()));
        }
        let game = after("15x15x5", "h8 a1 i8 a15 j8 h11");
        let solved = Engine::new().solve(game.position(), &Query::new().nodes(100_000)).unwrap();
        assert_eq!(solved.score.to_string(), "win in 3");
    }
}
