//! What the Python package takes from the program: its commands, its files and its defaults.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use nply_session::erased::{AnyGame, Resources};

use crate::Suite;
pub use crate::arguments::memory::parse_size;
pub use crate::arguments::shared::MAX_THREADS;
use crate::arguments::{EngineArgs, MachineArgs};
pub use crate::commands::matches::scorecard::progress as match_progress;
pub use crate::commands::tree::phrases::progress as survey_progress;
use crate::commands::{tablebase, tree};
pub use crate::host::roster;
pub use crate::output::scores::progress as search_progress;
pub use crate::program::{single_status, suite_status};
pub use crate::records::read_games;

pub fn games_of(suite: Suite) -> Vec<Arc<dyn AnyGame>> {
    suite.games
}

/// The options of these names, which every command that searches has.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub threads: Option<u32>,
    pub memory: Option<usize>,
    pub seed: Option<u64>,
    pub weights: Option<PathBuf>,
    pub tablebases: Vec<PathBuf>,
    pub no_book: bool,
}

/// The kinds of work that differ in their usual memory.
#[derive(Clone, Copy, Debug)]
pub enum Work {
    Search,
    Solve,
    Tree,
}

impl Options {
    pub fn resources(&self, game: &dyn AnyGame, work: Work) -> Result<Resources> {
        let Options { threads, memory, seed, weights, tablebases, no_book } = self.clone();
        let usual = match work {
            Work::Tree => Some(tree::DEFAULT_MEMORY),
            Work::Solve if game.info().has_chance => Some(tablebase::DEFAULT_MEMORY),
            Work::Solve | Work::Search => None,
        };
        let machine = MachineArgs { threads, memory: memory.or(usual) };
        EngineArgs { machine, seed, weights, tablebase: tablebases, no_book }.resources(game)
    }
}
