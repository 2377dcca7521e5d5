//! Connect Four, with the speed hooks and no search code of its own.
//!
//! ```text
//! cargo run --release --example connect_four -- solve --moves 4235245615377275211512
//! ```
//!
//! A move is a column, 1 to 7. A position is its six rows from the top, as in
//! `......./......./......./......./...O.../...X...`; X moves first.

use std::process::ExitCode;

use nply::training::Features;
use nply::{Bounds, Cell, Drawing, Evaluator, Game, Notation, Outcome, Picture, Piece, Shape, Side, Spot};
use nply::{TextError, Value};

/// A set of cells. A column takes seven bits from the bottom up; the spare one keeps lines from wrapping.
type Cells = u64;

const BOTTOM: Cells = 0x0408_1020_4081;
const BOARD: Cells = BOTTOM * 0b11_1111;

/// A column, from 0 at the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Column(u8);

impl Column {
    #[inline(always)]
    fn cells(self) -> Cells {
        0b11_1111 << (7 * self.0)
    }
}

/// A position. The default is the empty board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ConnectFour {
    /// The stones of the side to move.
    own: Cells,
    taken: Cells,
    /// The cells, free or not, that complete a four for the side to move, and for its opponent.
    own_fours: Cells,
    other_fours: Cells,
}

/// The cells that complete a four for `stones`.
#[inline(always)]
fn fours(stones: Cells) -> Cells {
    let mut cells = (stones << 1) & (stones << 2) & (stones << 3);
    for step in [6, 7, 8] {
        let (two_before, two_after) =
            ((stones << step) & (stones << (2 * step)), (stones >> step) & (stones >> (2 * step)));
        cells |= two_before & ((stones << (3 * step)) | (stones >> step));
        cells |= two_after & ((stones >> (3 * step)) | (stones << step));
    }
    cells & BOARD
}

/// The columns of a set that has at most one cell in each.
#[inline(always)]
fn columns(mut cells: Cells) -> impl Iterator<Item = Column> {
    std::iter::from_fn(move || {
        let column = (cells != 0).then_some(Column((cells.trailing_zeros() / 7) as u8))?;
        cells &= cells - 1;
        Some(column)
    })
}

impl ConnectFour {
    #[inline(always)]
    fn other(&self) -> Cells {
        self.own ^ self.taken
    }

    #[inline(always)]
    fn is_lost(&self) -> bool {
        self.other_fours & self.other() != 0
    }

    /// Where the next stone of each column lands.
    #[inline(always)]
    fn playable(&self) -> Cells {
        if self.is_lost() { 0 } else { (self.taken + BOTTOM) & BOARD }
    }

    /// The moves after which the opponent cannot win at once.
    #[inline(always)]
    fn safe(&self) -> Cells {
        let blocks = self.playable() & self.other_fours;
        let allowed = if blocks == 0 { self.playable() } else { blocks * Cells::from(blocks.is_power_of_two()) };
        allowed & !(self.other_fours >> 1)
    }

    fn stone(&self, column: usize, row: usize) -> Option<Side> {
        let cell = 1 << (7 * column + 5 - row);
        (self.taken & cell != 0).then(|| if self.own & cell != 0 { self.turn() } else { !self.turn() })
    }
}

impl Game for ConnectFour {
    type Move = Column;

    const SYMMETRIES: usize = 2;

    #[inline(always)]
    fn turn(&self) -> Side {
        Side::BOTH[self.taken.count_ones() as usize % 2]
    }

    #[inline(always)]
    fn moves(&self) -> impl Iterator<Item = Column> {
        columns(self.playable())
    }

    #[inline(always)]
    fn play(&self, column: Column) -> ConnectFour {
        let cell = (self.taken + BOTTOM) & column.cells();
        let other_fours = fours(self.own | cell);
        ConnectFour { own: self.other(), taken: self.taken | cell, own_fours: self.other_fours, other_fours }
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        if self.is_lost() { Some(Outcome::win(!self.turn())) } else { (self.taken == BOARD).then_some(Outcome::DRAW) }
    }

