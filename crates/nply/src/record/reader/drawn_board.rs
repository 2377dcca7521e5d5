//! Boards that are drawn over several lines, with or without labels and borders.

use super::parts::{Part, Rules};
use super::source::{Line, Source};
use super::style::is_number;
use crate::board::cells::position_of_cells;
use crate::{History, Notation, Side, TextError, plain_text};

/// The most rows, and the most columns.
const LONGEST_SIDE: usize = 26;
/// No longer line is part of a board.
const LONGEST_LINE: usize = 512;

#[derive(Default)]
struct Row {
    label: Option<usize>,
    cells: Vec<String>,
    /// Whose piece is in square brackets, as the last one played.
    last_mover: Option<Side>,
    /// What is written to the right.
    beside: String,
}

/// The board that starts in `line`, with a heading or the turn if it has one. Its other lines are taken from `below`.
pub(super) fn drawn_board<'a, G: Notation>(
    rules: &Rules<G>,
    line: Line<'a>,
    below: &mut Source<'a>,
) -> Option<Part<'a, G>> {
    let (sides, mut source) = (rules.style.sides, line.start);
    let above = take_line(&mut source, |text, _| stated_turn(sides, text));
    let rows = take_rows(&mut source)?;
    let mut turn = above.or(rows.iter().find_map(|row| stated_turn(sides, &row.beside)));
    let mut reserves = String::new();
    // Under a board stand its labels, the standings, the legal moves and the turn, unless they head the next board.
    let mut belongs = |text: &str, line: Line<'_>| {
        let heads_board = line.follows_blank && drawn_below(line.start);
        let (lower, side) = (text.to_lowercase(), stated_turn(sides, text).filter(|_| turn.is_none()));
        match side.filter(|_| !heads_board) {
            _ if lower.contains("(x)") && lower.contains(" holds ") => reserves = format!("; {text}"),
            _ if (lower.contains("(x)") && lower.contains("(o)")) || lower.starts_with("legal moves") => {}
            _ if heading(text).is_some() && text.contains([' ', '\t', ',']) && !heads_board => {}
            side => turn = Some(side?),
        }
        // A prompt may have a move after it, which is left to be read.
        (side.is_none() || !rules.style.mentions_move(text)).then_some(())
    };
    while take_line(&mut source, &mut belongs).is_some() {}
    *below = source;
    Some(Part::Drawn(position(&rules.start, rows, turn, &reserves).map(History::new), above.map_or("", |_| line.text)))
}

/// Whether a board starts directly under the first line of `source`.
fn drawn_below(mut source: Source<'_>) -> bool {
    source.bare_line().is_some() && { source }.skip_space() == 1 && take_rows(&mut source).is_some()
}

fn take_rows(source: &mut Source<'_>) -> Option<Vec<Row>> {
    let columns = take_line(source, |text, _| heading(text));
    let (mut rows, mut is_double_spaced) = (Vec::<Row>::new(), None);
    while let Some(row) = take_line(source, |text, line| {
        let row = row(text, columns)?;
        let Some(last) = rows.last() else { return Some(row) };
        // A blank line ends a board, unless one stands between all its rows.
        let is_apart = !*is_double_spaced.get_or_insert(line.follows_blank) && line.follows_blank;
        let is_like = last.cells.len().abs_diff(row.cells.len()) <= 1 && last.label.is_some() == row.label.is_some();
        (is_like && !is_apart && rows.len() < LONGEST_SIDE).then_some(row)
    }) {
        rows.push(row);
    }
    // A few rules under a title are no attempt at a board.
    let has_pieces = rows.iter().flat_map(|row| &row.cells).any(|cell| cell.contains(char::is_alphanumeric));
    Some(rows).filter(|rows| rows.len() > 3 || (rows.len() > 1 && (has_pieces || columns.is_some())))
}

/// Takes the next line that is no border, if `read` finds something in its plain text.
fn take_line<T>(source: &mut Source<'_>, read: impl FnOnce(&str, Line<'_>) -> Option<T>) -> Option<T> {
    let mut ahead = *source;
    let line = std::iter::from_fn(|| ahead.bare_line()).take(3).find(|line| !is_border(line.text))?;
    let text = Some(line.text).filter(|text| text.len() < LONGEST_LINE)?;
    read(&plain_text(text), line).inspect(|_| *source = ahead)
}

pub(super) fn is_border(text: &str) -> bool {
    let is_line = |c: char| "+-=| ".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    text.chars().all(is_line) && text.contains(|c: char| c == '+' || c == '=' || !c.is_ascii())
}

/// How many columns `text` labels, if it counts through the letters or the digits.
fn heading(text: &str) -> Option<usize> {
    let labels = text.to_lowercase().replace([' ', '\t', '|', ','], "");
    let counts_up =
        ["abcdefghijklmnopqrstuvwxyz", "123456789", "0123456789"].iter().any(|all| all.starts_with(&labels));
    (labels.len() >= 3 && (counts_up || "987654321".ends_with(&labels))).then_some(labels.len())
}

