//! Titles, fields and comments between games, which wait for the next moves or the end of the file to show whose they are.

use super::draft::Draft;
use super::drawn_board::stated_turn;
use super::limits;
use super::source::Line;
use super::style::Style;
use crate::notation::tags::name_for;
use crate::record::notes::is_among;
use crate::{Notation, plain_text};

#[derive(Default)]
pub(super) struct LooseText {
    pub(super) fields: Vec<(String, String)>,
    pub(super) comments: Vec<String>,
    /// Each with whether it is dropped if its line turns out to be the title of a game.
    warnings: Vec<(String, bool)>,
    /// Whether it has anything that would head a game.
    pub(super) is_heading: bool,
    /// A line of one word, which is a mistyped move if the game goes on after it.
    pub(super) stray: Option<String>,
    bytes: usize,
}

impl LooseText {
    pub(super) fn add_comment(&mut self, text: &str) {
        self.add(text, None, None);
    }

    pub(super) fn add_field(&mut self, style: Style, line: Line<'_>, label: &str, value: &str) {
        let is_turn = stated_turn(style.sides, line.text).is_some();
        let may_count = label.eq_ignore_ascii_case("variant") || style.mentions_move(value) || is_turn;
        let warning = || (format!("{} is kept as a note, and does not count for the game", line.name()), false);
        // These two would change how the saved game is read.
        let name = name_for(label).filter(|name| !is_among(name, &["Variant", "FEN"]));
        self.add(if name.is_some() { value } else { line.text }, name, may_count.then(warning));
        self.is_heading = true;
    }

    pub(super) fn add_prose(&mut self, style: Style, line: Line<'_>, is_above_games: bool) {
        let text = plain_text(line.text);
        let is_apart = is_above_games || line.follows_blank || self.warnings.last().is_some_and(|it| it.1);
        // A turn, or a row of a board that was not read, may have been meant for the game.
        let is_row = text.contains(char::is_numeric) && text.chars().all(|c| "01-. ".contains(c));
        let may_be_title =
            is_apart && !is_row && !style.mentions_move(&text) && stated_turn(style.sides, &text).is_none();
        let warning = format!("{} is skipped: it is neither a list of moves nor a position", line.name());
        self.add(line.text, None, Some((warning, may_be_title)));
        (self.stray, self.is_heading) = (self.stray.take().or(is_one_word(&text).then_some(text)), true);
    }

    /// Once it is past the limits of a game, no more is kept.
    fn add(&mut self, text: &str, tag: Option<String>, warning: Option<(String, bool)>) {
        if !text.is_empty() && limits::check(self.bytes, self.fields.len() + self.comments.len(), 0).is_ok() {
            self.bytes += text.len() + tag.as_ref().map_or(0, String::len);
            self.warnings.extend(warning);
            match tag {
                Some(name) => self.fields.push((name, text.to_owned())),
                None => self.comments.push(text.to_owned()),
            }
        }
    }

    /// Gives it all to a game that `begins` under it, or else to one that it follows or interrupts.
    pub(super) fn hand_to<G: Notation>(&mut self, draft: &mut Draft<G>, begins: bool) {
        let LooseText { fields, comments, warnings, bytes, .. } = std::mem::take(self);
        if draft.count(bytes, fields.len()) {
            fields.iter().for_each(|(name, value)| draft.tags.add(name, value));
        }
        warnings.into_iter().filter(|(_, is_title)| !(begins && *is_title)).for_each(|(text, _)| draft.warn(text));
        if begins { draft.introduce(&comments) } else { comments.iter().for_each(|text| draft.comment(text)) }
    }
}

pub(super) fn is_one_word(text: &str) -> bool {
    text.contains(char::is_alphanumeric)
        && text.split_whitespace().filter(|it| it.contains(char::is_alphabetic)).count() <= 1
}