    /// Threats, and stones in the middle column.
    fn evaluator() -> Evaluator<ConnectFour> {
        Evaluator::from_fn(|board: &ConnectFour| {
            let worth = |stones: Cells, fours: Cells| {
                (3 * (fours & !board.taken).count_ones() + (stones & Column(3).cells()).count_ones()) as i32
            };
            Value::points(worth(board.own, board.own_fours) - worth(board.other(), board.other_fours))
        })
    }

    fn symmetric(&self, index: usize) -> ConnectFour {
        let mirror = |cells: Cells| (0..7).map(|column| (cells >> (7 * column) & 0x7f) << (42 - 7 * column)).sum();
        let [own, taken, own_fours, other_fours] = [self.own, self.taken, self.own_fours, self.other_fours]
            .map(|cells| if index == 0 { cells } else { mirror(cells) });
        ConnectFour { own, taken, own_fours, other_fours }
    }

    /// In each column, the sum is different for every height and every set of our stones.
    #[inline(always)]
    fn key(&self) -> u64 {
        self.own + self.taken
    }

    /// Moves that make threats come first, then those near the middle.
    #[inline(always)]
    fn priority(&self, column: Column, after: &ConnectFour) -> i32 {
        let threats = after.other_fours & !after.taken;
        400 * threats.count_ones() as i32 - 100 * i32::from(column.0.abs_diff(3))
    }

    /// A move that wins, or else those that do not lose at once.
    #[inline(always)]
    fn candidate_moves(&self) -> impl Iterator<Item = Column> {
        let (wins, safe) = (self.playable() & self.own_fours, self.safe());
        columns(if wins != 0 {
            wins
        } else if safe != 0 {
            safe
        } else {
            self.playable()
        })
    }

    /// Without a win at once or a loss at once, neither side wins before its second move.
    #[inline(always)]
    fn bounds(&self, _threshold: Value) -> Bounds {
        let free = 42 - self.taken.count_ones();
        let win_in = |plies: u32| if plies <= free { Value::win_in(plies) } else { Value::ZERO };
        if self.playable() & self.own_fours != 0 {
            Bounds::exactly(win_in(1))
        } else if self.safe() == 0 {
            Bounds::exactly(-win_in(2))
        } else {
            Bounds { lower: -win_in(4), upper: win_in(3) }
        }
    }

    #[inline(always)]
    fn plies_left(&self) -> Option<u32> {
        Some(42 - self.taken.count_ones())
    }
}

impl Notation for ConnectFour {
    const NAME: &'static str = "connect_four";
    const MOVE_WIDTH: Option<usize> = Some(1);

    fn move_text(column: Column) -> String {
        (column.0 + 1).to_string()
    }

    fn position_text(&self) -> String {
        let row = |row| (0..7).map(|column| self.stone(column, row).map_or(".", Self::side_name)).collect::<String>();
        (0..6).map(row).collect::<Vec<_>>().join("/")
    }

    fn parse_position(text: &str) -> Result<ConnectFour, TextError> {
        let text = text.trim().to_ascii_uppercase();
        let rows: Vec<&str> = text.split('/').collect();
        if rows.len() != 6 || rows.iter().any(|row| row.len() != 7 || !row.trim_matches(['X', 'O', '.']).is_empty()) {
            return Err(TextError::new("a position is six rows of seven cells (X, O or `.`), with `/` between them"));
        }
        let [first, second] = [b'X', b'O'].map(|symbol| {
            let holds = |&cell: &usize| cell % 7 < 6 && rows[5 - cell % 7].as_bytes()[cell / 7] == symbol;
            (0..49).filter(holds).map(|cell| 1 << cell).sum::<Cells>()
        });
        let (own, other) = match first.count_ones().checked_sub(second.count_ones()) {
            Some(0) => (first, second),
            Some(1) => (second, first),
            _ => return Err(TextError::new("X must have as many stones as O, or one more")),
        };
        match own | other {
            taken if (taken + BOTTOM) & taken != 0 => Err(TextError::new("a stone floats above an empty cell")),
            _ if fours(own) & own != 0 => Err(TextError::new("the side to move has four in a row already")),
            taken => Ok(ConnectFour { own, taken, own_fours: fours(own), other_fours: fours(other) }),
        }
    }

