//! Tablebases, for any game.

use std::any::Any;
use std::io::{self, Write};

use nply::tablebase::{Summary, Tablebase, TablebaseError};
use nply::{Notation, Score};

use super::history::AnyHistory;

/// A [`Tablebase`] without its type.
pub trait AnyTablebase: Any + Send + Sync + std::fmt::Debug {
    fn summary(&self) -> Summary;
    /// That of the position that all others are reached from.
    fn start_score(&self) -> Result<Option<Score>, TablebaseError>;
    /// Whether it starts where `history` has come to, or at a symmetric image of that.
    fn starts_at(&self, history: &AnyHistory) -> bool;
    /// Writes its file, and returns the size of that.
    fn write(&self, out: &mut dyn Write) -> io::Result<u64>;
}

impl<G: Notation> AnyTablebase for Tablebase<G> {
    fn summary(&self) -> Summary {
        Tablebase::summary(self)
    }

    fn start_score(&self) -> Result<Option<Score>, TablebaseError> {
        self.probe(self.start())
    }

    fn starts_at(&self, history: &AnyHistory) -> bool {
        self.start().canonical() == history.typed::<G>().position().canonical()
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<u64> {
        Tablebase::write(self, out)
    }
}
