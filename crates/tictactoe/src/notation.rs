//! Moves and positions as text: `b2`, and `XXO/OX./O..`.

use nply::{Game, Notation, Outcome, Side, TextError, plain_text};

use crate::{Square, TicTacToe};

impl Notation for TicTacToe {
    const NAME: &'static str = "tictactoe";
    const MOVE_WIDTH: Option<usize> = Some(2);

    fn move_text(square: Square) -> String {
        square.to_string()
    }

    fn parse_move(&self, text: &str) -> Result<Square, TextError> {
        let square = Square::parse(text)?;
        match (self.outcome(), self.mark(square)) {
            (Some(_), _) => Err(TextError::new("the game is already over")),
            (None, Some(_)) => Err(TextError::new(format!("{square} is taken"))),
            (None, None) => Ok(square),
        }
    }

    fn position_text(&self) -> String {
        let cells: Vec<&str> = Square::all().map(|square| self.mark(square).map_or(".", Self::side_name)).collect();
        cells.chunks(3).map(<[&str]>::concat).collect::<Vec<_>>().join("/")
    }

    fn parse_position(text: &str) -> Result<TicTacToe, TextError> {
        let text = plain_text(text);
        let rows: Vec<&str> = text.split(|c: char| c == '/' || c.is_whitespace()).filter(|r| !r.is_empty()).collect();
        let lengths: Vec<usize> = rows.iter().map(|row| row.chars().count()).collect();
        if lengths != [3, 3, 3] && lengths != [9] && lengths != [1; 9] {
            return Err(TextError::new("a position is three rows of three cells, such as XXO/OX./O.."));
        }
        let mut board = TicTacToe::new();
        for (square, cell) in Square::all().zip(rows.concat().chars()) {
            board = match cell.to_ascii_uppercase() {
                'X' => board.with_mark(square, Side::First),
                'O' => board.with_mark(square, Side::Second),
                '.' | '-' | '_' => board,
                _ => return Err(TextError::new(format!("cell {square} is `{cell}`, which is not X, O or `.`"))),
            };
        }
        refuse_impossible(board)
    }

    fn rules_text(&self) -> String {
        "X and O take turns to mark a free square, X first.\n\
         Three of your marks in a row win: across, down or diagonally. If the board fills up with no such \
         row, it is a draw."
            .to_owned()
    }

    fn ending_text(&self) -> String {
        match self.outcome().and_then(Outcome::winner) {
            Some(_) => "The marked squares make three in a row.",
            None => "The board is full, and nobody has three in a row.",
        }
        .to_owned()
    }

    fn side_name(side: Side) -> &'static str {
        ["X", "O"][side.index()]
    }
}

fn refuse_impossible(board: TicTacToe) -> Result<TicTacToe, TextError> {
    let [crosses, rings] = Side::BOTH.map(|side| board.count(side));
    let reason = if crosses != rings && crosses != rings + 1 {
        format!("{crosses} X and {rings} O, but X starts and the sides take turns")
    } else if Side::BOTH.iter().all(|&side| board.has_line(side)) {
        "both sides have three in a row".to_owned()
    } else if board.has_line(board.turn()) {
        format!("play went on after {} had won", TicTacToe::side_name(board.turn()))
    } else {
        return Ok(board);
    };
    Err(TextError::new(format!("impossible board: {reason}")))
}
