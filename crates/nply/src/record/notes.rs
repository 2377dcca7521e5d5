//! All that a record holds besides its moves and its players.

use super::cursor::Cursor;
use super::result;
use super::variations::Variations;
use crate::tags::{Tags, is_name_character};
use crate::{Outcome, Side};

/// The tags that a saved game takes from the record's own fields.
pub(super) const DERIVED_TAGS: [&str; 5] = ["Format", "Game", "First", "Second", "Position"];
/// The tags that tell how a game ended, and so hold for one ending only.
const ENDING_TAGS: [&str; 6] = ["Result", "Margin", "Score", "Termination", "Winner", "RE"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Notes {
    tags: Tags,
    resigned: Option<Side>,
    /// The number of moves and the last position for which the resignation and the [`ENDING_TAGS`] hold.
    ending: Option<(usize, String)>,
    pub(super) variations: Variations,
}

impl Notes {
    pub(super) fn new(game: &dyn Cursor, tags: Tags, resigned: Option<Side>, variations: Variations) -> Notes {
        let mut notes = Notes { tags, resigned, ending: None, variations };
        notes.variations.trim(game);
        notes.mark_ending(game);
        notes
    }

    pub(super) fn tags(&self, game: &dyn Cursor) -> Vec<(&str, &str)> {
        let is_stale = self.is_stale(game);
        self.tags.iter().filter(|(name, _)| !(is_stale && is_among(name, &ENDING_TAGS))).collect()
    }

    pub(super) fn tag(&self, game: &dyn Cursor, name: &str) -> Option<&str> {
        self.tags.get(&tag_name(name)).filter(|_| !(is_among(name, &ENDING_TAGS) && self.is_stale(game)))
    }

    /// Sets a tag, or removes it if there is no `value`.
    pub(super) fn set_tag(&mut self, game: &dyn Cursor, name: &str, value: Option<&str>) {
        self.forget_stale(game);
        match value {
            Some(value) if !is_among(name, &DERIVED_TAGS) => self.tags.set(&tag_name(name), value),
            _ => drop(self.tags.remove(&tag_name(name))),
        }
        self.mark_ending(game);
    }

    pub(super) fn resigned(&self, game: &dyn Cursor) -> Option<Side> {
        self.resigned.filter(|_| !self.is_stale(game))
    }

    /// The result by the moves or a resignation, as a saved game writes it.
    pub(super) fn played_result(&self, game: &dyn Cursor) -> &'static str {
        result::text(self.resigned(game).map(|side| Outcome::win(!side)).or(game.result()))
    }

    pub(super) fn set_resigned(&mut self, game: &dyn Cursor, side: Option<Side>) {
        if self.resigned(game) != side {
            self.forget_ending();
            self.resigned = side;
            self.mark_ending(game);
        }
    }

    /// Keeps the line `old` as a variation if anything is said about the part of it that `new` gives up.
    pub(super) fn carry_over(&mut self, old: &dyn Cursor, new: &dyn Cursor) {
        let shared = old.shared_plies(new);
        let fork = self.variations.follow(old).get(shared).copied();
        if shared < old.plies() && fork.is_some_and(|fork| !self.variations.nodes[fork].children.is_empty()) {
            self.variations.grow_as_main(old);
        }
        self.forget_stale(new);
    }

    fn is_stale(&self, game: &dyn Cursor) -> bool {
        self.ending.as_ref().is_some_and(|(plies, position)| *plies != game.plies() || *position != game.text())
    }

    fn forget_stale(&mut self, game: &dyn Cursor) {
        if self.is_stale(game) {
            self.forget_ending();
        }
    }

    fn forget_ending(&mut self) {
        ENDING_TAGS.iter().for_each(|name| drop(self.tags.remove(name)));
        (self.resigned, self.ending) = (None, None);
    }

    fn mark_ending(&mut self, game: &dyn Cursor) {
        let has_ending = self.resigned.is_some() || self.tags.iter().any(|(name, _)| is_among(name, &ENDING_TAGS));
        self.ending = has_ending.then(|| (game.plies(), game.text()));
    }
}

pub(super) fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// `name` as a file can hold it.
fn tag_name(name: &str) -> String {
    if name.is_empty() { "_".to_owned() } else { name.replace(|c| !is_name_character(c), "_") }
}
