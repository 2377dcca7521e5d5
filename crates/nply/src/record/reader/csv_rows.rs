//! CSV: a heading, then a game a row with its moves in one column.

use csv::{ReaderBuilder, StringRecord};

use super::bare::Rules;
use super::draft::Draft;
use super::limits::{self, MAX_BYTES, MAX_ITEMS};
use super::source::{Line, Source};
use crate::notation::tags::{Tags, name_for};
use crate::{History, Notation, TextError, plain_text};

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];
const LONGEST_HEADING: usize = 16 << 10;

pub(super) struct CsvRows {
    delimiter: u8,
    names: Vec<String>,
    /// The column of moves.
    moves: usize,
}

pub(super) enum Row<G: Notation> {
    Game(Box<Draft<G>>),
    /// It has neither moves nor a position, like a row of totals.
    Text,
    /// It has only delimiters, or repeats the heading.
    Blank,
}

impl CsvRows {
    /// The table that `line` heads: one of its columns is named for moves, or holds a game in the first row `below`.
    pub(super) fn headed_by<G: Notation>(rules: &Rules<G>, line: Line<'_>, mut below: Source<'_>) -> Option<CsvRows> {
        let (style, text) = (rules.style, Some(line.text).filter(|text| text.len() <= LONGEST_HEADING)?);
        let delimiter = DELIMITERS.into_iter().max_by_key(|&mark| text.matches(char::from(mark)).count())?;
        if !text.contains(char::from(delimiter)) || !text.contains(char::is_alphabetic) {
            return None;
        }
        let names: Vec<String> = record(delimiter, text).0.iter().map(|name| name.trim().to_owned()).collect();
        // Skips empty rows, and the rule under a heading in Markdown.
        for _ in 0..3 {
            if { below }.bare_line()?.text.contains(char::is_alphanumeric) {
                break;
            }
            below.bare_line();
        }
        below.skip_space();
        let cells = record(delimiter, &below.rest[..below.rest.floor_char_boundary(LONGEST_HEADING)]).0;
        let cell = |index: usize| cells.get(index).unwrap_or_default();
        let is_named = |index: usize| ["moves", "transcript"].iter().any(|it| names[index].to_lowercase().contains(it));
        let length = |index: usize| rules.trial(cell(index)).moves;
        let columns = (0..names.len()).filter(|&index| is_named(index) || (length(index) > 1 && !style.has_numbers()));
        let moves = columns.max_by_key(|&index| (is_named(index), length(index), cell(index).len()))?;
        // Columns may be called `p1` and `p2`, but a row with a legal move is no heading.
        let has_move = names.iter().any(|name| rules.trial(name).moves > 0);
        let is_list = !style.has_numbers() && cells.iter().all(|cell| style.moves_in(&plain_text(cell.trim())) == 1);
        (!has_move && !is_list && cells.len() > 1).then_some(CsvRows { delimiter, names, moves })
    }

    /// The row that starts `source`. `None`, with nothing taken, if the line has one cell and so is no row.
    pub(super) fn read<G: Notation>(&self, rules: &Rules<G>, source: &mut Source<'_>) -> Option<Row<G>> {
        // A row may start with a tab, so only whole lines are skipped.
        let space = source.rest.len() - source.rest.trim_start().len();
        let mut start = *source;
        start.take(source.rest[..space].rfind('\n').map_or(0, |at| at + 1));
        let (cells, length) = self.record_within_limits(start.rest);
        let text = start.rest[..length].trim_end();
        if cells.len() < 2 {
            return None;
        }
        *source = start;
        let is_quote_open =
            text.contains('\n') && (text.matches('"').count() % 2 == 1 || cells.len() > self.names.len());
        let failure = if is_quote_open {
            Some(TextError::new("a quote in the row is never closed"))
        } else if length > MAX_BYTES {
            Some(limits::too_long())
        } else if cells.len() > MAX_ITEMS {
            Some(limits::too_many())
        } else {
            let has_extra = cells.iter().skip(self.names.len()).any(|cell| !cell.trim().is_empty());
            has_extra.then(|| TextError::new("the row has more cells than the heading; put quotes around a list"))
        };
        source.take(if is_quote_open { 0 } else { text.len() });
        if is_quote_open || length > MAX_BYTES || cells.len() > MAX_ITEMS {
            source.take_to_line_end();
        }
        let mut draft = match failure {
            Some(failure) => Draft::from(&rules.start, Err(failure)),
            None if !text.contains(char::is_alphanumeric) || cells.iter().map(str::trim).eq(&self.names) => {
                return Some(Row::Blank);
            }
            None => match self.game(rules, &cells) {
                Some(draft) => draft,
                None => return Some(Row::Text),
            },
        };
        draft.failure = draft.failure.map(|error| start.locate(&error));
        Some(Row::Game(Box::new(Draft { is_complete: true, ..draft })))
    }

    /// The first record of `text`, or as much of it as shows that it is past a limit.
    fn record_within_limits(&self, text: &str) -> (StringRecord, usize) {
        let short = record(self.delimiter, &text[..text.floor_char_boundary(LONGEST_HEADING)]);
        if short.1 + char::MAX.len_utf8() < LONGEST_HEADING {
            return short;
        }
        let text = &text[..text.floor_char_boundary(MAX_BYTES + char::MAX.len_utf8())];
        let end = text.match_indices(char::from(self.delimiter)).nth(MAX_ITEMS).map_or(text.len(), |(at, _)| at);
        record(self.delimiter, &text[..end])
    }

    fn game<G: Notation>(&self, rules: &Rules<G>, cells: &StringRecord) -> Option<Draft<G>> {
        let moves = cells.get(self.moves).unwrap_or_default().trim();
        let (mut tags, mut unnamed) = (Tags::default(), Vec::new());
        let others = self.names.iter().zip(cells.iter().map(str::trim)).enumerate();
        for (_, (label, cell)) in others.filter(|(at, (_, cell))| *at != self.moves && !cell.is_empty()) {
            // A position in another column is the start if the moves can be played from it.
            let position = History::<G>::parse_start(cell).ok().filter(|_| tags.get("Position").is_none());
            let is_start = position.is_some_and(|it| moves.is_empty() || rules.trial_from(&it, moves).is_legal);
            match name_for(label) {
                _ if is_start => tags.add("Position", cell),
                Some(name) if !["Position", "Fen", "FEN"].contains(&name.as_str()) => {
                    tags.add(&name, &cell.replace('\n', " "));
                }
                _ => unnamed.push(format!("{label}: {cell}")),
            }
        }
        if moves.is_empty() && tags.get("Position").is_none() {
            return None;
        }
        let mut draft = Draft::with_tags(&rules.start, tags);
        draft.introduce(&unnamed);
        draft.take_list(rules.style, moves);
        Some(draft)
    }
}

/// The first record of `text`, over as many lines as its quotes hold it, and its length in bytes.
fn record(delimiter: u8, text: &str) -> (StringRecord, usize) {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).buffer_capacity(512);
    let (mut reader, mut cells) = (builder.from_reader(text.as_bytes()), StringRecord::new());
    // It fails only on bytes that are not UTF-8.
    let length = reader.read_record(&mut cells).map_or(0, |_| reader.position().byte() as usize);
    (cells, length)
}
