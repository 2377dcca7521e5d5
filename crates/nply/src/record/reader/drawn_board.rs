//! Boards that are drawn over several lines, with or without labels and borders.

use super::grid::{Grid, stated_turn, writes_first_row_last};
use super::scan::{Line, Scanner};
use super::shapes::Shapes;
use crate::Side;
use crate::record::cursor::Cursor;

const MOST_ROWS: usize = 26;
/// How many lines under a board may belong to it.
const LINES_BELOW: usize = 6;

/// The board that starts at `line`. Its other lines are taken from `scanner`.
pub(super) fn read(start: &dyn Cursor, shapes: &Shapes, line: &Line, scanner: &mut Scanner) -> Option<Grid> {
    let columns = heading(&line.text);
    // Each row, and the file after it.
    let mut rows = if columns.is_some() { Vec::new() } else { vec![(row(shapes, &line.text, None)?, *scanner)] };
    let (mut ahead, mut is_double_spaced) = (*scanner, None);
    let lines = std::iter::from_fn(|| ahead.next_text().map(|line| (line, ahead)));
    for (next, after) in lines.take(2 * MOST_ROWS).filter(|(line, _)| !is_border(&line.text)) {
        let is_apart = !*is_double_spaced.get_or_insert(next.follows_blank) && next.follows_blank;
        let is_like = |row: &Row| rows.first().is_none_or(|(first, _)| first.is_like(row));
        let Some(row) = row(shapes, &next.text, columns).filter(|row| is_like(row) && !is_apart) else { break };
        rows.push((row, after));
    }
    let count = Some(rows.len()).filter(|&count| count > 1)?;
    // Boards with nothing between them are told apart by their height.
    let fits = |height: usize| {
        (shapes.position_length / 4..=shapes.position_length).contains(&(height * rows[0].0.cells.len()))
    };
    let is_board = |&height: &usize| fits(height) && grid(start, &rows[..height]).is_position(start);
    let mut heights = (2..=count).rev().filter(|&height| count >= MOST_ROWS || count.is_multiple_of(height));
    // A few rules under a title are no attempt at a board.
    let has_pieces = rows.iter().flat_map(|(row, _)| &row.cells).any(|cell| cell.contains(char::is_alphanumeric));
    let height = heights.find(is_board).or((has_pieces || columns.is_some() || count > 3).then_some(count))?;
    let mut grid = grid(start, &rows[..height]);
    *scanner = rows[height - 1].1;
    read_below(start, &mut grid, scanner);
    Some(grid)
}

/// Takes the lines under a board that belong to it: borders, labels, the standings, the legal moves and the turn.
fn read_below(start: &dyn Cursor, grid: &mut Grid, scanner: &mut Scanner) {
    for _ in 0..LINES_BELOW {
        let mut ahead = *scanner;
        let Some(line) = ahead.next_text() else { return };
        let (text, lower) = (&*line.text, line.text.to_lowercase());
        let is_standings = lower.contains("(x)") && lower.contains("(o)");
        // A heading or a turn that a board follows is that board's.
        let heads_board = || {
            { ahead }.next_text().is_some_and(|next| {
                heading(&next.text).is_some() || next.text.starts_with('1') && !next.text.starts_with("1.")
            })
        };
        match stated_turn(start, text) {
            _ if is_standings => grid.reserves = lower.contains(" holds ").then(|| text.to_owned()),
            _ if is_border(text) || lower.starts_with("legal moves") => {}
            _ if heading(text) == Some(grid.rows[0].len()) && text.contains([' ', '\t', ',']) && !heads_board() => {}
            // A prompt may have a move after it, which is left to be named.
            Some(side) if grid.turn.is_none() && !heads_board() => {
                grid.turn = Some(side);
                if text.trim_end_matches(['>', ':', '.']).contains(['>', ':', '.'])
                    && text.contains(|c: char| c.is_ascii_digit())
                {
                    return;
                }
            }
            _ => return,
        }
        *scanner = ahead;
    }
}

struct Row {
    label: Option<usize>,
    cells: Vec<String>,
    /// The cell in square brackets.
    played: Option<String>,
    /// What is written to the right.
    beside: String,
}

impl Row {
    fn is_like(&self, other: &Row) -> bool {
        self.cells.len().abs_diff(other.cells.len()) <= 1 && self.label.is_some() == other.label.is_some()
    }
}

/// How many columns `text` labels, if it counts through the letters or the digits.
fn heading(text: &str) -> Option<usize> {
    let labels = text.bytes().filter(|byte| !b" \t|,".contains(byte)).map(|byte| byte.to_ascii_lowercase());
    let labels: Vec<u8> = labels.take(MOST_ROWS + 1).collect();
    let counts = |step: i16| labels.windows(2).all(|pair| i16::from(pair[1]) - i16::from(pair[0]) == step);
    let is_heading = (counts(1) && matches!(labels.first(), Some(b'a' | b'1' | b'0')))
        || (counts(-1) && labels.last() == Some(&b'1'));
    (is_heading && labels.len() >= 3).then_some(labels.len())
}

pub(super) fn is_border(text: &str) -> bool {
    let is_line = |c: char| "+-=| ".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    text.chars().all(is_line) && text.contains(|c: char| c == '+' || c == '=' || !c.is_ascii())
}

