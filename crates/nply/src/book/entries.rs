//! A book in memory.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use crate::{Analysis, Error, Game, Notation, Score, Value};

/// How a book's file begins.
pub(super) const MAGIC: &str = "nply book";
/// The newest format. It adds a variant, so a book that has none is still written in version 1.
pub(super) const VERSION: u32 = 2;
/// The most positions in any book.
pub(super) const MOST_POSITIONS: usize = 1_000_000;

/// The best moves of some positions, each stored once for all its [symmetric](Game::symmetric) images.
///
/// Clones share their entries.
#[derive(Clone)]
pub struct Book<G: Game> {
    pub(super) entries: Arc<[Entry<G>]>,
    /// Where each canonical position is among the entries.
    pub(super) index: Arc<HashMap<G, usize>>,
    /// That of its latest position.
    least_plies_left: Option<u32>,
}

/// What a book says about one position.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry<G: Game> {
    /// The position.
    pub position: G,
    /// What each of the moves is worth to the side that plays it: proven, or an estimate.
    pub score: Score,
    /// The best moves: at least one. Where a [solved](super::Builder::solve) book ends, there may be others.
    pub moves: Vec<G::Move>,
}

/// Why a book could not be built or read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// The text does not begin as a book does.
    #[error("not an opening book: it does not begin with `{MAGIC}`")]
    NotABook,
    /// The book is in a format that this release does not know.
    #[error("the book's format is version {0}, and this program reads up to version {VERSION}")]
    Version(u32),
    /// The book is for another game.
    #[error("the book is for {found}, not for {expected}")]
    #[non_exhaustive]
    OtherGame {
        /// The game that the book names.
        found: String,
        /// The game that it was opened for.
        expected: &'static str,
    },
    /// The book was cut short or changed, in the way given.
    #[error("the book is damaged: {0}")]
    Damaged(String),
    /// The book would hold more positions than the memory allows, or than the million that any book may.
    #[error("the book is too large: {plies} plies have more than the {limit} positions that fit")]
    #[non_exhaustive]
    TooLarge {
        /// The fewest plies that do not fit.
        plies: u32,
        /// How many positions do.
        limit: usize,
    },
    /// A search failed.
    #[error(transparent)]
    Search(#[from] crate::Error),
    /// The book is for another variant of the game.
    #[error("the book is for the variant {found}, not for {expected}")]
    #[non_exhaustive]
    OtherVariant {
        /// The variant of the book.
        found: String,
        /// The variant that it was to be used in.
        expected: String,
    },
}

impl<G: Game> Book<G> {
    pub(super) fn new(entries: Vec<Entry<G>>) -> Book<G> {
        let index = entries.iter().enumerate().map(|(at, entry)| (entry.position.canonical(), at)).collect();
        let least_plies_left = entries.iter().map(|entry| entry.position.plies_left()).min().flatten();
        Book { entries: entries.into(), index: Arc::new(index), least_plies_left }
    }

    /// The entries as they are stored, from the start outward.
    pub fn entries(&self) -> &[Entry<G>] {
        &self.entries
    }

    /// What the book says about `position`, with the moves turned or mirrored to fit it.
    pub fn get(&self, position: &G) -> Option<Entry<G>> {
        let stored = &self.entries[*self.index.get(&position.canonical())?];
        let moves = stored.moves_in(position);
        (!moves.is_empty()).then(|| Entry { position: position.clone(), score: stored.score, moves })
    }

    /// The same, if it is proven.
    pub(crate) fn proof(&self, position: &G) -> Option<Entry<G>> {
        self.get(position).filter(|entry| entry.score.is_proven())
    }

    /// The value of that proof.
    #[inline(never)]
    pub(crate) fn proven_value(&self, position: &G) -> Option<Value> {
        let at = self.reaches(position).then(|| self.index.get(&position.canonical()))??;
        Some(self.entries[*at].score).filter(|score| score.is_proven()).map(Score::value)
    }

    /// Whether it may hold `position`, or one that follows.
    pub(crate) fn reaches(&self, position: &G) -> bool {
        position.plies_left() >= self.least_plies_left
    }
}

impl<G: Notation> Book<G> {
    /// Fails if the book is for another [variant](Notation::variant_name) than that of `position`.
    pub fn ensure_suits(&self, position: &G) -> Result<(), BookError> {
        match (self.variant(), position.variant_name()) {
            (found, expected) if found == expected || self.entries.is_empty() => Ok(()),
            (found, expected) => Err(BookError::OtherVariant { found: found.into(), expected: expected.into() }),
        }
    }

    pub(super) fn variant(&self) -> &str {
        self.entries.first().map_or("", |entry| entry.position.variant_name())
    }
}

impl<G: Game> Entry<G> {
    /// The best move of an `analysis` of `position`, and any others that it scores as highly.
    pub(super) fn of(position: G, analysis: &Analysis<G>) -> Result<Entry<G>, Error> {
        let (best, value) = (analysis.best().ok_or(Error::GameOver)?, analysis.score.value());
        let proven = analysis.score.is_proven();
        // An estimate of zero is not the equal of a proven draw.
        let is_equal = |score: Score| score.value() == value && (score.is_proven() || !proven);
        let equals = analysis.moves.iter().filter(|scored| is_equal(scored.score)).map(|scored| scored.mv);
        let score = if proven { analysis.score } else { Score::estimate(value) };
        let found = Entry { position, score, moves: equals.chain([best]).collect() };
        Ok(Entry { moves: found.moves_in(&found.position), ..found })
    }

    /// The moves of `image` that lead where the best moves do, up to symmetry.
    pub(super) fn moves_in(&self, image: &G) -> Vec<G::Move> {
        let goals: Vec<G> = self.moves.iter().map(|&mv| self.position.play(mv).canonical()).collect();
        image.moves().filter(|&mv| goals.contains(&image.play(mv).canonical())).collect()
    }
}

// Written out because a derive would ask the position to be `Debug` too.
impl<G: Game> fmt::Debug for Book<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.entries()).finish()
    }
}

impl<G: Game> fmt::Debug for Entry<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {}", self.moves, self.score)
    }
}
