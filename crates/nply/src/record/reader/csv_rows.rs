//! CSV: a heading, then a game a row with its moves in one column.

use csv::{ReaderBuilder, StringRecord};

use super::draft::Draft;
use super::limits::MAX_BYTES;
use super::loose_text::LooseText;
use super::parts::Rules;
use super::source::{Format, Line, Source};
use crate::notation::tags::name_for;
use crate::record::notes::is_among;
use crate::{History, Notation, TextError, plain_text};

const DELIMITERS: [u8; 4] = *b",;\t|";
const LONGEST_HEADING: usize = 16 << 10;

pub(super) struct CsvRows {
    delimiter: u8,
    names: Vec<String>,
    /// The column of moves.
    moves: usize,
}

impl CsvRows {
    /// The table that `line` heads: one of its columns is named for moves, or holds a game in the first row `below`.
    pub(super) fn headed_by<G: Notation>(rules: &Rules<G>, line: Line<'_>, mut below: Source<'_>) -> Option<CsvRows> {
        let (style, text) = (rules.style, Some(line.text).filter(|text| text.len() <= LONGEST_HEADING)?);
        let delimiter = DELIMITERS.into_iter().max_by_key(|&mark| text.matches(char::from(mark)).count())?;
        Some(text).filter(|text| text.contains(char::from(delimiter)) && text.contains(char::is_alphabetic))?;
        let names: Vec<String> =
            record(delimiter, text, LONGEST_HEADING).0.iter().map(|it| it.trim().to_owned()).collect();
        // Empty rows may come first, and the rule under a heading in Markdown.
        let first =
            std::iter::from_fn(|| below.bare_line()).take(4).find(|it| it.text.contains(char::is_alphanumeric))?;
        let cells = record(delimiter, first.start.rest, LONGEST_HEADING).0;
        let cell = |index: usize| cells.get(index).unwrap_or_default();
        let is_named = |index: usize| ["moves", "transcript"].iter().any(|it| names[index].to_lowercase().contains(it));
        let length = |text: &str| rules.trial(&rules.start, text).moves;
        let columns = (0..names.len()).filter(|&at| is_named(at) || (length(cell(at)) > 1 && !style.has_numbers()));
        let moves = columns.max_by_key(|&at| (is_named(at), length(cell(at)), cell(at).len()))?;
        // Columns may be called `p1` and `p2`, but a row with a legal move is no heading.
        let has_move = names.iter().any(|name| length(name) > 0);
        let is_list = !style.has_numbers() && cells.iter().all(|cell| style.moves_in(&plain_text(cell.trim())) == 1);
        (!has_move && !is_list && cells.len() > 1).then_some(CsvRows { delimiter, names, moves })
    }

    /// Takes rows up to the next game, unless a line of one cell comes first. Those with other text become `loose`.
    pub(super) fn read<G: Notation>(
        &self,
        rules: &Rules<G>,
        source: &mut Source<'_>,
        loose: &mut LooseText,
    ) -> Option<Draft<G>> {
        while source.format()? == Format::Bare {
            // A row may start with a tab, so only whole lines are skipped.
            let (mut start, space) = (*source, source.rest.len() - source.rest.trim_start().len());
            start.take(source.rest[..space].rfind('\n').map_or(0, |at| at + 1));
            let (cells, text) = record(self.delimiter, start.rest, MAX_BYTES + char::MAX.len_utf8());
            if cells.len() < 2 || text.is_empty() || text.starts_with(['%', '#']) {
                return None;
            }
            let mut draft = rules.draft();
            (*source, draft.line) = (start, Some(start.line));
            if text.contains('\n') && (text.matches('"').count() % 2 == 1 || cells.len() > self.names.len()) {
                draft.fail(TextError::new("a quote in the row is never closed"));
            }
            if !draft.count(text.len(), cells.len()) {
                source.take_while(|c| c != '\n');
                return Some(draft);
            }
            source.take(text.len());
            if text.contains(char::is_alphanumeric) && !cells.iter().map(str::trim).eq(&self.names) {
                if self.fill(rules, &mut draft, &cells) {
                    return Some(draft);
                }
                loose.add_prose(rules.style, Line { text, start, follows_blank: false }, false);
            }
        }
        None
    }

    /// Returns whether the row is a game. One of totals, say, has neither moves nor a position.
    fn fill<G: Notation>(&self, rules: &Rules<G>, draft: &mut Draft<G>, cells: &StringRecord) -> bool {
        if cells.iter().skip(self.names.len()).any(|cell| !cell.trim().is_empty()) {
            draft.fail(TextError::new("the row has more cells than the heading; put quotes around a list"));
        }
        let moves = cells.get(self.moves).unwrap_or_default().trim();
        let others = self.names.iter().zip(cells.iter().map(str::trim)).enumerate();
        for (_, (label, cell)) in others.filter(|(at, (_, cell))| *at != self.moves && !cell.is_empty()) {
            // A position in another column is the start if the moves can be played from it.
            let position = History::<G>::parse_start(cell).ok().filter(|_| draft.tags.get("Position").is_none());
            let is_start = position.is_some_and(|it| moves.is_empty() || rules.trial(it.position(), moves).is_legal);
            match name_for(label).filter(|name| !is_among(name, &["Position", "FEN"])) {
                _ if is_start => draft.tags.add("Position", cell),
                Some(name) => draft.tags.add(&name, &cell.replace('\n', " ")),
                None => draft.comment(&format!("{label}: {cell}")),
            }
        }
        let has_game = !moves.is_empty() || draft.tags.get("Position").is_some() || draft.failure.is_some();
        draft.apply_tags();
        draft.take_list(rules.style, moves);
        has_game
    }
}

/// The cells and the text of the first record, over as many lines as its quotes hold it, within so many `bytes`.
fn record(delimiter: u8, text: &str, bytes: usize) -> (StringRecord, &str) {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).buffer_capacity(512);
    let mut reader = builder.from_reader(&text.as_bytes()[..text.floor_char_boundary(bytes)]);
    let mut cells = StringRecord::new();
    // It fails only on bytes that are not UTF-8.
    let length = reader.read_record(&mut cells).map_or(0, |_| reader.position().byte() as usize);
    (cells, if length > MAX_BYTES { &text[..length] } else { text[..length].trim_end() })
}
