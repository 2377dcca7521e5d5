//! All that a record holds besides its moves and its players.

use super::result;
use super::variations::Variations;
use crate::notation::tags::{Tags, is_name_character};
use crate::{History, Notation, Outcome, Side};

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
    pub(super) fn new<G: Notation>(
        game: &History<G>,
        tags: Tags,
        resigned: Option<Side>,
        variations: Variations,
    ) -> Notes {
        let mut notes = Notes { tags, resigned, ending: None, variations };
        notes.variations.trim(game);
        notes.mark_ending(game);
        notes
    }

    pub(super) fn tags<G: Notation>(&self, game: &History<G>) -> Vec<(&str, &str)> {
        let is_stale = self.is_stale(game);
        self.tags.iter().filter(|(name, _)| !(is_stale && is_among(name, &ENDING_TAGS))).collect()
    }

    pub(super) fn tag<G: Notation>(&self, game: &History<G>, name: &str) -> Option<&str> {
        self.tags.get(&tag_name(name)).filter(|_| !(is_among(name, &ENDING_TAGS) && self.is_stale(game)))
    }

    /// Sets a tag, or removes it if there is no `value`.
    pub(super) fn set_tag<G: Notation>(&mut self, game: &History<G>, name: &str, value: Option<&str>) {
        self.forget_stale(game);
        match value {
            Some(value) if !is_among(name, &DERIVED_TAGS) => self.tags.set(&tag_name(name), value),
            _ => drop(self.tags.remove(&tag_name(name))),
        }
        self.mark_ending(game);
    }

    pub(super) fn resigned<G: Notation>(&self, game: &History<G>) -> Option<Side> {
        self.resigned.filter(|_| !self.is_stale(game))
    }

    /// The result by the moves or a resignation, as a saved game writes it.
    pub(super) fn played_result<G: Notation>(&self, game: &History<G>) -> &'static str {
        result::text(self.resigned(game).map(|side| Outcome::win(!side)).or(game.outcome()))
    }

    pub(super) fn set_resigned<G: Notation>(&mut self, game: &History<G>, side: Option<Side>) {
        if self.resigned(game) != side {
            self.forget_ending();
            self.resigned = side;
            self.mark_ending(game);
        }
    }

    /// Keeps the line `old` as a variation if anything is said about the part of it that `new` gives up.
    pub(super) fn carry_over<G: Notation>(&mut self, old: &History<G>, new: &History<G>) {
        let shared = old.shared_plies(new);
        let fork = self.variations.follow(old).get(shared).copied();
        if shared < old.moves().len() && fork.is_some_and(|fork| !self.variations.nodes[fork].children.is_empty()) {
            self.variations.grow_as_main(old);
        }
        self.forget_stale(new);
    }

    fn is_stale<G: Notation>(&self, game: &History<G>) -> bool {
        self.ending.as_ref().is_some_and(|(plies, position)| {
            *plies != game.moves().len() || *position != game.position().position_text()
        })
    }

    fn forget_stale<G: Notation>(&mut self, game: &History<G>) {
        if self.is_stale(game) {
            self.forget_ending();
        }
    }

    fn forget_ending(&mut self) {
        ENDING_TAGS.iter().for_each(|name| drop(self.tags.remove(name)));
        (self.resigned, self.ending) = (None, None);
    }

    fn mark_ending<G: Notation>(&mut self, game: &History<G>) {
        let has_ending = self.resigned.is_some() || self.tags.iter().any(|(name, _)| is_among(name, &ENDING_TAGS));
        self.ending = has_ending.then(|| (game.moves().len(), game.position().position_text()));
    }
}

pub(super) fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// `name` as a file can hold it.
fn tag_name(name: &str) -> String {
    if name.is_empty() { "_".to_owned() } else { name.replace(|c| !is_name_character(c), "_") }
}
