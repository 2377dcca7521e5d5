//! Titles, fields and comments between games, which wait for the next moves or the end of the file to show whose they are.

use super::bare::stated_turn;
use super::draft::{Draft, Warnings};
use super::limits::{self, MAX_BYTES, MAX_ITEMS};
use super::source::Line;
use super::style::Style;
use crate::notation::tags::name_for;
use crate::record::notes::is_among;
use crate::{Notation, Side, TextError, plain_text};

#[derive(Default)]
pub(super) struct LooseText {
    fields: Vec<(String, String)>,
    comments: Vec<String>,
    warnings: Warnings,
    /// The warnings that are dropped if their lines turn out to be the title of a game.
    unless_titles: Warnings,
    has_titles: bool,
    has_prose: bool,
    /// The lines and bytes so far. Past the limits of a game, no more is kept.
    size: (usize, usize),
    /// A line of one word, which is a mistyped move if the game goes on after it.
    pub(super) stray: Option<String>,
    /// Who is to move on the next board.
    pub(super) turn: Option<Side>,
}

impl LooseText {
    pub(super) fn is_empty(&self) -> bool {
        self.size.0 == 0
    }

    pub(super) fn has_fields(&self) -> bool {
        !self.fields.is_empty()
    }

    /// Whether it has anything that would head a game.
    pub(super) fn is_heading(&self) -> bool {
        self.has_prose || self.has_fields()
    }

    pub(super) fn excess(&self) -> Option<TextError> {
        (self.size.0 > MAX_ITEMS).then(limits::too_many).or_else(|| (self.size.1 > MAX_BYTES).then(limits::too_long))
    }

    fn has_room_for(&mut self, text: &str) -> bool {
        self.size = (self.size.0 + 1, self.size.1 + text.len());
        self.size.0 <= MAX_ITEMS && self.size.1 <= MAX_BYTES
    }

    pub(super) fn add_comment(&mut self, text: &str) {
        if self.has_room_for(text) {
            self.comments.push(text.to_owned());
        }
    }

    pub(super) fn add_field(&mut self, style: Style, line: Line<'_>, label: &str, value: &str) {
        if self.has_room_for(line.text) {
            self.turn = stated_turn(style.sides, line.text).or(self.turn);
            if label.eq_ignore_ascii_case("variant") || style.mentions_move(value) {
                self.warnings.add(format!("{} is kept as a note, and does not count for the game", line.name()));
            }
            self.fields.push((label.to_owned(), value.to_owned()));
        }
    }

    pub(super) fn add_prose(&mut self, style: Style, line: Line<'_>, is_above_games: bool) {
        let (text, turn) = (plain_text(line.text), stated_turn(style.sides, line.text));
        let is_apart = is_above_games || line.follows_blank || turn.is_some() || self.has_titles;
        let may_be_title = is_apart && !style.mentions_move(&text);
        let warnings = if may_be_title { &mut self.unless_titles } else { &mut self.warnings };
        warnings.add(format!("{} is skipped: it is neither a list of moves nor a position", line.name()));
        let words = text.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count();
        if self.stray.is_none() && words <= 1 && text.contains(char::is_alphanumeric) {
            self.stray = Some(text);
        }
        (self.turn, self.has_prose, self.has_titles) = (turn.or(self.turn), true, self.has_titles || may_be_title);
        self.add_comment(line.text);
    }

    /// Gives it all to a game that `begins` under it, or else to one that it follows or interrupts.
    pub(super) fn hand_to<G: Notation>(&mut self, draft: &mut Draft<G>, begins: bool) {
        self.excess().into_iter().for_each(|error| draft.fail(error));
        let LooseText { fields, mut comments, warnings, unless_titles, .. } = std::mem::take(self);
        for (label, value) in fields {
            // These two would change how the saved game is read.
            match name_for(&label).filter(|name| !is_among(name, &["Variant", "FEN"])) {
                Some(name) if draft.count_items(1) => draft.tags.add(&name, &value),
                _ => comments.push(format!("{label}: {value}")),
            }
        }
        draft.warnings.append(warnings);
        if begins {
            draft.introduce(&comments);
        } else {
            comments.iter().for_each(|text| draft.comment(text));
            draft.warnings.append(unless_titles);
        }
    }

    /// For a file with no game: an error if any of its text may have been meant as one.
    pub(super) fn without_game(self, style: Style) -> Option<TextError> {
        let commented = || self.comments.iter().find(|text| style.mentions_move(text));
        let reason = self.warnings.text().or_else(|| commented().map(|text| format!("`{text:.24}` is a comment")));
        self.excess().or(reason.map(|reason| TextError::new(format!("no game was found; {reason}"))))
    }
}