    fn side_name(side: Side) -> &'static str {
        ["X", "O"][side.index()]
    }
}

impl Drawing for ConnectFour {
    fn draw(&self) -> Picture {
        let mut picture = Picture::grid(7, 6, |column, row| {
            self.stone(column, row).map_or(Cell::Empty, |side| Cell::Piece(Piece::new(side, Shape::Disc)))
        });
        picture.column_labels = (0..7).map(|column| Self::move_text(Column(column))).collect();
        picture.row_labels.fill(String::new());
        picture
    }

    fn spots(&self, column: Column) -> Vec<Spot> {
        let height = (self.taken & column.cells()).count_ones() as usize;
        vec![Spot::Cell { column: column.0.into(), row: 5 - height }]
    }
}

/// For `train`: each stone and each threat, by its side, its cell and whose turn it is.
impl Features for ConnectFour {
    const FEATURE_SET: &'static str = "stones-and-threats-1";
    const FEATURES: usize = 2 * 5 * 49;
    const PHASES: usize = 4;

    #[inline(always)]
    fn features(&self, mut visit: impl FnMut(usize)) {
        let free = !self.taken;
        let sets = [self.own, self.other(), self.own_fours & free, self.other_fours & free, self.playable()];
        for (kind, mut cells) in sets.into_iter().enumerate() {
            while cells != 0 {
                visit((self.turn().index() * 5 + kind) * 49 + cells.trailing_zeros() as usize);
                cells &= cells - 1;
            }
        }
    }

    fn phase(&self) -> usize {
        self.taken.count_ones() as usize / 11
    }

    fn twin(feature: usize) -> usize {
        let column = feature % 49 / 7;
        feature - 7 * (column - column.min(6 - column))
    }
}

/// As Pascal Pons' test sets score: one more than the stones that the winner has to spare, negative for a loss.
fn pons_score(position: &ConnectFour, value: Value) -> i32 {
    let spare = |plies: u32| (42 - position.taken.count_ones() - plies) as i32 / 2;
    value.plies().map_or(0, |plies| (spare(plies) + 1) * value.whole_points().signum())
}

fn main() -> ExitCode {
    nply_terminal::App::new(ConnectFour::default()).drawn().trainable().problem_score(pons_score).run()
}

#[cfg(test)]
mod tests {
    use nply::{Engine, History, Query, check::Check};

    use super::*;

    #[test]
    fn keeps_the_contract() {
        Check::new(ConnectFour::default()).notation().drawn().games(20).run().unwrap();
    }

    /// A change that is meant to alter no search leaves these as they are.
    #[test]
    fn a_search_and_a_solve_visit_the_pinned_nodes() {
        let mut game = History::new(ConnectFour::default());
        assert_eq!(Engine::new().search(game.position(), &Query::new().depth(11)).unwrap().nodes, 102_989);
        game.play_list("274552224131661").unwrap();
        assert_eq!(Engine::new().solve(game.position(), &Query::new()).unwrap().nodes, 311_757);
    }

    #[test]
    fn column_five_alone_loses_latest() {
        let mut game = History::new(ConnectFour::default());
        game.play_list("4235245615377275211512").unwrap();
        let moves = Engine::new().solve(game.position(), &Query::new().all_moves(true)).unwrap().moves;
        assert_eq!((moves[0].mv, moves[0].score.verdict()), (Column(4), Some(nply::Verdict::Loss)));
        assert!(moves[0].score.plies() > moves[1].score.plies());
    }
}
