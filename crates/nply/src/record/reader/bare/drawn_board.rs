//! Boards that are drawn over several lines, with or without labels and borders.

use super::board_row::{Row, heading, is_border, row};
use super::line::Rules;
use crate::board::cells::position_of_cells;
use crate::record::reader::source::Source;
use crate::record::reader::style::is_number;
use crate::{History, Notation, Side, TextError, plain_text};

pub(super) const MOST_ROWS: usize = 26;
/// How many lines under a board may belong to it.
const LINES_BELOW: usize = 6;
/// No longer line is part of a board.
const LONGEST_LINE: usize = 512;

/// The cells of a board, and what is known about whose move it is.
#[derive(Default)]
pub(crate) struct Board {
    rows: Vec<Vec<String>>,
    /// The squares that are marked as legal moves, sorted.
    marked: Vec<String>,
    /// Whose piece is marked as the last one played.
    last_mover: Option<Side>,
    /// The line that says which pieces each side holds, after a `;`.
    reserves: String,
    turn: Option<Side>,
}

/// The next line as plain text, and whether a blank one is above it.
fn next_line(source: &mut Source<'_>) -> Option<(String, bool)> {
    let line = source.bare_line().filter(|line| line.text.len() < LONGEST_LINE)?;
    Some((plain_text(line.text), line.follows_blank))
}

/// The board whose first line is `text`. Its other lines are taken from `below`.
pub(super) fn read<G: Notation>(rules: &Rules<G>, text: &str, below: &mut Source<'_>) -> Option<Board> {
    let columns = heading(Some(text).filter(|text| text.len() < LONGEST_LINE)?);
    // Each row, and the file after it.
    let mut rows = if columns.is_some() { Vec::new() } else { vec![(row(rules, text, None)?, *below)] };
    let (mut ahead, mut is_double_spaced) = (*below, None);
    let lines = std::iter::from_fn(|| next_line(&mut ahead).map(|line| (line, ahead)));
    for ((text, follows_blank), after) in lines.take(2 * MOST_ROWS).filter(|((text, _), _)| !is_border(text)) {
        let is_apart = !*is_double_spaced.get_or_insert(follows_blank) && follows_blank;
        let is_like = |row: &Row| rows.last().is_none_or(|(above, _)| above.is_like(row));
        let Some(row) = row(rules, &text, columns).filter(|row| is_like(row) && !is_apart) else { break };
        rows.push((row, after));
    }
    // A few rules under a title are no attempt at a board.
    let has_pieces = rows.iter().flat_map(|(row, _)| &row.cells).any(|cell| cell.contains(char::is_alphanumeric));
    let &(_, after) =
        rows.last().filter(|_| rows.len() > 3 || (rows.len() > 1 && (has_pieces || columns.is_some())))?;
    let mut board = Board::new(&rules.start, &rows);
    *below = after;
    board.read_below(rules.style.sides, below);
    Some(board)
}

