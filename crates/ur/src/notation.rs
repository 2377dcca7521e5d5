//! Moves and positions as text.

use nply::{Game, Notation, Side, TextError};

use crate::position::{MOST_PIECES, OFF, Pieces, is_square, place, square_at};
use crate::{Move, Ur};

const EXAMPLE: &str = "....../...O..../.X.... 6+0 5+1 blue 2";

impl Notation for Ur {
    const NAME: &'static str = "ur";
    const STANDARD_MOVE_NUMBERS: bool = true;
    const VARIANTS: &'static [&'static str] = &["1", "2", "3", "4", "5", "6", "7"];

    /// Away from its position, a move has only the number of its square on the path.
    fn move_text(mv: Move) -> String {
        match mv {
            Move::Roll(sum) => sum.to_string(),
            Move::Advance(from) => format!("from{from}"),
            Move::Pass => "pass".to_owned(),
        }
    }

    fn move_text_here(&self, mv: Move) -> String {
        match self.ends(mv) {
            Some([0, to]) => self.name(to),
            Some([from, to]) => format!("{}-{}", self.name(from), self.name(to)),
            None => Ur::move_text(mv),
        }
    }

    /// One square is enough: where the piece is, or where it goes.
    fn parse_move(&self, text: &str) -> Result<Move, TextError> {
        let text = text.to_lowercase();
        let is_named = |&mv: &Move| {
            let has_end = self.ends(mv).is_some_and(|ends| ends.iter().any(|&end| end > 0 && self.name(end) == text));
            has_end || self.move_text_here(mv) == text || Ur::move_text(mv) == text
        };
        self.moves().find(is_named).ok_or_else(|| {
            let legal = self.moves().map(|mv| self.move_text_here(mv)).collect::<Vec<_>>().join(" ");
            TextError::new(match self.roll {
                Some(roll) => format!("not a legal move with a roll of {roll}; the legal moves are {legal}"),
                None => format!("{} rolls first, and a roll is one of {legal}", Ur::side_name(self.turn)),
            })
        })
    }

    fn position_text(&self) -> String {
        let symbol = |column, row| self.piece_at(column, row).map_or('.', |side| ['X', 'O'][side.index()]);
        let rows = [0, 1, 2].map(|row| columns(row).map(|column| symbol(column, row)).collect::<String>());
        let [blue, red] = Side::BOTH.map(|side| format!("{}+{}", self.pieces(side).waiting, self.borne_off(side)));
        let roll = self.roll.map(|roll| format!(" {roll}")).unwrap_or_default();
        format!("{} {blue} {red} {}{roll}", rows.join("/"), Ur::side_name(self.turn).to_lowercase())
    }

    fn parse_position(text: &str) -> Result<Ur, TextError> {
        let (board, counts, side, roll) = match text.split_whitespace().collect::<Vec<_>>()[..] {
            [board, blue, red, side] => (board, [blue, red], side, None),
            [board, blue, red, side, roll] => (board, [blue, red], side, Some(roll)),
            _ => {
                return Err(error("a position is the board, each side's pieces off it, the side to move and any roll"));
            }
        };
        let turn = Side::BOTH.into_iter().find(|&it| Ur::side_name(it).eq_ignore_ascii_case(side));
        let roll =
            roll.map(|roll| roll.parse().ok().filter(|&sum| sum <= 4).ok_or_else(|| error("a roll is from 0 to 4")));
        let squares = squares_of(&board.split('/').map(|row| row.chars().collect()).collect::<Vec<_>>())?;
        let [blue, red] = counts.map(parse_counts);
        let turn = turn.ok_or_else(|| error("the side to move is blue or red"))?;
        Ur::assembled(squares, [blue?, red?], turn, roll.transpose()?)
    }

    fn side_name(side: Side) -> &'static str {
        ["Blue", "Red"][side.index()]
    }

    fn rules_text(&self) -> String {
        format!(
            "Each side races its pieces, {} in all, along a path of 14 squares: from d to a in its own row, from a to \
             h in the middle row, then back by h and g in its own row, and off. Who bears off every piece wins.\n\
             On your turn, four dice with two sides give a roll from 0 to 4. Move one piece that far, or enter a new \
             one. You pass only if you cannot move, and bearing off needs the exact roll.\n\
             A piece cannot land on one of its own side. Landing on the other side's sends that back to wait. \
             A rosette, + in plain text, gives another roll, and a piece on the one in the middle, d2, cannot be taken.",
            self.variant
        )
    }

    fn ending_text(&self) -> String {
        format!("{} has borne off every piece.", Ur::side_name(!self.turn))
    }

    fn variant_name(&self) -> &str {
        Ur::VARIANTS[usize::from(self.variant) - 1]
    }

    fn variant_start(name: &str) -> Result<Ur, TextError> {
        let start = name.parse().ok().and_then(Ur::with_pieces);
        start.ok_or_else(|| TextError::new("a variant of ur is the number of pieces, from 1 to 7"))
    }
}

