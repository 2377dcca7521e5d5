//! A list of moves with no tags, and the text around it in its line.

use super::draft::Draft;
use super::source::offset;
use super::style::{Spelling, Style, is_number};
use super::tokens::{Token, Tokens};
use crate::{History, Notation, TextError, plain_text};

/// A run of this many moves is no name and no id.
const LONG_RUN: usize = 4;
/// Beside words, a shorter number is a year or a round and not a game.
const LONG_NUMBER: usize = 5;

/// A line, cut into its moves and the text around them.
#[derive(Clone, Copy, Default)]
pub(super) struct MoveList<'a> {
    pub(super) before: &'a str,
    pub(super) moves: &'a str,
    pub(super) after: &'a str,
    /// How many moves there seem to be, and the most in one word.
    pub(super) count: usize,
    pub(super) longest_run: usize,
}

impl<'a> MoveList<'a> {
    /// The part of `text` from the first word that looks like moves to the last, with the numbers and notes at its ends.
    pub(super) fn find(style: Style, text: &'a str) -> Option<MoveList<'a>> {
        let start = if style.has_numbers() { label_length(text) } else { 0 };
        let words = words(style, &text[start..]);
        let rest = MoveList { before: &text[..start], ..MoveList::whole(text[start..].trim(), words.len()) };
        if style.has_chance && rest.is_announced() && rest.count > 0 {
            return Some(rest);
        }
        let counts: Vec<usize> = words.iter().map(|word| style.moves_in(&plain_text(word))).collect();
        let (&longest_run, last) = (counts.iter().max()?, counts.iter().rposition(|&count| count > 0)?);
        // An id may look like a few moves, but other words stand between it and a long run.
        let run = counts.iter().position(|&count| count == longest_run && count >= LONG_RUN).unwrap_or(0);
        let apart = counts[..run].iter().rposition(|&count| count == 0).filter(|&at| !counts[..at].contains(&1));
        let first = (apart.unwrap_or(0)..).find(|&at| counts[at] > 0)?;
        // A short last word after single moves is a mistyped move.
        let is_slip = |word: &str| counts[last] == 1 && word.len() <= words[last].len() && text.ends_with(word);
        let next = words[last + 1..].iter().find(|word| !style.is_result(&plain_text(word)) && !is_slip(word));
        let from = words[..first].last().map_or(start, |word| offset(text, word) + word.len());
        // The punctuation of other words stays with them.
        let moves = text[from..next.map_or(text.len(), |word| offset(text, word))]
            .trim_start_matches(|c: char| from > 0 && !c.is_alphanumeric() && !c.is_whitespace() && c != '{')
            .trim_end_matches(|c: char| next.is_some() && !c.is_alphanumeric() && !"}).!?".contains(c));
        let (before, rest) = text.split_at(offset(text, moves));
        Some(MoveList { before, moves, after: &rest[moves.len()..], count: counts[first..].iter().sum(), longest_run })
    }

    /// All of `text`.
    pub(super) fn whole(text: &'a str, count: usize) -> MoveList<'a> {
        MoveList { moves: text, count, longest_run: 1, ..MoveList::default() }
    }

    /// One move among words is as likely a room or a name, and so is anything but one long number.
    pub(super) fn is_game(&self, style: Style) -> bool {
        let is_plain = self.is_announced() || !(self.is_labelled() || self.after.contains(char::is_alphabetic));
        let is_one_list = self.count == self.longest_run || (self.longest_run == 1 && self.before.ends_with(':'));
        let is_long = self.count >= LONG_NUMBER && is_one_list && !self.moves.contains('-');
        match () {
            () if self.before.to_lowercase().contains("legal moves") => false,
            () if style.has_chance && self.is_announced() => true,
            () if style.has_numbers() => is_long || (is_plain && !self.moves.contains(char::is_alphabetic)),
            () => is_plain || self.count > 1,
        }
    }

    pub(super) fn is_labelled(&self) -> bool {
        self.before.contains(char::is_alphabetic)
    }

    /// Whether the label says that moves follow, and nothing else does.
    fn is_announced(&self) -> bool {
        let label = plain_text(self.before).to_lowercase();
        label.trim_end().ends_with([':', '='])
            && ["moves", "transcript", "game "].iter().any(|word| label.contains(word))
            && !self.after.contains(char::is_alphabetic)
    }

    /// Whether the text beside the moves may have been meant as one.
    pub(super) fn has_doubtful_text(&self, style: Style) -> bool {
        let is_number_apart = style.has_numbers() && self.before.trim_end().ends_with([':', '：']);
        let after = self.after.split([';', '；', '%', '#', '{']).next().unwrap_or_default();
        let last = || words(style, self.moves).into_iter().rfind(|word| style.mentions_move(word));
        (after.contains(char::is_alphanumeric) && last().is_some_and(|word| style.moves_in(word) < 2))
            || (self.moves.is_empty() && after.contains(char::is_alphabetic))
            || style.mentions_move(after)
            || (style.mentions_move(self.before) && !is_number_apart)
    }
}

/// The length of `Game 1:` or `12: ` at the start of `text`.
fn label_length(text: &str) -> usize {
    let Some((label, rest)) = text.split_once([':', '：']) else { return 0 };
    let is_label = label.contains(char::is_alphabetic) || rest.starts_with(' ');
    if is_label && !label.contains(['{', ';', '#', '%']) { offset(text, rest) } else { 0 }
}

/// The words of `text` that may be moves or other text, as those of a link are. A result or a bullet is one.
fn words(style: Style, text: &str) -> Vec<&str> {
    let parts = |token| match token {
        Token::Word(word) if plain_text(word).trim_matches(['-', '?']).is_empty() => Vec::new(),
        Token::Word(word) if style.is_result(word) || !word.contains(char::is_alphanumeric) => vec![word],
        Token::Word(word) if style.spelling == Spelling::NumberPairs && style.moves_in(word) > 0 => vec![word],
        Token::Word(word) => style.between_signs(word).flat_map(|part| part.split(['/', '='])).collect(),
        _ => Vec::new(),
    };
    Tokens::bare(text, style).flat_map(parts).filter(|word| !word.is_empty()).collect()
}

/// Whether digits stand in columns, which differ in length unlike the groups of a list, or have points for thousands.
fn may_be_other_numbers(text: &str) -> bool {
    let cells = || text.split([',', '\t', '|']).map(str::trim).filter(|cell| !cell.is_empty());
    let (first, last) = (cells().next().map(str::len), cells().next_back().map(str::len));
    let is_uneven = last > first || cells().rev().skip(1).any(|cell| Some(cell.len()) != first);
    let has_thousands = text.split('.').all(is_number) && text.rsplit_once('.').is_some_and(|it| it.1.len() == 3);
    (cells().all(is_number) && is_uneven) || has_thousands
}

impl<G: Notation> Draft<G> {
    /// Plays a bare list.
    pub(super) fn take_list(&mut self, style: Style, text: &str) {
        if style.has_numbers() && G::MOVE_WIDTH.is_some() && may_be_other_numbers(text) {
            let advice = "write moves alike and with no points, or give a table a heading with a column `moves`";
            self.fail(TextError::new(format!("`{text:.24}` may be moves, columns or thousands; {advice}")));
        }
        let mut tokens = Tokens::bare(text, style);
        tokens.depth = self.branches.len();
        // A line may go on counting from anywhere, with no dot.
        self.last_number = first_number(style, text).map_or(self.last_number, |number| number.saturating_sub(1));
        while let Some(token) = self.next_token(&mut tokens) {
            self.take(token, &tokens);
        }
    }
}

/// The first move number of `text`. A 1 or a number with no dot counts only at the start.
pub(super) fn first_number(style: Style, text: &str) -> Option<usize> {
    Tokens::bare(text, style).enumerate().find_map(|(index, token)| match token {
        Token::Number(number) if number > 1 || (number == 1 && index == 0) => Some(number),
        Token::Word(word) if index == 0 && !style.has_numbers() => plain_text(word).parse().ok(),
        _ => None,
    })
}

impl<G: Notation> History<G> {
    /// Plays a list of moves, written as a file may have them. The error names the bad move and its number in
    /// the list, and leaves the game as it was.
    ///
    /// Spaces, commas, semicolons, hyphens and move numbers (`1.`, `1)`) may separate the moves, and so may nothing
    /// where they have a [fixed width](Notation::MOVE_WIDTH) or each ends in a number.
    /// A forced pass is filled in between moves, never after the last one.
    pub fn play_list(&mut self, text: &str) -> Result<(), TextError> {
        let (style, mut draft) = (Style::of(self.start()), Draft::new(self.clone()));
        let announced = MoveList::find(style, text).filter(|it| it.is_announced() && !it.has_doubtful_text(style));
        let has_text = text.contains(|c: char| !c.is_whitespace() && !c.is_ascii_digit() && !",.\"".contains(c));
        draft.take_list(style, &text[announced.map_or(0, |list| list.before.len())..]);
        if draft.written == 0 && has_text {
            draft.fail(TextError::new(format!("`{text:.24}` holds no move")));
        }
        draft.finish().map(|record| *self = record.history)
    }
}