/// `text` as a row of cells. Under a heading of so many `columns`, other text may follow them.
fn row(shapes: &Shapes, text: &str, columns: Option<usize>) -> Option<Row> {
    let is_symbol = |c: char| {
        (shapes.is_cell(c) && !c.is_ascii_digit()) || "_:bwBW".contains(c) || (!shapes.is_numeric && "01".contains(c))
    };
    let symbol = |c: char| match c {
        '●' | '⚫' | '■' => 'X',
        '○' | '⚪' | '◯' => 'O',
        '·' | '□' | '_' => '.',
        '│' | '┃' => '|',
        '[' | ']' | '(' | ')' | '<' | '>' | ',' | '"' => ' ',
        _ => c,
    };
    let played = text.split_once('[').and_then(|(_, rest)| Some(rest.split_once(']')?.0.trim().to_owned()));
    let text: String = Some(text).filter(|text| text.len() < 512)?.chars().map(symbol).collect();
    // Between bars, a cell may be blank.
    let parts = text.split('|').collect::<Vec<_>>();
    let has_frame = parts.len() != 3 || parts[1].trim().len() > 1;
    let is_blank =
        |index: usize| parts[index].trim().is_empty() && (!has_frame || (1..parts.len() - 1).contains(&index));
    let text =
        (0..parts.len()).map(|index| if is_blank(index) { "." } else { parts[index] }).collect::<Vec<_>>().join(" ");
    let mut words: Vec<&str> = text.split_whitespace().collect();
    if columns.is_some() && words.len() > 2 {
        // A star before a piece says that it can move.
        words.iter_mut().filter(|word| word.len() > 1).for_each(|word| *word = word.strip_prefix('*').unwrap_or(word));
    }
    // A sowing game draws numbers, in rows with a letter. They are no moves.
    if columns.is_some()
        && shapes.is_numeric
        && words.len() > 3
        && words[1..].iter().all(|word| word.parse::<u32>().is_ok())
    {
        let cells = words[1..].iter().map(|&word| word.to_owned()).collect();
        return words[0].chars().all(char::is_alphabetic).then(|| Row {
            label: None,
            cells,
            played: None,
            beside: String::new(),
        });
    }
    let rest = words.first()?.trim_start_matches(|c: char| c.is_ascii_digit());
    let has_digit_cells =
        columns.is_none() && words[1..].iter().rev().skip(1).chain([&rest]).any(|word| word.contains(['0', '1']));
    let label = words[0][..words[0].len() - rest.len()].parse().ok().filter(|_| !has_digit_cells);
    words[0] = label.map_or(words[0], |_| rest.trim_start_matches(':'));
    words.retain(|word| !word.is_empty());
    let is_cells = |word: &&&str| word.chars().all(is_symbol) && shapes.moves_in(word) == 0;
    let count = words.iter().take_while(is_cells).count().min(columns.unwrap_or(usize::MAX));
    let count = count - usize::from(count > 1 && label.is_some() && words[count - 1].parse().ok() == label);
    let cells: Vec<String> = match &words[..count] {
        [run] => run.chars().map(String::from).collect(),
        cells => cells.iter().map(|&cell| cell.to_owned()).collect(),
    };
    let is_whole =
        columns.is_some() || words[count..].iter().all(|word| word.parse::<usize>().ok() == label && label.is_some());
    let is_short = cells.iter().map(String::len).sum::<usize>() <= shapes.position_length / 2 + 1 || columns.is_some();
    (cells.len() > 1 && is_whole && is_short).then(|| Row { label, cells, played, beside: words[count..].join(" ") })
}

fn grid(start: &dyn Cursor, rows: &[(Row, Scanner)]) -> Grid {
    let mut rows: Vec<&Row> = rows.iter().map(|(row, _)| row).collect();
    // A drawing and a position's text may each have the first row at either end.
    rows.sort_by_key(|row| row.label);
    if rows[0].label.is_some() && writes_first_row_last(start) {
        rows.reverse();
    }
    let turn = rows.iter().find_map(|row| stated_turn(start, &row.beside));
    let played = rows.iter().find_map(|row| row.played.as_deref());
    let last_mover = played
        .and_then(|cell| ["X", "O"].iter().position(|side| cell.starts_with(side)))
        .map(|index| Side::BOTH[index]);
    // Beside an X, a star marks a legal move. Otherwise it is a piece.
    let stars_are_marks = rows.iter().flat_map(|row| &row.cells).any(|cell| cell.starts_with(['X', 'x']));
    let has_rings = rows.iter().flat_map(|row| &row.cells).any(|cell| cell.starts_with(['O', 'o']));
    let mut grid = Grid { last_mover, turn, ..Grid::default() };
    for (row, number) in rows.iter().zip(1..) {
        let cell = |(cell, letter): (&String, char)| match cell.as_str() {
            "*" if stars_are_marks || !has_rings => {
                grid.marked.push(format!("{letter}{}", row.label.unwrap_or(number)));
                ".".to_owned()
            }
            "-" => ".".to_owned(),
            _ => cell.clone(),
        };
        let cells = row.cells.iter().zip(('a'..='z').cycle()).map(cell).collect();
        grid.rows.push(cells);
    }
    grid
}
