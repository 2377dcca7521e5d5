//! One line of a drawn board: a row of cells, the columns' labels or a border.

use super::drawn_board::MOST_ROWS;
use super::line::Rules;
use crate::Notation;
use crate::record::reader::style::{Spelling, is_number};

pub(super) struct Row {
    pub(super) label: Option<usize>,
    pub(super) cells: Vec<String>,
    /// The cell in square brackets.
    pub(super) played: Option<String>,
    /// What is written to the right.
    pub(super) beside: String,
}

impl Row {
    pub(super) fn is_like(&self, other: &Row) -> bool {
        self.cells.len().abs_diff(other.cells.len()) <= 1 && self.label.is_some() == other.label.is_some()
    }
}

/// How many columns `text` labels, if it counts through the letters or the digits.
pub(super) fn heading(text: &str) -> Option<usize> {
    let labels = text.bytes().filter(|byte| !b" \t|,".contains(byte)).map(|byte| byte.to_ascii_lowercase());
    let labels: Vec<u8> = labels.take(MOST_ROWS + 1).collect();
    let counts = |step: i16| labels.windows(2).all(|pair| i16::from(pair[1]) - i16::from(pair[0]) == step);
    let is_heading = (counts(1) && matches!(labels.first(), Some(b'a' | b'1' | b'0')))
        || (counts(-1) && labels.last() == Some(&b'1'));
    (is_heading && labels.len() >= 3).then_some(labels.len())
}

pub(crate) fn is_border(text: &str) -> bool {
    let is_line = |c: char| "+-=| ".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    text.chars().all(is_line) && text.contains(|c: char| c == '+' || c == '=' || !c.is_ascii())
}

/// `text` as a row of cells. Under a heading of so many `columns`, other text may follow them.
pub(super) fn row<G: Notation>(rules: &Rules<G>, text: &str, columns: Option<usize>) -> Option<Row> {
    let has_letters = matches!(rules.style.spelling, Spelling::Letters(_));
    let is_symbol = |c: char| {
        (rules.is_cell(c) && !c.is_ascii_digit()) || "_:bwBW".contains(c) || (has_letters && "01".contains(c))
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
    let text: String = text.chars().map(symbol).collect();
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
    if columns.is_some() && !has_letters && words.len() > 3 && words[1..].iter().all(|word| is_number(word)) {
        let cells = words[1..].iter().map(|&word| word.to_owned()).collect();
        let row = Row { label: None, cells, played: None, beside: String::new() };
        return words[0].chars().all(char::is_alphabetic).then_some(row);
    }
    let rest = words.first()?.trim_start_matches(|c: char| c.is_ascii_digit());
    let has_digit_cells =
        columns.is_none() && words[1..].iter().rev().skip(1).chain([&rest]).any(|word| word.contains(['0', '1']));
    let label = words[0][..words[0].len() - rest.len()].parse().ok().filter(|_| !has_digit_cells);
    words[0] = label.map_or(words[0], |_| rest.trim_start_matches(':'));
    words.retain(|word| !word.is_empty());
    // A piece may have its size after a colon: `X:L`.
    let is_sized = |word: &str| matches!(word.as_bytes(), [b'X' | b'O', b':', _]);
    let is_cells = |word: &&&str| is_sized(word) || (word.chars().all(is_symbol) && rules.style.moves_in(word) == 0);
    let count = words.iter().take_while(is_cells).count().min(columns.unwrap_or(usize::MAX));
    let count = count - usize::from(count > 1 && label.is_some() && words[count - 1].parse().ok() == label);
    let cells: Vec<String> = match &words[..count] {
        [run] => run.chars().map(String::from).collect(),
        cells => cells.iter().map(|&cell| cell.to_owned()).collect(),
    };
    let is_whole =
        columns.is_some() || words[count..].iter().all(|word| word.parse::<usize>().ok() == label && label.is_some());
    let is_short = cells.iter().map(String::len).sum::<usize>() <= rules.position_length() / 2 + 1 || columns.is_some();
    (cells.len() > 1 && is_whole && is_short).then(|| Row { label, cells, played, beside: words[count..].join(" ") })
}
