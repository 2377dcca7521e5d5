//! GGF, for a game that has a dialect of it. The NBoard protocol sends a game as one such record.

use std::sync::Arc;

use nply::record::Record;
use nply::{History, Notation, TextError};

use super::history::AnyHistory;
use super::info::GameContext;
use super::record::{AnyRecord, typed};

/// How one game reads and writes GGF.
#[derive(Clone)]
pub struct Ggf<G: Notation> {
    pub read: fn(&str) -> Result<History<G>, TextError>,
    pub write: fn(&Record<G>) -> String,
}

/// A [`Ggf`] without its type.
pub trait AnyGgf {
    fn read(&self, text: &str) -> Result<AnyHistory, TextError>;
    fn text(&self, record: &dyn AnyRecord) -> String;
}

impl<G: Notation> AnyGgf for (&Ggf<G>, &Arc<GameContext<G>>) {
    fn read(&self, text: &str) -> Result<AnyHistory, TextError> {
        Ok(AnyHistory::new(self.1, (self.0.read)(text)?))
    }

    fn text(&self, record: &dyn AnyRecord) -> String {
        (self.0.write)(typed(record))
    }
}