/// `text` as a row of cells. Under a heading of so many `columns`, other text may follow them.
fn row(text: &str, columns: Option<usize>) -> Option<Row> {
    let last_mover = Side::BOTH.into_iter().find(|side| text.contains(["[X", "[O"][side.index()]));
    let symbol = |c: char| match c {
        '●' | '⚫' | '■' => 'X',
        '○' | '⚪' | '◯' => 'O',
        '·' | '□' | '_' | '-' => '.',
        '│' | '┃' => '|',
        '[' | ']' | '(' | ')' | '<' | '>' | ',' | '"' => ' ',
        _ => c,
    };
    let text: String = text.chars().map(symbol).collect();
    // Between bars a cell may be blank, and so may the outer two of three.
    let parts: Vec<&str> = text.split('|').map(str::trim).collect();
    let is_cell =
        |at: usize| (1..parts.len() - 1).contains(&at) || matches!(parts[..], [_, middle, _] if middle.len() <= 1);
    let filled = parts.iter().enumerate().map(|(at, &part)| if part.is_empty() && is_cell(at) { "." } else { part });
    let text = filled.collect::<Vec<_>>().join(" ");
    let rest = text.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
    let label = text[..text.len() - rest.len()].trim().parse().ok();
    let words: Vec<&str> = rest.trim_start_matches(':').split_whitespace().collect();
    // A sowing game draws numbers, in rows with a letter. They are no moves.
    let is_pit = |word: &&str| is_number(word.trim_start_matches('*'));
    if columns.is_some() && label.is_none() && words.len() > 3 && words[1..].iter().all(is_pit) {
        return Some(Row::default());
    }
    let (mut cells, mut beside) = (Vec::new(), &words[..]);
    while let Some((word, rest)) = beside.split_first().filter(|_| cells.len() < columns.unwrap_or(usize::MAX)) {
        match word.trim_start_matches('*').as_bytes() {
            // A piece may have its size after a colon, and a star before it if it can move: `*X:L`.
            [b'X' | b'O', b':', _] => cells.push(word.trim_start_matches('*').to_owned()),
            run if run.iter().all(|cell| b"xobwXOBW.*".contains(cell)) => cells.extend(word.chars().map(String::from)),
            _ => break,
        }
        beside = rest;
    }
    let is_whole = columns.is_some() || beside.iter().all(|word| label.is_some() && word.parse().ok() == label);
    let row = Row { label, cells, last_mover, beside: beside.join(" ") };
    ((2..=LONGEST_SIDE).contains(&row.cells.len()) && is_whole).then_some(row)
}

/// The position. If no line says whose `turn` it is, the marks or the pieces must.
fn position<G: Notation>(start: &G, mut rows: Vec<Row>, turn: Option<Side>, reserves: &str) -> Result<G, TextError> {
    // Pits are drawn in a ring, which no order of rows gives.
    if rows[0].cells.is_empty() {
        return Err(TextError::new("a drawn board of numbers cannot be read; use the position's text"));
    }
    // A drawing and a position's text may each have the first row at either end.
    rows.sort_by_key(|row| row.label);
    if rows[0].label.is_some() && writes_first_row_last(start) {
        rows.reverse();
    }
    // Beside an X, a star marks a legal move. Otherwise it is a piece.
    let has = |symbols: [char; 2]| rows.iter().flat_map(|row| &row.cells).any(|cell| cell.starts_with(symbols));
    let (stars_are_marks, mut marked, mut cells) = (has(['X', 'x']) || !has(['O', 'o']), Vec::new(), Vec::new());
    for (row, number) in rows.iter().zip(1..) {
        let stars = row.cells.iter().zip('a'..='z').filter(|(cell, _)| *cell == "*" && stars_are_marks);
        marked.extend(stars.map(|(_, letter)| format!("{letter}{}", row.label.unwrap_or(number))));
        cells.push(row.cells.iter().map(|cell| if cell == "*" && stars_are_marks { "." } else { cell }).collect());
    }
    let is_marked = |it: &G| {
        it.moves().count() == marked.len().max(1) && it.moves().all(|mv| marked.contains(&it.move_text_here(mv)))
    };
    let [first, second] = Side::BOTH.map(|side| position_of_cells(start, &cells, side, reserves));
    let shown = match (&first, &second) {
        (Ok(first), Ok(second)) if is_marked(first) != is_marked(second) => {
            Some(Side::BOTH[usize::from(is_marked(second))])
        }
        (Ok(first), Ok(second)) if first.turn() != second.turn() => {
            // Where the pieces fix the turn, the position's text has no word for it.
            let [one, other] = [first, second].map(|position| position.position_text().split(' ').count());
            let implied = (one != other).then_some(Side::BOTH[usize::from(other < one)]);
            rows.iter().find_map(|row| Some(!row.last_mover?)).or(implied).or(first.outcome().map(|_| Side::First))
        }
        _ => Some(Side::BOTH[usize::from(first.is_err() && second.is_ok())]),
    };
    let example = G::side_name(Side::First);
    let unknown = format!("the drawn board does not give the side to move; add a line such as `{example} to move`");
    let position = if turn.or(shown).ok_or(TextError::new(unknown))? == Side::First { first } else { second };
    position.map_err(|reason| TextError::new(format!("the drawn board: {reason}")))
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
pub(super) fn stated_turn(sides: [&str; 2], text: &str) -> Option<Side> {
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
