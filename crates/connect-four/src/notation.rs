//! Moves, positions and scores as text.

use nply::{Game, Notation, Outcome, Side, TextError, Value};

use crate::bitboard::{BOTTOM, Cells, fours};
use crate::{Column, ConnectFour};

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

    fn rules_text(&self) -> String {
        "Red and Yellow take turns to drop a disc into one of the seven columns, Red first. It falls to the \
         lowest free place.\n\
         Four of your discs in a row win: across, down or diagonally. If the board fills up with no such row, \
         it is a draw."
            .to_owned()
    }

    fn ending_text(&self) -> String {
        match self.outcome().and_then(Outcome::winner) {
            Some(_) => "The marked discs make four in a row.",
            None => "The board is full, and nobody has four in a row.",
        }
        .to_owned()
    }

    fn side_name(side: Side) -> &'static str {
        ["X", "O"][side.index()]
    }
}

/// A proven value as Pascal Pons' test sets score it: one more than the stones that the winner has to spare,
/// and negative for a loss.
pub fn pons_score(position: &ConnectFour, value: Value) -> i32 {
    let spare = |plies: u32| (42 - position.taken.count_ones()).saturating_sub(plies) as i32 / 2;
    value.plies().map_or(0, |plies| (spare(plies) + 1) * value.whole_points().signum())
}
