//! A finished tablebase, and looking positions up in it.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::body::{Body, Layout};
use super::error::TablebaseError;
use super::identity::identity;
use super::label::Label;
use crate::{Game, Score};

/// The value of every position that can be reached from one start. Clones share it.
#[doc(alias("endgame database", "EGTB", "DTM"))]
#[derive(Clone)]
pub struct Tablebase<G> {
    pub(super) start: G,
    pub(super) contents: Arc<Contents>,
}

/// What a tablebase holds. Symmetric positions count once, and finished games count too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// All the positions.
    pub positions: u64,
    /// Those that the side to move wins.
    pub wins: u64,
    /// Those that it loses.
    pub losses: u64,
    /// The others.
    pub draws: u64,
    /// The most plies that best play takes to end a game that is not drawn.
    pub longest: u32,
}

pub(super) struct Contents {
    pub(super) body: Body,
    /// What the codes stand for, from 1 up.
    pub(super) legend: Vec<Label>,
    pub(super) summary: Summary,
}

impl Contents {
    /// `counts` says how many positions have each label of the `legend`.
    pub(super) fn new(body: Body, legend: Vec<Label>, counts: &[u64]) -> Contents {
        let mut summary = Summary::default();
        for (label, &count) in legend.iter().zip(counts).filter(|&(_, &count)| count > 0) {
            *match label.lead {
                1.. => &mut summary.wins,
                0 => &mut summary.draws,
                _ => &mut summary.losses,
            } += count;
            (summary.positions, summary.longest) = (summary.positions + count, summary.longest.max(label.plies));
        }
        Contents { body, legend, summary }
    }

    fn label(&self, key: u64) -> Result<Option<Label>, TablebaseError> {
        let Some(place) = self.body.code(key)?.checked_sub(1) else { return Ok(None) };
        let unknown = || TablebaseError::Damaged("it holds a code that its header does not explain".to_owned());
        self.legend.get(place as usize).copied().map(Some).ok_or_else(unknown)
    }
}

impl<G: Game> Tablebase<G> {
    pub(super) fn new(start: G, contents: Contents) -> Tablebase<G> {
        Tablebase { start, contents: Arc::new(contents) }
    }

    /// The position that all the others are reached from.
    pub fn start(&self) -> &G {
        &self.start
    }

    /// Its positions, counted by result.
    pub fn summary(&self) -> Summary {
        self.contents.summary
    }

    /// The proven score of `position`, if the table holds it. Beyond 16,000 plies that has no distance.
    ///
    /// It fails if that part of a file is damaged.
    pub fn probe(&self, position: &G) -> Result<Option<Score>, TablebaseError> {
        Ok(self.label(position)?.map(Label::score::<G>))
    }

    pub(crate) fn label(&self, position: &G) -> Result<Option<Label>, TablebaseError> {
        if position.tablebase_size() != self.start.tablebase_size() {
            return Ok(None);
        }
        let is_indexed = self.contents.body.layout == Layout::Indexed;
        self.contents.label(if is_indexed { position.tablebase_index() } else { identity(position) })
    }
}

impl<G> fmt::Debug for Tablebase<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Tablebase").field(&self.contents.summary).finish()
    }
}
