//! Tables with a heading, a game a row, and the moves in one column.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::content::Rules;
use super::draft::{Dialect, Draft};
use super::movetext::trial;
use super::scan::{Line, Scanner};
use super::shapes::Shapes;
use super::transcript::{DELIMITERS, words};
use crate::plain_text;
use crate::record::tags::{Tags, name_for};

/// The most bytes of a heading, and of a cell beyond its first line.
const LONGEST_CELL: usize = 4096;

pub(super) struct Table {
    reader: Reader,
    names: Vec<String>,
    /// The column of moves.
    moves: usize,
}

pub(super) enum Row {
    Game(Box<Draft>),
    /// It has neither moves nor a position, like a row of totals.
    Empty,
}

impl Table {
    /// The table that `line` heads, if the row under it has a column of moves.
    pub(super) fn headed_by(rules: &Rules, line: &Line, mut below: Scanner) -> Option<Table> {
        let (shapes, line) = (&rules.shapes, Some(line).filter(|line| line.text.len() <= LONGEST_CELL)?);
        let delimiter = DELIMITERS.into_iter().max_by_key(|&mark| line.text.matches(mark).count())?;
        let is_data = |text: &str| line.text.contains(delimiter) && text.contains(char::is_alphanumeric);
        let first = std::iter::from_fn(|| below.next_text()).take(3).find(|next| is_data(&next.text))?;
        let count = |cell: &str| moves_in(shapes, cell);
        if !first.text.contains(delimiter) || (count(&first.text) == 0 && !line.text.to_lowercase().contains("moves")) {
            return None;
        }
        let mut reader = ReaderBuilder::new().delimiter(delimiter as u8).build();
        let (names, cells) = (row(&mut reader, &line.text).0, row(&mut reader, &first.text).0);
        let is_named =
            |index: usize| ["moves", "transcript"].iter().any(|word| names[index].to_lowercase().contains(word));
        let is_game =
            |index: usize| trial(shapes, &*rules.start, &plain_text(&cells[index])).lead > 1 && !shapes.is_vague();
        let columns = (0..names.len().min(cells.len())).filter(|&index| is_named(index) || is_game(index));
        let moves = columns.max_by_key(|&index| (is_named(index), count(&cells[index])))?;
        // Columns may be called `p1` and `p2`, but a row with a legal move is no heading.
        let has_move = names.iter().any(|name| trial(shapes, &*rules.start, name).lead > 0);
        let is_heading = !has_move && (is_named(moves) || !shapes.mentions_move(&line.text));
        (is_heading && cells.len() <= names.len() && !is_list(shapes, &cells, moves)).then_some(Table {
            reader,
            names,
            moves,
        })
    }

    /// The row that starts at `line`, unless the table has ended. The row is taken from `scanner`.
    pub(super) fn read<'a>(
        &mut self,
        rules: &Rules,
        dialect: Dialect,
        line: &Line<'a>,
        scanner: &mut Scanner<'a>,
    ) -> Option<Row> {
        let (shapes, start) = (&rules.shapes, &*rules.start);
        let physical = line.onwards.lines().next().unwrap_or_default();
        // A cell in quotes may go on over some lines. The bound keeps a stray quote from swallowing the file.
        let reach = if physical.matches('"').count() % 2 == 1 { physical.len() + LONGEST_CELL } else { physical.len() };
        let (cells, length) = row(&mut self.reader, &line.onwards[..line.onwards.floor_char_boundary(reach)]);
        let moves = plain_text(cells.get(self.moves)?);
        let is_row = (2..=self.names.len()).contains(&cells.len()) && !is_list(shapes, &cells, self.moves);
        if !is_row || cells == self.names || (moves.is_empty() && !line.text.contains(char::is_alphanumeric)) {
            return None;
        }
        *scanner = Scanner { rest: line.onwards, number: line.number };
        scanner.skip_to(&line.onwards[line.onwards[..length].trim_end().len()..]);

        let (mut tags, mut unnamed, mut is_doubtful) = (Tags::default(), Vec::new(), false);
        for (_, (label, cell)) in
            self.names.iter().zip(&cells).enumerate().filter(|(at, (_, cell))| *at != self.moves && !cell.is_empty())
        {
            // A position in another column is the start if the moves can be played from it.
            let position = start.set_up(cell).ok().filter(|_| tags.get("Position").is_none());
            let is_start = position.is_some_and(|it| moves.is_empty() || trial(shapes, &*it, &moves).is_legal);
            is_doubtful |= cell.lines().skip(1).any(|line| shapes.mentions_move(line));
            match name_for(label) {
                _ if is_start => tags.add("Position", cell),
                Some(name) if !["Position", "Fen", "FEN"].contains(&name.as_str()) => tags.add(&name, cell),
                _ => unnamed.push(format!("{label}: {cell}")),
            }
        }
        if moves.is_empty() && tags.get("Position").is_none() {
            return Some(Row::Empty);
        }
        let mut draft = Draft::with_tags(start, tags, dialect);
        unnamed.iter().for_each(|text| draft.replay.comment(text));
        for part in (Scanner { rest: &moves, number: 1 }) {
            draft.replay.feed(shapes, &part.text, &part.comments);
        }
        if is_doubtful {
            draft.replay.warnings.push(format!("a cell of several lines from {} may hold moves", line.name()));
        }
        Some(Row::Game(Box::new(Draft { is_complete: true, ..draft })))
    }
}

fn moves_in(shapes: &Shapes, cell: &str) -> usize {
    words(shapes, &plain_text(cell)).map(|word| word.moves).sum()
}

/// Whether `cells` are a list of moves with commas, and so no row of a table that has its moves in one `column`.
fn is_list(shapes: &Shapes, cells: &[String], column: usize) -> bool {
    let single = |cell: &&String| moves_in(shapes, cell) == 1;
    !shapes.is_vague() && single(&&cells[column]) && cells.iter().filter(single).count() > 1
}

/// The cells of the first row of `text`, and how many bytes it takes.
fn row(reader: &mut Reader, text: &str) -> (Vec<String>, usize) {
    let (mut cells, mut cell, mut buffer, mut at) = (Vec::new(), Vec::new(), [0; 256], 0);
    reader.reset();
    loop {
        let (result, read, written) = reader.read_field(&text.as_bytes()[at..], &mut buffer);
        cell.extend(&buffer[..written]);
        at += read;
        match result {
            ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
            ReadFieldResult::End => return (cells, at),
            ReadFieldResult::Field { record_end } => {
                cells.push(String::from_utf8_lossy(&std::mem::take(&mut cell)).trim().to_owned());
                if record_end {
                    return (cells, at);
                }
            }
        }
    }
}
