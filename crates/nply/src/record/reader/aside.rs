//! Text between moves, which waits for the next moves or the end of the file to show whose it is.

use super::content::Rules;
use super::draft::{Draft, joined};
use super::grid::stated_turn;
use super::scan::Line;
use crate::record::notes::is_among;
use crate::record::tags::name_for;
use crate::{Side, TextError};

#[derive(Default)]
pub(super) struct Aside {
    fields: Vec<(String, String)>,
    pub(super) comments: Vec<String>,
    warnings: Vec<String>,
    /// The warnings that are dropped if their lines turn out to be the title of a game.
    unless_titles: Vec<String>,
    has_prose: bool,
    /// A line of one word, which is a mistyped move if the game goes on after it.
    pub(super) stray: Option<String>,
    /// Who is to move on the next board.
    pub(super) turn: Option<Side>,
}

impl Aside {
    pub(super) fn has_fields(&self) -> bool {
        !self.fields.is_empty()
    }

    /// Whether it has anything that would head a game.
    pub(super) fn is_heading(&self) -> bool {
        self.has_prose || self.has_fields()
    }

    pub(super) fn add_field(&mut self, rules: &Rules, line: &Line, label: &str, value: &str) {
        self.turn = stated_turn(&*rules.start, &line.text).or(self.turn);
        if label.eq_ignore_ascii_case("variant") || rules.shapes.mentions_move(value) {
            self.warnings.push(format!("{} is kept as a note, and does not count for the game", line.name()));
        }
        self.fields.push((label.to_owned(), line.restored(value)));
    }

    pub(super) fn add_prose(&mut self, rules: &Rules, line: &Line, is_above_games: bool) {
        let (text, turn) = (line.restored(&line.text), stated_turn(&*rules.start, &line.text));
        let is_apart = is_above_games || line.follows_blank || turn.is_some() || !self.unless_titles.is_empty();
        let may_be_title = is_apart && !rules.shapes.mentions_move(&text);
        let warnings = if may_be_title { &mut self.unless_titles } else { &mut self.warnings };
        warnings.push(format!("{} is skipped: it is neither a list of moves nor a position", line.name()));
        let words = text.split(' ').filter(|word| word.contains(char::is_alphabetic)).count();
        if self.stray.is_none() && words <= 1 && text.contains(char::is_alphanumeric) {
            self.stray = Some(text.clone());
        }
        (self.turn, self.has_prose) = (turn.or(self.turn), true);
        self.comments.push(text);
    }

    /// Gives it all to a game that `begins` under it, or else to one that it follows or interrupts.
    pub(super) fn hand_to(&mut self, draft: &mut Draft, begins: bool) {
        let Aside { fields, mut comments, warnings, unless_titles, .. } = std::mem::take(self);
        for (label, value) in fields {
            // These two would change how the saved game is read.
            match name_for(&label).filter(|name| !is_among(name, &["Variant", "FEN"])) {
                Some(name) => draft.tags.add(&name, &value),
                None => comments.push(format!("{label}: {value}")),
            }
        }
        if begins {
            draft.replay.introduce(&comments);
        } else {
            comments.iter().for_each(|text| draft.replay.comment(text));
        }
        draft.replay.warnings.extend(warnings.into_iter().chain(unless_titles.into_iter().filter(|_| !begins)));
    }

    /// For a file with no game: an error if any of its text may have been meant as one.
    pub(super) fn without_game(&mut self, rules: &Rules) -> Option<TextError> {
        let Aside { comments, warnings, .. } = std::mem::take(self);
        let commented = || comments.iter().find(|text| rules.shapes.mentions_move(text));
        let reason = joined(&warnings).or_else(|| commented().map(|text| format!("`{text:.24}` is a comment")))?;
        Some(TextError::new(format!("no game was found; {reason}")))
    }
}
