//! From the cells of a board to a position, for a game that reads only its own text.

use crate::record::cursor::Cursor;
use crate::{Side, TextError};

/// The cells of a board, and what is known about whose move it is.
#[derive(Default)]
pub(super) struct Grid {
    pub(super) rows: Vec<Vec<String>>,
    /// The squares that are marked as legal moves.
    pub(super) marked: Vec<String>,
    /// Whose piece is marked as the last one played.
    pub(super) last_mover: Option<Side>,
    /// The line that says which pieces each side holds. A game that has reserves reads it after a `;`.
    pub(super) reserves: Option<String>,
    pub(super) turn: Option<Side>,
}

impl Grid {
    pub(super) fn is_position(&self, start: &dyn Cursor) -> bool {
        Side::BOTH.iter().any(|&side| self.with_turn(start, side).is_ok())
    }

    /// The position. If no line `above` or below says whose move it is, the marks on the board must.
    pub(super) fn position(mut self, start: &dyn Cursor, above: Option<Side>) -> Result<Box<dyn Cursor>, TextError> {
        let [first, second] = Side::BOTH.map(|side| self.with_turn(start, side));
        self.marked.sort();
        let is_marked = |game: &dyn Cursor| {
            let mut choices = game.choices();
            choices.sort();
            !choices.is_empty() && choices == self.marked
        };
        let shown = match (&first, &second) {
            (Ok(first), Ok(second)) if is_marked(&**first) != is_marked(&**second) => {
                Some(Side::BOTH[usize::from(is_marked(&**second))])
            }
            (Ok(first), Ok(second)) if first.turn() != second.turn() => {
                self.last_mover.map(|side| !side).or(first.is_over().then_some(Side::First))
            }
            _ => Some(if first.is_err() && second.is_ok() { Side::Second } else { Side::First }),
        };
        match above.or(self.turn).or(shown) {
            Some(Side::First) => first,
            Some(Side::Second) => second,
            None => {
                let example = format!("`{} to move`", start.side_names()[0]);
                Err(TextError::new(format!(
                    "the drawn board does not give the side to move; add a line such as {example}"
                )))
            }
        }
    }

    pub(super) fn with_turn(&self, start: &dyn Cursor, turn: Side) -> Result<Box<dyn Cursor>, TextError> {
        // Pits are drawn in a ring, which no order of rows gives.
        if self.rows.iter().flatten().all(|cell| cell.parse::<u32>().is_ok()) {
            return Err(TextError::new("a drawn board of numbers cannot be read; use the position's text"));
        }
        self.spelled(start, turn).map_err(|reason| TextError::new(format!("the drawn board: {reason}")))
    }

    /// The position, by writing the cells in each of the usual ways until the game reads one.
    pub(super) fn spelled(&self, start: &dyn Cursor, turn: Side) -> Result<Box<dyn Cursor>, TextError> {
        let (own, name) = (start.text(), start.side_names()[turn.index()].to_lowercase());
        let reserves = self.reserves.as_ref().map(|line| format!("; {line}")).unwrap_or_default();
        // The way that is most like the game's own comes first, since its error tells most.
        let mut ways = [("", "/"), (",", "/"), ("", " "), (" ", " ")];
        ways.sort_by_key(|(cells, _)| own.contains(',') != (*cells == ","));
        // What follows the cells may also be the variant.
        let tail = own.split_once(' ').map_or("", |(_, tail)| tail);
        let mut sides = ["", ["X", "O"][turn.index()], &name, tail];
        sides.swap(0, if tail.starts_with(|c: char| c.is_ascii_digit()) { 3 } else { tail.len().min(2) });
        let mut failure = None;
        for (between_cells, between_rows) in ways {
            let cells = self.rows.iter().map(|row| row.join(between_cells)).collect::<Vec<_>>().join(between_rows);
            for side in &sides[..3] {
                match start.set_up(format!("{cells} {side}{reserves}").trim_end()) {
                    Ok(position) => return Ok(position),
                    Err(error) => failure = failure.or(Some(error)),
                }
            }
        }
        Err(failure.unwrap_or_else(|| TextError::new("it is no position")))
    }
}

/// Whether a move in a higher row changes the text of a position nearer its start.
pub(super) fn writes_first_row_last(start: &dyn Cursor) -> bool {
    let (before, choices) = (start.text(), start.choices());
    let row = |mv: &&String| mv.trim_start_matches(char::is_alphabetic).parse::<usize>().ok();
    let change = |mv: &String| {
        let mut game = start.fork();
        game.advance(mv).ok()?;
        before.bytes().zip(game.text().bytes()).position(|(old, new)| old != new)
    };
    let placed = || choices.iter().filter(|mv| row(mv).is_some());
    placed().max_by_key(row).and_then(change) < placed().min_by_key(row).and_then(change)
}

/// The side in `Black to move`, `White (o) to play:` or `Black's turn`, or one that stands alone.
pub(super) fn stated_turn(start: &dyn Cursor, text: &str) -> Option<Side> {
    // The colours are what screens call sides that have no names of their own.
    let symbols = [&["x", "*", "b", "●", "red", "orange"][..], &["o", "w", "○", "yellow", "blue"]];
    let text = text.to_lowercase();
    let side = |word: &str| {
        let named = Side::BOTH.into_iter().find(|side| start.side_names()[side.index()].eq_ignore_ascii_case(word));
        named.or_else(|| Side::BOTH.into_iter().find(|side| symbols[side.index()].contains(&word)))
    };
    let divides = |c: char| " \t:'()>,.".contains(c);
    match ["to move", "to play", "turn"].iter().find_map(|words| text.split_once(words)) {
        Some((before, after)) => before.rsplit(divides).take(4).chain(after.split(divides).take(4)).find_map(side),
        None => side(text.trim_end_matches(';')),
    }
}