impl Ur {
    /// The squares that a piece goes from and to, if `mv` moves one.
    pub(crate) fn ends(&self, mv: Move) -> Option<[u8; 2]> {
        if let Move::Advance(from) = mv { Some([from, from + self.roll?]) } else { None }
    }

    /// That of a square of the mover's path.
    fn name(&self, square: u8) -> String {
        let (column, row) = place(self.turn, square);
        if square == OFF { "off".to_owned() } else { format!("{}{}", char::from(b'a' + column as u8), row + 1) }
    }

    /// The position in which each side has these `squares`, and so many pieces that wait and are borne off.
    pub(crate) fn assembled(
        squares: [u16; 2],
        counts: [[u8; 2]; 2],
        turn: Side,
        roll: Option<u8>,
    ) -> Result<Ur, TextError> {
        let sides = [0, 1].map(|side| Pieces::new(squares[side], counts[side][0]));
        let [blue, red] = [0, 1].map(|side| sides[side].left + counts[side][1]);
        if blue != red || !(1..=MOST_PIECES).contains(&blue) {
            return Err(TextError::new(format!(
                "Blue has {blue} pieces and Red {red}; both need the same, from 1 to 7"
            )));
        }
        let position = Ur { own: sides[turn.index()], other: sides[(!turn).index()], turn, roll, variant: blue };
        if position.own.left == 0 || (position.other.left == 0 && roll.is_some()) {
            return Err(TextError::new(
                "once a side has borne off every piece, the other is to move, and has not rolled",
            ));
        }
        Ok(position)
    }
}

fn error(reason: &str) -> TextError {
    TextError::new(format!("{reason}, as in `{EXAMPLE}`"))
}

/// Those that have a square in `row`.
pub(crate) fn columns(row: usize) -> impl Iterator<Item = usize> {
    (0..8).filter(move |&column| is_square(column, row))
}

/// Each side's squares, given the symbols of each row.
pub(crate) fn squares_of(rows: &[Vec<char>]) -> Result<[u16; 2], TextError> {
    if !rows.iter().map(Vec::len).eq([6, 8, 6]) {
        return Err(error("the board is three rows of 6, 8 and 6 squares"));
    }
    let mut squares = [0; 2];
    for (row, symbols) in rows.iter().enumerate() {
        for (column, symbol) in columns(row).zip(symbols).filter(|&(_, &symbol)| symbol != '.') {
            let side = match symbol.to_ascii_uppercase() {
                'X' => Side::First,
                'O' => Side::Second,
                _ => return Err(error("a square is X, O or a dot")),
            };
            let foreign = || TextError::new(format!("{} has a piece in the other side's row", Ur::side_name(side)));
            squares[side.index()] |= 1 << square_at(side, column, row).ok_or_else(foreign)?;
        }
    }
    Ok(squares)
}

/// `5+1`: those that wait, and those that are borne off.
fn parse_counts(text: &str) -> Result<[u8; 2], TextError> {
    let count = |text: &str| text.parse().ok().filter(|&count| count <= MOST_PIECES);
    let counts = text.split_once('+').and_then(|(waiting, off)| Some([count(waiting)?, count(off)?]));
    counts.ok_or_else(|| error("a side's pieces off the board are those that wait + those borne off, up to 7"))
}
