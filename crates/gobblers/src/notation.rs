//! Moves and positions as text.

use nply::{Game, Notation, Outcome, Side, TextError, plain_text};

use crate::bitboard::{Pieces, bit, has_line, layer, piece};
use crate::position::PIECES_OF_A_SIZE;
use crate::{Gobblers, Move, Size, Square};

const TURNS: [&str; 2] = ["first", "second"];
const POSITION_FORM: &str = "a position is three rows of three cells and the side to move, \
    such as `sL,.,./.,m,./.,.,. first`";
impl Notation for Gobblers {
    const NAME: &'static str = "gobblers";

    fn move_text(mv: Move) -> String {
        mv.to_string()
    }

    fn parse_move(&self, text: &str) -> Result<Move, TextError> {
        let mv = read_move(text)?;
        objection(self, mv).map_or(Ok(mv), |reason| Err(TextError::new(reason)))
    }

    /// The rows from the top, then the side to move: `sL,.,./.,m,./.,.,. first`. A cell
    /// lists its pieces from the bottom up, the first side's in capitals.
    fn position_text(&self) -> String {
        let letter = |(side, size): (Side, Size)| match side {
            Side::First => size.letter(),
            Side::Second => size.letter().to_ascii_lowercase(),
        };
        let cell =
            |square| if self.top(square).is_none() { ".".into() } else { self.stack(square).map(letter).collect() };
        let cells: Vec<String> = Square::all().map(cell).collect();
        let rows: Vec<String> = cells.chunks(3).map(|row| row.join(",")).collect();
        format!("{} {}", rows.join("/"), TURNS[self.turn.index()])
    }

    fn rules_text(&self) -> String {
        "Orange and Blue each have two small, two medium and two large pieces, and Orange starts. On your \
         turn, put a new piece on the board, or move one of yours that is on top. A piece may go on a free \
         square, or gobble up any smaller piece by covering it.\n\
         Three of your pieces on top in a row win: across, down or diagonally. Take care when you lift a \
         piece. If that uncovers a row of the other side, and you do not cover it again, you lose.\n\
         The same position for the third time is a draw."
            .to_owned()
    }

    fn ending_text(&self) -> String {
        let winner = self.outcome().and_then(Outcome::winner);
        match winner.filter(|&winner| has_line(self.showing(self.pieces(winner)))) {
            Some(winner) if winner == self.turn => "The lifted piece uncovered the marked row.",
            Some(_) => "The marked pieces make three in a row.",
            None => "No piece can move.",
        }
        .to_owned()
    }

    /// Also reads a drawn board: cells such as `X:L`, and after a `;` the line that gives the reserves.
    fn parse_position(text: &str) -> Result<Gobblers, TextError> {
        let text = plain_text(text);
        if let Some((cells, reserves)) = text.split_once(';').filter(|(_, reserves)| reserves.contains(" holds ")) {
            return read_drawn(cells, reserves);
        }
        if text.contains("X:") || text.contains("O:") {
            return Err(TextError::new("only the top pieces are shown, and no line says what each side holds"));
        }
        let (grid, turn) = text.trim().rsplit_once(char::is_whitespace).unwrap_or((text.trim(), ""));
        let rows: Vec<Vec<&str>> = grid.split('/').map(|row| row.split(',').map(str::trim).collect()).collect();
        if rows.len() != 3 || rows.iter().any(|row| row.len() != 3) {
            return Err(TextError::new(POSITION_FORM));
        }
        let Some(turn) = Side::BOTH.into_iter().find(|side| TURNS[side.index()].eq_ignore_ascii_case(turn)) else {
            return Err(TextError::new("the side to move, `first` or `second`, must follow the cells"));
        };
        let mut pieces = [0; 2];
        for (square, cell) in Square::all().zip(rows.concat()) {
            read_cell(cell, square, &mut pieces).map_err(|reason| TextError::new(format!("cell {square} {reason}")))?;
        }
        let board = Gobblers { own: pieces[turn.index()], other: pieces[(!turn).index()], turn };
        impossibility(&board).map_or(Ok(board), |reason| Err(TextError::new(format!("impossible board: {reason}"))))
    }
}

