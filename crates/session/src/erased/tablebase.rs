//! Tablebases, for any game.

use std::any::Any;
use std::io::{self, Write};
use std::sync::Arc;

use nply::tablebase::{Builder, Progress, Summary, Tablebase, TablebaseError};
use nply::{Game, Notation};

use super::history::AnyHistory;

/// A [`Tablebase`] without its type.
#[derive(Clone, Debug)]
pub struct AnyTablebase(Arc<dyn Erased>);

trait Erased: Any + Send + Sync + std::fmt::Debug {
    fn summary(&self) -> Summary;
    fn starts_at(&self, history: &AnyHistory) -> bool;
    fn write(&self, out: &mut dyn Write) -> io::Result<u64>;
}

impl<G: Notation> Erased for Tablebase<G> {
    fn summary(&self) -> Summary {
        Tablebase::summary(self)
    }

    fn starts_at(&self, history: &AnyHistory) -> bool {
        self.start().canonical() == history.typed::<G>().position().canonical()
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<u64> {
        Tablebase::write(self, out)
    }
}

impl AnyTablebase {
    pub(super) fn build<G: Notation>(
        start: &G,
        builder: &Builder,
        report: &(dyn Fn(Progress) + Sync),
    ) -> Result<AnyTablebase, TablebaseError> {
        Ok(AnyTablebase(Arc::new(builder.build_with(start, report)?)))
    }

    /// The table at `path`, if it is for the variant of `start`.
    pub(super) fn open<G: Notation>(start: &G, path: &std::path::Path) -> Result<AnyTablebase, TablebaseError> {
        let table = Tablebase::<G>::open(path)?;
        table.ensure_suits(start)?;
        Ok(AnyTablebase(Arc::new(table)))
    }

    pub(super) fn typed<G: Game>(&self) -> Tablebase<G> {
        (&*self.0 as &dyn Any).downcast_ref::<Tablebase<G>>().expect("a tablebase stays with its game").clone()
    }

    pub fn summary(&self) -> Summary {
        self.0.summary()
    }

    /// Whether it starts where `history` has come to, or at a symmetric image of that.
    pub fn starts_at(&self, history: &AnyHistory) -> bool {
        self.0.starts_at(history)
    }

    /// Writes its file, and returns the size of that.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<u64> {
        self.0.write(out)
    }
}