impl Board {
    fn new<G: Notation>(start: &G, rows: &[(Row, Source<'_>)]) -> Board {
        let mut rows: Vec<&Row> = rows.iter().map(|(row, _)| row).collect();
        // A drawing and a position's text may each have the first row at either end.
        rows.sort_by_key(|row| row.label);
        if rows[0].label.is_some() && writes_first_row_last(start) {
            rows.reverse();
        }
        let turn = rows.iter().find_map(|row| stated_turn(Side::BOTH.map(G::side_name), &row.beside));
        let played = rows.iter().find_map(|row| row.played.as_deref());
        let last_mover =
            played.and_then(|cell| Side::BOTH.into_iter().find(|side| cell.starts_with(['X', 'O'][side.index()])));
        // Beside an X, a star marks a legal move. Otherwise it is a piece.
        let has = |symbols: [char; 2]| rows.iter().flat_map(|row| &row.cells).any(|cell| cell.starts_with(symbols));
        let stars_are_marks = has(['X', 'x']) || !has(['O', 'o']);
        let mut board = Board { last_mover, turn, ..Board::default() };
        for (row, number) in rows.iter().zip(1..) {
            let cell = |(cell, letter): (&String, char)| match cell.as_str() {
                "*" if stars_are_marks => {
                    board.marked.push(format!("{letter}{}", row.label.unwrap_or(number)));
                    ".".to_owned()
                }
                "-" => ".".to_owned(),
                _ => cell.clone(),
            };
            let cells = row.cells.iter().zip(('a'..='z').cycle()).map(cell).collect();
            board.rows.push(cells);
        }
        board.marked.sort();
        board
    }

    /// Takes the lines under a board that belong to it: borders, labels, the standings, the legal moves and the turn.
    fn read_below(&mut self, sides: [&str; 2], below: &mut Source<'_>) {
        for _ in 0..LINES_BELOW {
            let mut ahead = *below;
            let Some((text, _)) = next_line(&mut ahead) else { return };
            let lower = text.to_lowercase();
            // A heading or a turn that a board follows is that board's.
            let heads_board = next_line(&mut { ahead })
                .is_some_and(|(next, _)| heading(&next).is_some() || next.starts_with('1') && !next.starts_with("1."));
            match stated_turn(sides, &text) {
                _ if lower.contains("(x)") && lower.contains(" holds ") => self.reserves = format!("; {text}"),
                _ if lower.contains("(x)") && lower.contains("(o)") => {}
                _ if is_border(&text) || lower.starts_with("legal moves") => {}
                _ if heading(&text) == Some(self.rows[0].len()) && text.contains([' ', '\t', ',']) && !heads_board => {}
                Some(side) if self.turn.is_none() && !heads_board => {
                    self.turn = Some(side);
                    // A prompt may have a move after it, which is left to be named.
                    let is_prompt = text.trim_end_matches(['>', ':', '.']).contains(['>', ':', '.']);
                    if is_prompt && text.contains(|c: char| c.is_ascii_digit()) {
                        return;
                    }
                }
                _ => return,
            }
            *below = ahead;
        }
    }

    /// The position. If no line `above` or below says whose move it is, the marks on the board must.
    pub(crate) fn position<G: Notation>(&self, start: &G, above: Option<Side>) -> Result<History<G>, TextError> {
        let [first, second] = Side::BOTH.map(|side| self.with_turn(start, side));
        let is_marked = |position: &G| {
            let mut moves: Vec<String> = position.moves().map(|mv| position.move_text_here(mv)).collect();
            moves.sort();
            !moves.is_empty() && moves == self.marked
        };
        let shown = match (&first, &second) {
            (Ok(first), Ok(second)) if is_marked(first) != is_marked(second) => {
                Some(Side::BOTH[usize::from(is_marked(second))])
            }
            (Ok(first), Ok(second)) if first.turn() != second.turn() => {
                // Where the pieces fix the turn, the position's text has no word for it.
                let [one, other] = [first, second].map(|position| position.position_text().split(' ').count());
                let implied = (one != other).then_some(Side::BOTH[usize::from(other < one)]);
                self.last_mover.map(|side| !side).or(implied).or(first.outcome().map(|_| Side::First))
            }
            _ => Some(if first.is_err() && second.is_ok() { Side::Second } else { Side::First }),
        };
        let example = G::side_name(Side::First);
        let unknown = format!("the drawn board does not give the side to move; add a line such as `{example} to move`");
        let side = above.or(self.turn).or(shown).ok_or_else(|| TextError::new(unknown))?;
        if side == Side::First { first } else { second }.map(History::new)
    }

    fn with_turn<G: Notation>(&self, start: &G, turn: Side) -> Result<G, TextError> {
        // Pits are drawn in a ring, which no order of rows gives.
        if self.rows.iter().flatten().all(|cell| is_number(cell)) {
            return Err(TextError::new("a drawn board of numbers cannot be read; use the position's text"));
        }
        let rows: Vec<Vec<&str>> = self.rows.iter().map(|row| row.iter().map(String::as_str).collect()).collect();
        position_of_cells(start, &rows, turn, &self.reserves)
            .map_err(|reason| TextError::new(format!("the drawn board: {reason}")))
    }
}

/// Whether a move in a higher row changes the text of a position nearer its start.
fn writes_first_row_last<G: Notation>(start: &G) -> bool {
    let before = start.position_text();
    let row = |&mv: &G::Move| start.move_text_here(mv).trim_start_matches(char::is_alphabetic).parse::<usize>().ok();
    let change = |mv| before.bytes().zip(start.play(mv).position_text().bytes()).position(|(old, new)| old != new);
    let placed = || start.moves().filter(|mv| row(mv).is_some());
    placed().max_by_key(row).and_then(change) < placed().min_by_key(row).and_then(change)
}

/// The side in `Black to move`, `White (o) to play:` or `Black's turn`, or one that stands alone.
pub(crate) fn stated_turn(sides: [&str; 2], text: &str) -> Option<Side> {
    // The colours are what screens call sides that have no names of their own.
    let symbols = [&["x", "*", "b", "●", "red", "orange"][..], &["o", "w", "○", "yellow", "blue"]];
    let text = plain_text(text).to_lowercase();
    let side = |word: &str| {
        let named = Side::BOTH.into_iter().find(|side| sides[side.index()].eq_ignore_ascii_case(word));
        named.or_else(|| Side::BOTH.into_iter().find(|side| symbols[side.index()].contains(&word)))
    };
    let divides = |c: char| " \t:'()>,.".contains(c);
    match ["to move", "to play", "turn"].iter().find_map(|words| text.split_once(words)) {
        Some((before, after)) => before.rsplit(divides).take(4).chain(after.split(divides).take(4)).find_map(side),
        None => side(text.trim_end_matches(';')),
    }
}