/// A drawing shows only the top pieces, so it is a position only if the reserves account for all the others.
fn read_drawn(cells: &str, reserves: &str) -> Result<Gobblers, TextError> {
    let mut cells = cells.to_owned();
    for letter in Size::ALL.map(Size::letter) {
        cells = cells.replace(&format!("X:{letter}"), &letter.to_string());
        cells = cells.replace(&format!("O:{letter}"), &letter.to_ascii_lowercase().to_string());
    }
    let hidden = || TextError::new("it does not show the pieces that are covered; use the position's text");
    let held: Vec<&str> = reserves.split(',').filter_map(|side| Some(side.split_once(" holds ")?.1)).collect();
    let shown = |side: Side, size: Size| {
        let letter = if side == Side::First { size.letter() } else { size.letter().to_ascii_lowercase() };
        let on_board = cells.split(' ').next().unwrap_or_default().matches(letter).count();
        on_board + held.get(side.index()).map_or(0, |pieces| pieces.matches(size.letter()).count())
    };
    let is_whole = |side| Size::ALL.into_iter().all(|size| shown(side, size) == PIECES_OF_A_SIZE as usize);
    if Side::BOTH.into_iter().all(is_whole) { Gobblers::parse_position(&cells) } else { Err(hidden()) }
}

fn read_move(text: &str) -> Result<Move, TextError> {
    let square = |characters: &[char]| Square::parse(&String::from_iter(characters));
    let characters: Vec<char> = text.chars().filter(|c| !c.is_whitespace()).take(6).collect();
    match (characters.first().and_then(|&letter| Size::from_letter(letter)), &characters[..]) {
        (Some(size), [_, to @ ..]) if to.len() == 2 => Ok(Move::Place(size, square(to)?)),
        (None, &([a, b, '-', c, d] | [a, b, c, d])) => Ok(Move::Carry(square(&[a, b])?, square(&[c, d])?)),
        _ => {
            Err(TextError::new("a move is a size (S, M or L) and a square, such as Lb2, or two squares, such as a1-b2"))
        }
    }
}

/// Why `mv` is not legal, if it is not.
fn objection(board: &Gobblers, mv: Move) -> Option<String> {
    let mover = Gobblers::side_name(board.turn);
    let (size, to) = match mv {
        _ if board.outcome().is_some() => return Some("the game is already over".to_owned()),
        Move::Place(size, _) if board.reserve(board.turn, size) == 0 => {
            return Some(format!("{mover} has no {size:?} left in reserve"));
        }
        Move::Place(size, to) => (size, to),
        Move::Carry(from, to) => match board.top(from) {
            None => return Some(format!("{from} is empty")),
            Some((side, _)) if side != board.turn => return Some(format!("the top piece on {from} is not {mover}'s")),
            Some(_) if from == to => return Some("a piece must move to another square".to_owned()),
            Some((_, size)) => (size, to),
        },
    };
    let (_, blocker) = board.top(to).filter(|_| board.room_for(size) & bit(to) == 0)?;
    Some(format!("a {size:?} cannot cover the {blocker:?} on {to}"))
}

/// Adds the pieces that `cell` lists to those of each side.
fn read_cell(cell: &str, square: Square, pieces: &mut [Pieces; 2]) -> Result<(), String> {
    match cell {
        "." | "-" => return Ok(()),
        "" => return Err("is missing; an empty square is `.`".to_owned()),
        _ => {}
    }
    let mut below = None;
    for letter in cell.chars() {
        let size = Size::from_letter(letter).ok_or(format!("has `{letter}`, which is not S, M, L, s, m or l"))?;
        if let Some(below) = below.replace(size).filter(|&below| below >= size) {
            return Err(format!("has a {size:?} on a {below:?}; a cell lists its pieces from the bottom up"));
        }
        pieces[usize::from(letter.is_ascii_lowercase())] |= piece(size, square);
    }
    Ok(())
}

fn impossibility(board: &Gobblers) -> Option<String> {
    for (side, size) in Side::BOTH.into_iter().flat_map(|side| Size::ALL.map(|size| (side, size))) {
        let count = layer(board.pieces(side), size).count_ones();
        if count > PIECES_OF_A_SIZE {
            return Some(format!("{} has {count} {size:?} pieces, but owns two", Gobblers::side_name(side)));
        }
    }
    // After its first move a side may carry one piece about for ever, so any other counts can arise.
    match (Side::BOTH.map(|side| board.pieces(side).count_ones()), board.turn) {
        ([0, 0], Side::First) | ([1, 0], Side::Second) | ([1..=6, 1..=6], _) => None,
        _ => Some("First starts, and each side's first move places a piece".to_owned()),
    }
}
