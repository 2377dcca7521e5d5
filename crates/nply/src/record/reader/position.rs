//! A position within a line, which may have a label before it and moves or a note after it.

use super::move_list::MoveList;
use super::parts::{Part, Rules, WRAPPING};
use super::source::offset;
use super::style::{Style, is_number};
use crate::notation::text::plain_char;
use crate::{History, Notation, plain_text};

/// The most words of a label before a position, and of a position.
const LABEL_WORDS: usize = 6;
const POSITION_WORDS: usize = 80;

/// What a game's positions look like, by the text of its start.
struct Cells {
    /// In lower case, and with those that any game may use.
    symbols: String,
    length: usize,
}

impl Cells {
    fn of(start: &str) -> Cells {
        // A side's name has letters that any title has as well.
        let words =
            start.split(' ').enumerate().filter(|(at, word)| *at == 0 || !word.chars().all(char::is_alphabetic));
        let symbols = words.map(|(_, word)| word).chain(["xo-.*"]).collect::<String>().to_lowercase();
        Cells { symbols, length: start.replace(' ', "").len() }
    }

    fn has(&self, symbol: char) -> bool {
        self.symbols.contains(plain_char(symbol).to_ascii_lowercase())
    }

    fn make_up(&self, text: &str) -> bool {
        !text.is_empty() && text.chars().all(|c| c.is_whitespace() || self.has(c))
    }

    /// Whether `text` is an attempt at a position: long enough, and mostly cells, but not all the same.
    fn resemble(&self, style: Style, text: &str) -> bool {
        let all: Vec<char> = text.chars().filter(|c| !c.is_whitespace()).collect();
        let is_mostly_cells = 3 * all.iter().filter(|&&c| self.has(c)).count() > 2 * all.len();
        // Where cells and moves both have digits, only a position's own punctuation tells them apart.
        let has_moves = style.mentions_move(text) || (self.has('1') && text.contains(char::is_numeric));
        let is_list = has_moves && !text.contains(|c: char| self.has(c) && !c.is_alphanumeric() && !",.-*".contains(c));
        is_mostly_cells && 2 * all.len() >= self.length.min(20) && all.iter().any(|&c| c != all[0]) && !is_list
    }
}

impl<G: Notation> Rules<G> {
    /// The position in `text` and what stands around it, or why an attempt at one fails.
    pub(super) fn position_in<'a>(&self, text: &'a str) -> Option<Part<'a, G>> {
        let cells = Cells::of(&self.start.position_text());
        let parse = |text: &str| {
            let (text, spaced) = (plain_text(text), plain_text(text).replace([',', ';', '"'], " "));
            History::parse_start(&text).or_else(|error| History::parse_start(&spaced).or(Err(error)))
        };
        let head = &text[..text.floor_char_boundary(8 * cells.length + 256)];
        let divides = |c: char| c.is_whitespace() || ",;|\"`:=".contains(plain_char(c));
        let words = head.split(divides).filter(|word| !word.is_empty());
        let is_label = |label: &str| !cells.make_up(label) || is_number(label.trim_end().trim_end_matches('.'));
        for from in words.clone().take(LABEL_WORDS).map(|word| offset(text, word)).filter(|&at| is_label(&text[..at])) {
            // Moves may follow a position of the usual length with no space.
            let joined = head[from..].char_indices().filter(|(_, c)| !c.is_whitespace()).nth(cells.length);
            let ends = words.clone().map(|word| offset(text, word) + word.len()).filter(|&end| end > from);
            let ends: Vec<_> = joined.map(|it| from + it.0).into_iter().chain(ends.take(POSITION_WORDS)).collect();
            // The longest that is a position, so that none of it is taken for a move.
            for &end in ends.iter().rev() {
                let next = head[end..].split([';', ',']).next().unwrap_or_default().split_whitespace().next();
                let is_cut = next.is_some_and(|next| cells.make_up(next) && self.style.moves_in(next) == 0);
                if let Some(position) = parse(&text[from..end]).ok().filter(|_| !is_cut) {
                    let list = self.after_position(position.position(), text[end..].trim_start_matches(WRAPPING));
                    return Some(Part::Position(Ok(position), MoveList { before: &text[..from], ..list }));
                }
            }
        }
        let whole = text.split(';').next()?;
        let attempts = [whole, whole.split_once(':').map_or("", |(_, labelled)| labelled)];
        let error = parse(attempts.into_iter().find(|text| cells.resemble(self.style, text))?).err()?;
        Some(Part::Position(Err(error), MoveList::default()))
    }

    /// The moves in the `text` that follows a position, and what else it has.
    fn after_position<'a>(&self, position: &G, text: &'a str) -> MoveList<'a> {
        // A short number after a semicolon is a score, and so is a move before a colon.
        let is_score = text.strip_prefix(';').is_some_and(|note| self.style.has_numbers() && note.trim().len() <= 2);
        let found = MoveList::find(self.style, text).filter(|list| !list.is_labelled() && !list.after.starts_with(':'));
        let fit = self.trial(position, text);
        let list = found.or(fit.is_legal.then(|| MoveList::whole(text, fit.moves))).filter(|_| !is_score);
        list.unwrap_or(MoveList { after: text, ..MoveList::default() })
    }
}
