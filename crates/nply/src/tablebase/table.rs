//! A finished tablebase, and looking positions up in it.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::body::{Body, Layout};
use super::chance::Scale;
use super::error::TablebaseError;
use super::identity::{has_number, identity};
use super::legend::{Entry, Legend, Summary};
use crate::{Game, Score};

/// The value of every position that can be reached from one start. Clones share it.
#[doc(alias("endgame database", "EGTB", "DTM"))]
#[derive(Clone)]
pub struct Tablebase<G> {
    pub(super) start: G,
    pub(super) contents: Arc<Contents>,
    /// Fails unless a position is of the variant of the start.
    pub(super) ensure_same_variant: fn(&G, &G) -> Result<(), TablebaseError>,
}

pub(super) struct Contents {
    pub(super) body: Body,
    pub(super) legend: Legend,
    pub(super) summary: Summary,
    /// What the codes stand for in a game with dice, whose legend is empty.
    pub(super) scale: Option<Scale>,
    /// What messages call it.
    pub(super) file_name: Option<String>,
    /// The first damage that a probe has met.
    pub(super) damage: OnceLock<String>,
}

impl Contents {
    pub(super) fn new(body: Body, legend: Legend, summary: Summary) -> Contents {
        Contents { body, legend, summary, scale: None, file_name: None, damage: OnceLock::new() }
    }

    fn entry(&self, key: u64) -> Result<Option<Entry<'_>>, TablebaseError> {
        let unknown = || "there is a code that the header does not explain".to_owned();
        let entry = |code| (code != 0).then(|| self.legend.entry(code).ok_or_else(unknown)).transpose();
        self.body.code(key).and_then(entry).map_err(|reason| self.note_damage(reason))
    }

    #[cold]
    pub(super) fn note_damage(&self, reason: String) -> TablebaseError {
        self.damaged(self.damage.get_or_init(|| reason))
    }

    #[cold]
    pub(super) fn damaged(&self, reason: &str) -> TablebaseError {
        TablebaseError::Damaged(
            self.file_name.as_ref().map_or(reason.to_owned(), |name| format!("in {name}, {reason}")),
        )
    }
}

impl<G: Game> Tablebase<G> {
    pub(super) fn new(start: G, contents: Contents) -> Tablebase<G> {
        Tablebase { start, contents: Arc::new(contents), ensure_same_variant: ensure_same_indexes }
    }

    /// The position that all the others are reached from.
    pub fn start(&self) -> &G {
        &self.start
    }

    /// Its positions, counted by result.
    pub fn summary(&self) -> Summary {
        self.contents.summary
    }

    /// The score of a game that starts from `position`, if the table holds that.
    ///
    /// A win has no distance beyond 16,000 plies, or beyond those of a no-progress rule. If such a rule
    /// might stop it and the file is of version 1, it is an estimate.
    ///
    /// It fails if that part of a file is damaged, or if the position is of another variant than the file.
    pub fn probe(&self, position: &G) -> Result<Option<Score>, TablebaseError> {
        self.ensure_variant(position)?;
        if const { G::HAS_CHANCE } {
            return self.expected_score(position);
        }
        Ok(self.entry(position)?.map(Entry::score::<G>))
    }

    /// Fails if any probe so far has met damage. It serves code that must take a failed probe for a miss.
    #[doc(hidden)]
    pub fn ensure_whole(&self) -> Result<(), TablebaseError> {
        self.contents.damage.get().map_or(Ok(()), |reason| Err(self.contents.damaged(reason)))
    }

    pub(crate) fn ensure_variant(&self, position: &G) -> Result<(), TablebaseError> {
        (self.ensure_same_variant)(&self.start, position)
    }

    pub(crate) fn entry(&self, position: &G) -> Result<Option<Entry<'_>>, TablebaseError> {
        if position.tablebase_size() != self.start.tablebase_size() {
            return Ok(None);
        }
        self.contents.entry(self.key(position))
    }

    /// What the body knows `position` by.
    #[inline]
    pub(super) fn key(&self, position: &G) -> u64 {
        let is_hashed = matches!(self.contents.body.layout, Layout::Hashed { .. });
        if is_hashed { identity(position) } else { position.tablebase_index() }
    }
}

#[cfg(test)]
impl<G> Tablebase<G> {
    /// As it would be in a file of version 1.
    pub(crate) fn without_steps(mut self) -> Tablebase<G> {
        Arc::get_mut(&mut self.contents).unwrap().legend.steps = None;
        self
    }
}

/// Tells variants apart without their names. Only an index could mistake one's positions for another's.
fn ensure_same_indexes<G: Game>(start: &G, position: &G) -> Result<(), TablebaseError> {
    let (size, index) = (start.tablebase_size(), start.tablebase_index());
    let is_same = || !has_number(start) || start.tablebase_position(index) == position.tablebase_position(index);
    if size == position.tablebase_size() && is_same() {
        return Ok(());
    }
    Err(TablebaseError::OtherGame { found: "another variant".to_owned(), expected: "this one".to_owned() })
}

impl<G> fmt::Debug for Tablebase<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Tablebase").field(&self.contents.summary).finish()
    }
}
